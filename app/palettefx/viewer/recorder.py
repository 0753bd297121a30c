"""Recording the picture as a GIF."""

from itertools import pairwise
from pathlib import Path

from palettefx.color import Pixels
from palettefx.files import unused_path
from palettefx.pictures.picture import Picture
from palettefx.pictures.write import holds, write_picture

_INTERVAL = 1 / 30  # browsers slow down a GIF whose frames last under 20 ms
_WIDTH = 640
_MOST_PIXELS = 160_000_000
_MOST_SECONDS = 30


class Recorder:
    def __init__(self, stem: Path, order: Pixels | None) -> None:
        self._stem, self._order = stem, order
        self._frames: list[Pixels] = []
        self._times: list[float] = []

    @property
    def seconds(self) -> float:
        return self._times[-1] - self._times[0] if self._times else 0.0

    def is_due(self, now: float) -> bool:
        return not self._times or now - self._times[-1] >= _INTERVAL * 0.9

    def add(self, frame: Pixels, now: float) -> bool:
        """False if the recording must end, because it is full or the picture's size has changed."""
        if self._frames and frame.shape != self._frames[0].shape:
            return False
        self._frames.append(frame)
        self._times.append(now)
        pixels = len(self._frames) * frame.size // 4 * self._enlargement**2
        return pixels < _MOST_PIXELS and self.seconds < _MOST_SECONDS

    @property
    def _enlargement(self) -> int:
        return max(_WIDTH // max(self._frames[0].shape[:2]), 1)

    def save(self) -> str:
        """Each frame lasts as long as it was on show. Too many colours for a GIF make an animated PNG."""
        if not self._frames:
            return "Nothing was recorded"
        times = [*self._times, self._times[-1] + _INTERVAL]
        picture = Picture(self._frames, [(end - start) * 1000 for start, end in pairwise(times)], 0, False)
        is_gif, side = holds(".gif", picture), self._enlargement
        if side > 1:
            picture.frames = [frame.repeat(side, 1).repeat(side, 0) for frame in self._frames]
        write_picture(
            path := unused_path(self._stem.with_suffix(".gif" if is_gif else ".png")), picture, self._order
        )
        return f"Saved {path}" + (
            "" if is_gif else " as an animated PNG, since a GIF cannot hold its colours exactly"
        )
