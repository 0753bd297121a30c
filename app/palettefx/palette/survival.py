"""How well a drawing survives in a palette, as one number by which palettes of any size compare."""

import numpy as np

from palettefx.color import Floats, Indices
from palettefx.palette.drawing import Drawing, Score

# Of each part of a `Score`. A harsh edge still shows the drawing, and often there are only a few subtle ones.
_WEIGHTS = (1, 2, 0.25, 4)
_FEWEST = 16  # colours; with more allowance than this, four greys would win for art in full colour
_SAMPLES = 2048


def damage(score: Score, colors: int, is_pixel_art: bool) -> float:
    """Lower is better.

    Colours that are spread evenly come closer together by the cube root of their number. That much is
    expected of any palette, so it is no merit. A photograph has no drawn edges, and any palette loses
    many of its faint ones, so only its error counts. Its gradients have more use for a long palette.
    """
    harm, growth = (np.dot(score, _WEIGHTS), 1 / 3) if is_pixel_art else (score.error, 1 / 4)
    return float(harm * max(colors, _FEWEST) ** growth)


def sample(drawing: Drawing) -> Drawing:
    """A few thousand of its edges and colours, which stand for them all."""
    (edges, lengths), (shown, areas) = _picked(drawing.lengths), _picked(drawing.areas)
    kept, numbers = np.unique(
        np.concatenate([drawing.first[edges], drawing.second[edges], shown]), return_inverse=True
    )
    first, second, owners = np.split(numbers, [len(edges), 2 * len(edges)])
    return Drawing(
        drawing.colors[kept], np.bincount(owners, areas, len(kept)).astype(float), first, second, lengths
    )


def _picked(amounts: Floats) -> tuple[Indices, Floats]:
    if len(amounts) <= _SAMPLES:
        return np.arange(len(amounts)), amounts
    unit = amounts.sum() / _SAMPLES
    places = np.searchsorted(np.cumsum(amounts), (np.arange(_SAMPLES) + 0.5) * unit)
    picked, counts = np.unique(places, return_counts=True)
    return picked, counts * unit
