"""A drawn picture on its way to a provider. A large one is thinned out before it leaves the GPU."""

from palettefx.color import Pixels
from palettefx.palette.quantize import Histogram
from palettefx.render.compose import library
from palettefx.render.gl.program import Binding
from palettefx.render.gl.textures import Target
from palettefx.render.lookup.directory import Directory
from palettefx.render.lookup.keeper import Keeper
from palettefx.render.resources import Resources

_SAMPLED_PIXELS = 1 << 16


class ReadBack:
    def __init__(self, picture: Target, resources: Resources, keeper: Keeper) -> None:
        self._picture, self._resources, self._keeper = picture, resources, keeper
        self._stride = int((picture.size[0] * picture.size[1] / _SAMPLED_PIXELS) ** 0.5) | 1

    def pixels(self) -> Pixels:
        return self._picture.read()

    def histogram(self, most: int) -> Histogram:
        if self._stride == 1:
            return Histogram.of(self.pixels())
        sample = self._gathered(None)
        if len(sample.keys) > most:
            return sample
        # A software driver's pictures are in memory already, where numpy goes through them sooner.
        completed = None if self._resources.pace.is_software else self._completed(sample, most)
        return completed or Histogram.of(self.pixels())

    def _completed(self, sample: Histogram, most: int) -> Histogram | None:
        """With every colour that it missed, unless that makes more than `most`."""
        known = self._keeper.directory("read back", 8)
        known.clear()
        while len(sample.keys) <= most:
            known.add(sample.keys)
            if not len((missed := self._gathered(known)).keys):
                return sample
            sample += missed
        return None

    def _gathered(self, known: Directory | None) -> Histogram:
        """Of one pixel from each block: its first, or else any whose colour is not `known`."""
        resources, stride = self._resources, self._stride
        size = -(-self._picture.size[0] // stride), -(-self._picture.size[1] // stride)
        textures = {
            "picture": self._picture.texture,
            "known": known.texture if known else self._keeper.no_directory,
        }
        binding = Binding(
            resources.program("gather", lambda: library("gather")),
            {"stride": stride, "wants_unknown": known is not None},
            {name: (texture, resources.sharp) for name, texture in textures.items()},
        )
        target = resources.target("gathered", size)
        binding.draw(target.framebuffer, (0, 0, *size))
        return Histogram.of(target.read())
