"""A display's clock, and how far its transition has come."""

from time import perf_counter

from palettefx import values


class Timing:
    def __init__(self) -> None:
        self.progress = 1.0
        self._opened = perf_counter()
        self._given: float | None = None  # the last frame's time, if the game gave one
        self._start: float | None = None
        self._seconds = 0.0

    @property
    def now(self) -> float:
        return perf_counter() - self._opened

    def begin_transition(self, seconds: float) -> None:
        self.progress, self._start, self._seconds = float(seconds == 0), None, seconds

    def begin_frame(self, given: float | None) -> float:
        """Returns its time.

        A transition counts from its own first frame, so that loading a level does not use it up.
        By the game's clock, which can stop for that, it counts from the frame before.
        """
        time = self.now if given is None else values.number("time", given)
        if self.progress < 1:
            if self._start is None:
                self._start = time if given is None or self._given is None else self._given
            # A new level may start the game's clock again.
            self._start = min(self._start, time - self.progress * self._seconds)
            self.progress = (time - self._start) / self._seconds
        self._given = None if given is None else time
        return time
