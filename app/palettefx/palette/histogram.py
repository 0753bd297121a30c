"""A picture's colours, and how much each one matters."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from palettefx.color import Floats, Indices, Pixels, from_oklab, packed, to_oklab, unpacked_rgb

Bits = tuple[int, ...]
FULL_DEPTH = (8, 8, 8)

_MID_GREY = np.array([0.55, 0, 0], np.float32)
FLARE = 0.004  # the light that a screen adds to black, which hides Oklab's great steps between near blacks
_TINTED = 0.06  # the chroma from which a colour plainly has a hue
_VIVID, _MOST_VIVID = 0.15, 0.22  # the chromas at which a detail starts and stops counting for more


@dataclass(frozen=True)
class Histogram:
    """Distinct colours, packed and in order, and how many pixels have each."""

    keys: NDArray[np.uint32]
    weights: Floats

    @classmethod
    def of(cls, pixels: Pixels) -> "Histogram":
        """Of RGBA pixels, less the fully transparent ones."""
        words = packed(pixels).ravel()
        if words.min() <= 0xFFFFFF:
            words = words[words > 0xFFFFFF]
        keys, counts = np.unique(words & np.uint32(0xFFFFFF), return_counts=True)
        return cls(keys, counts.astype(np.float64))

    def __add__(self, other: "Histogram") -> "Histogram":
        keys, places = np.unique(np.concatenate([self.keys, other.keys]), return_inverse=True)
        return Histogram(
            keys, np.bincount(places, np.concatenate([self.weights, other.weights])).astype(float)
        )

    @cached_property
    def points(self) -> Floats:
        return lab(unpacked_rgb(self.keys))

    @cached_property
    def seen(self) -> Floats:
        return as_seen(self.points)

    @cached_property
    def shares(self) -> Floats:
        return np.asarray(self.weights / self.weights.sum(), np.float32)

    @cached_property
    def flatness(self) -> float:
        """1 for pixel art, whose area is in a few dozen colours, and towards 0 for a photograph."""
        return min(8 / float(np.sqrt(self.shares).sum()), 1)

    @cached_property
    def salience(self) -> Floats:
        """Each colour's part in the detail error: the root of its area, more if vivid or rare in hue."""
        families, areas = self._families()
        chroma = np.minimum(np.hypot(self.seen[:, 1], self.seen[:, 2]), _MOST_VIVID)
        salience = self.shares / np.sqrt(areas[families]) * (1 + (chroma / _VIVID) ** 6)
        hues = (np.arctan2(self.seen[:, 2], self.seen[:, 1]) * (6 / np.pi) + 12).astype(np.intp) % 12
        tint = np.minimum(chroma / _TINTED, 1)
        rarity = (np.bincount(hues, self.shares * tint) + 0.005) ** -0.2
        salience *= 1 + tint * (rarity[hues] - 1)
        return np.asarray(salience / salience.sum(), np.float32)

    def _families(self) -> tuple[Indices, Floats]:
        """Each colour's cell in a coarse grid, and the part of the picture that is in each cell."""
        families = (self.keys >> 5 & 0o7 | self.keys >> 10 & 0o70 | self.keys >> 15 & 0o700).astype(np.intp)
        areas = np.bincount(families, self.weights)
        return families, areas / areas.sum()

    def sample(self, most: int) -> "Histogram":
        """A fair sample that keeps common colours and unusual ones, and picks alike for like pictures."""
        if len(self.keys) <= most:
            return self
        families, areas = self._families()
        favour = (1 + 0.002 / (areas + 1e-12)).astype(np.float32).take(families)
        # A sample of a sample is fair only if it draws again.
        priority = self.weights.astype(np.float32) * favour / luck(self.keys, most)
        cutoff = np.partition(priority, -most)[-most]
        kept = np.flatnonzero(priority >= cutoff)
        return Histogram(self.keys[kept], np.maximum(self.weights[kept], cutoff / favour[kept]))


def luck(keys: NDArray[np.uint32], draw: int) -> Floats:
    """A number above 0 and up to 1 for each colour, that looks random and is the same in the same draw."""
    mixed = (keys ^ np.uint32(draw * 0x632BE5AB & 0xFFFFFFFF)) * np.uint32(0x9E3779B1)
    return (np.asarray((mixed ^ mixed >> 15) * np.uint32(0x85EBCA6B), np.float32) + 1) * np.float32(2**-32)


def lab(colors: Pixels) -> Floats:
    """Oklab about mid grey, where float32 products lose least."""
    return (to_oklab(colors) - _MID_GREY).astype(np.float32)


def at_depth(points: Floats, bits: Bits) -> Pixels:
    steps = (1 << np.array(bits)) - 1
    levels = np.rint(from_oklab(points + _MID_GREY) * (steps / 255))
    return np.asarray(np.rint(levels * 255 / steps), np.uint8)


def as_seen(points: Floats) -> Floats:
    """With the flare added to their light."""
    lightness = points[:, 0] + _MID_GREY[0]
    lifted = np.cbrt(lightness * lightness * lightness + FLARE)
    seen = points * ((lightness / lifted) ** 2)[:, None]
    seen[:, 0] = lifted - _MID_GREY[0]
    return np.asarray(seen)
