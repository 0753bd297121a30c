"""What a game asks `set_mode` for, and what the launcher's options make of that."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import pygame

from palettefx import limits, values
from palettefx.color import Size
from palettefx.errors import Error
from palettefx.window.window import check_size, desktop_size, roomy_size, start_video

_WINDOW_FLAGS = pygame.RESIZABLE | pygame.NOFRAME | pygame.FULLSCREEN | pygame.HIDDEN


class Mode(NamedTuple):
    size: Size  # (0, 0) leaves it open
    flags: int = 0
    monitor: int | None = None
    vsync: bool = False


def set_mode(size: Any = (0, 0), flags: int = 0, depth: int = 0, display: Any = None, vsync: int = 0) -> Mode:
    """Takes the arguments of pygame's, and refuses what that does."""
    start_video()
    width, height = (int(side) for side in size)
    if min(width, height) < 0:
        raise pygame.error("Cannot set negative sized display mode")
    if display is not None and not 0 <= display < (count := pygame.display.get_num_displays()):
        raise pygame.error(f"displayIndex must be in the range 0 - {count - 1}")
    return Mode((width, height) if width and height else (0, 0), flags, display, bool(vsync))


@dataclass(frozen=True)
class Framing:
    """The player's choice of window, which overrules the game's."""

    scale: int | None = None
    window: Size | None = None
    fullscreen: bool = False

    @classmethod
    def checked(cls, scale: object, window: object, fullscreen: object) -> "Framing":
        framing = cls(
            None if scale is None else values.integer("scale", scale, 1, limits.WINDOW_SCALE),
            None if window is None else check_size(values.size("window", window)),
            values.switch("fullscreen", fullscreen),
        )
        if sum(map(bool, (framing.scale, framing.window, framing.fullscreen))) > 1:
            raise Error("give only one of scale, window and fullscreen")
        return framing

    @property
    def is_fixed(self) -> bool:
        """Whether the window's size has nothing to do with the game's."""
        return bool(self.window or self.fullscreen)

    @property
    def is_chosen(self) -> bool:
        return bool(self.is_fixed or self.scale)

    def enlarged(self, size: Size) -> Size:
        return size[0] * (self.scale or 1), size[1] * (self.scale or 1)

    def reduced(self, size: Size) -> Size:
        return max(size[0] // (self.scale or 1), 1), max(size[1] // (self.scale or 1), 1)

    def game_size(self, mode: Mode) -> Size:
        return mode.size if all(mode.size) else self.window or self.reduced(desktop_size(mode.monitor))

    def window_size(self, mode: Mode) -> Size:
        size = self.game_size(mode)
        is_roomy = mode.flags & pygame.SCALED and not self.scale
        return self.window or (roomy_size(size, mode.monitor) if is_roomy else self.enlarged(size))

    def window_flags(self, mode: Mode) -> int:
        flags = mode.flags & _WINDOW_FLAGS
        if self.fullscreen:
            return flags | pygame.FULLSCREEN
        return flags & ~pygame.FULLSCREEN if self.is_chosen else flags
