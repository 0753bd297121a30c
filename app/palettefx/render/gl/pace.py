"""How quick the running driver is, so that budgets can be in seconds."""

from collections.abc import Callable
from time import perf_counter

import moderngl

DRAW_SECONDS = 30e-6  # the least that any draw call takes

_SOFTWARE = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")
_SHORTEST_TIMED = 1e-4  # in any shorter draw, the call itself is what is measured
_TIMINGS = 8


class Pace:
    """Work is counted in distances between two colours. The first sizeable draws are timed."""

    def __init__(self, ctx: moderngl.Context) -> None:
        self._ctx = ctx
        self.is_software = any(name in ctx.info["GL_RENDERER"].lower() for name in _SOFTWARE)
        # Until it is measured, that of two processor cores or of a modest laptop's GPU.
        self.work_a_second = 1e9 if self.is_software else 2e10
        # Before anything is read back, a GPU must finish all that it has queued, and then sits idle.
        self.stall_seconds = 0 if self.is_software else 2e-3
        self._measured: list[float] = []

    def seconds(self, work: float) -> float:
        return work / self.work_a_second

    def run(self, work: float, draw: Callable[[], None]) -> None:
        if len(self._measured) >= _TIMINGS or self.seconds(work) < _SHORTEST_TIMED:
            return draw()
        self._ctx.finish()
        start = perf_counter()
        draw()
        self._ctx.finish()
        self._measured.append(work / (perf_counter() - start))
        # Any one may include a compile or an interruption, so the best counts.
        self.work_a_second = max(self._measured + [self.work_a_second] * (len(self._measured) < 3))
