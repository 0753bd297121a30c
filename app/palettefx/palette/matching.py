"""Nearest points in numpy, for choosing and pairing palettes. Pictures are snapped in GLSL."""

import numpy as np

from palettefx.color import Floats, Indices

PAIRS_AT_ONCE = 1 << 15  # stays in the processor's cache, and is too few for BLAS to start threads


def nearest(points: Floats, entries: Floats) -> tuple[Indices, Floats]:
    """For each point, the index of the nearest entry and the squared distance to it."""
    # |p - e|^2 less |p|^2, as one matrix product.
    weights = np.vstack([-2 * entries.T, np.einsum("ij,ij->i", entries, entries)])
    lifted = np.column_stack([points, np.ones(len(points), points.dtype)])
    rows = max(PAIRS_AT_ONCE // len(entries), 1)
    owners = np.concatenate(
        [(lifted[top : top + rows] @ weights).argmin(1) for top in range(0, len(points), rows)]
    )
    gaps = points - entries[owners]
    return owners, np.einsum("ij,ij->i", gaps, gaps)


def several_nearest(points: Floats, entries: Floats, count: int) -> Indices:
    """For each point, the indices of up to `count` entries, the nearest first."""
    rows = max(PAIRS_AT_ONCE // len(entries), 1)
    gaps = (((points[top : top + rows, None] - entries) ** 2).sum(-1) for top in range(0, len(points), rows))
    return np.concatenate([np.argsort(part, kind="stable")[:, :count].copy() for part in gaps])
