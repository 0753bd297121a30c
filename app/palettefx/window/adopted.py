"""Effects in a pygame-ce `Window` that the game made itself."""

from inspect import unwrap
from typing import Any

import pygame
from pygame._sdl2 import video

from palettefx.color import Size
from palettefx.render.gl.context import attach, no_opengl
from palettefx.window.hosted import HostedDisplay, Launch
from palettefx.window.mode import Mode
from palettefx.window.window import PlainWindow, Window, check_size, core_profile

RealWindow: Any = video.Window
_FULLSCREEN = ("fullscreen", "fullscreen_desktop")


class _Adopted(PlainWindow):
    """The game's own object. It is opened afresh, since only a new window can have an OpenGL context."""

    def __init__(self, window: Any, options: dict[str, Any], size: Size, flags: int) -> None:
        self._window, self._options, self.flags = window, options, flags
        PlainWindow.__init__(self, size, flags)

    def _open(self, size: Size, flags: int) -> None:
        self._reopen(size, opengl=False)
        self.surface = RealWindow.get_surface(self._window)

    def _reopen(self, size: Size, opengl: bool) -> None:
        options = self._options | {"size": check_size(size), "opengl": opengl, "allow_high_dpi": False}
        self.close()
        for event in unwrap(pygame.event.get)():
            is_old_windows = event.type < pygame.USEREVENT and getattr(event, "window", True) is None
            if not is_old_windows:
                unwrap(pygame.event.post)(event)
        RealWindow.__init__(self._window, **options)

    @property
    def is_open(self) -> bool:
        return True

    @property
    def is_alive(self) -> bool:
        return True

    @property
    def size(self) -> Size:
        size: Size = RealWindow.size.__get__(self._window)
        return size

    def swap(self) -> None:
        RealWindow.flip(self._window)

    def close(self) -> None:
        RealWindow.destroy(self._window)


class _AdoptedWithOpenGL(_Adopted, Window):
    def _open(self, size: Size, flags: int) -> None:
        try:
            with core_profile():
                self._reopen(size, opengl=True)
        except pygame.error as error:
            raise no_opengl(error) from None
        self.ctx = attach()


class AdoptedDisplay(HostedDisplay):
    def __init__(self, launch: Launch, window: Any, options: dict[str, Any]) -> None:
        """`options` are those that the game made `window` with."""
        width, height = (int(side) for side in options.get("size", (640, 480)))
        if launch.framing.is_chosen:
            options = {name: value for name, value in options.items() if name not in _FULLSCREEN}
            options["fullscreen_desktop"] = launch.framing.fullscreen
        self._adopted = window, options
        super().__init__(launch, Mode((width, height)))
        self.follow_window()

    def _opengl_window(self, size: Size, flags: int) -> Window:
        return _AdoptedWithOpenGL(*self._adopted, size, flags)

    def _plain_window(self, size: Size, flags: int) -> PlainWindow:
        return _Adopted(*self._adopted, size, flags)

    @property
    def follows_window(self) -> bool:
        return not self.framing.is_fixed
