"""Every GL object that a renderer owns, kept while it is useful and within a budget."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, Protocol, TypeVar

import moderngl
import numpy as np
from numpy.typing import NDArray

from palettefx import limits
from palettefx.color import Size
from palettefx.errors import Error

LIST_WIDTH = 1024  # as fx_slot in data.glsl
_SMALLEST_COST = 1 << 16  # so that a budget bounds the number of small objects too


class Held(Protocol):
    def release(self) -> None: ...


H = TypeVar("H", bound=Held)


class Cache:
    """Drops the least recently used past its budget, but nothing that the current frame uses."""

    def __init__(self, budget: int, cost: Callable[[Any], int]) -> None:
        self.budget = budget
        self.total = 0
        self.frame = 0
        self._cost = cost
        self._items: OrderedDict[Hashable, list[Any]] = OrderedDict()

    def find(self, key: Hashable) -> Any:
        if (item := self._items.get(key)) is None:
            return None
        item[1] = self.frame
        self._items.move_to_end(key)
        return item[0]

    def get(self, key: Hashable, make: Callable[[], H]) -> H:
        held: H | None = self.find(key)
        if held is None:
            held = make()
            self._items[key] = [held, self.frame, self._cost(held)]
            self.total += self._items[key][2]
        return held

    def drop(self, key: Hashable) -> bool:
        if key not in self._items or self._items[key][1] == self.frame:
            return False
        held, _, cost = self._items.pop(key)
        self.total -= cost
        held.release()
        return True

    def trim(self, room: int = 0) -> bool:
        """Whether `room` more could be made to fit."""
        while self._items and self.total + room > self.budget and self.drop(next(iter(self._items))):
            pass
        return self.total + room <= self.budget

    def release(self) -> None:
        self.frame += 1
        self.trim(self.budget + 1)


class Target:
    """A texture that can be drawn to."""

    def __init__(self, ctx: moderngl.Context, size: Size, components: int = 4, dtype: str = "f1") -> None:
        check_size(ctx, size)
        self.texture = ctx.texture(size, components, dtype=dtype)
        self.framebuffer = ctx.framebuffer(self.texture)
        self.nbytes = size[0] * size[1] * components * int(dtype[1])

    def read(self, size: Size, components: int = 4) -> NDArray[np.uint8]:
        """Its first `size` pixels, row 0 first."""
        pixels = np.empty((size[1], size[0], components), np.uint8)
        self.framebuffer.read_into(pixels, (0, 0, *size), components)
        return pixels

    def release(self) -> None:
        self.framebuffer.release()
        self.texture.release()


def largest_side(ctx: moderngl.Context) -> int:
    return int(ctx.info["GL_MAX_TEXTURE_SIZE"])


def check_size(ctx: moderngl.Context, size: Size) -> None:
    if min(size) < 1:
        raise Error(f"a picture of {size[0]}x{size[1]} has no pixels")
    if max(size) > largest_side(ctx):
        raise too_large(ctx, size)


def too_large(ctx: moderngl.Context, size: Size) -> Error:
    return Error(f"{size[0]}x{size[1]} is past this driver's limit of {largest_side(ctx)} pixels a side")


def uneven(length: int) -> int:
    """At least `length`, and no power of two: Mesa compiles a shader again when that property changes."""
    return max(length | 1, 3)


def list_texture(ctx: moderngl.Context, entries: NDArray[Any]) -> moderngl.Texture:
    """An (N, components) array, for fx_slot to index."""
    rows = uneven(-(-len(entries) // LIST_WIDTH))
    padded = np.zeros((rows * LIST_WIDTH, entries.shape[1]), entries.dtype)
    padded[: len(entries)] = entries
    dtype = {"uint8": "f1", "uint32": "u4", "float32": "f4"}[entries.dtype.name]
    return ctx.texture((LIST_WIDTH, rows), entries.shape[1], padded, dtype=dtype)


def _bytes(held: Any) -> int:
    if isinstance(held, moderngl.Texture):
        return max(held.width * held.height * held.components * int(held.dtype[1]), _SMALLEST_COST)
    return max(int(held.nbytes), _SMALLEST_COST)


class Store:
    def __init__(self, ctx: moderngl.Context) -> None:
        self.ctx = ctx
        self.programs = Cache(96, lambda program: 1)
        self.tables = Cache(limits.TABLE_BYTES, _bytes)
        self.textures = Cache(16 * limits.MEGABYTE, _bytes)
        self.failures: dict[Hashable, tuple[str, object, int | None]] = {}
        self._caches = (self.programs, self.tables, self.textures)
        # Sampler objects leave a host's own textures as they are, and override any that it left bound.
        self.sharp = self._sampler(moderngl.NEAREST, repeat=False)
        self.smooth = self._sampler(moderngl.LINEAR, repeat=False)
        self.tiled = self._sampler(moderngl.NEAREST, repeat=True)

    def _sampler(self, mode: int, repeat: bool) -> moderngl.Sampler:
        return self.ctx.sampler(repeat_x=repeat, repeat_y=repeat, repeat_z=False, filter=(mode, mode))

    def target(self, role: Hashable, size: Size, components: int = 4, dtype: str = "f1") -> Target:
        return self.textures.get((role, size, dtype), lambda: Target(self.ctx, size, components, dtype))

    def listed(self, key: Hashable, entries: Callable[[], NDArray[Any]]) -> moderngl.Texture:
        return self.textures.get(key, lambda: list_texture(self.ctx, entries()))

    def drop(self, *keys: Hashable) -> None:
        for key in keys:
            self.tables.drop(key)
            self.textures.drop(key)

    def begin_frame(self) -> None:
        for cache in self._caches:
            cache.frame += 1

    def end_frame(self) -> None:
        for cache in self._caches:
            cache.trim()

    def release(self) -> None:
        for held in (*self._caches, self.sharp, self.smooth, self.tiled):
            held.release()
