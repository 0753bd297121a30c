"""The means of standing in for pygame: replaced functions, and a screen that is not the window's."""

import importlib
from collections.abc import Callable
from functools import wraps
from typing import Any

import pygame

from palettefx.color import Size


class Patches:
    def __init__(self) -> None:
        self.is_active = True
        self._originals: dict[tuple[Any, str], Any] = {}

    def real(self, module: Any, name: str) -> Any:
        return self._originals[module, name]

    def put(self, module: Any, name: str, value: Any) -> None:
        self._originals[module, name] = getattr(module, name)
        setattr(module, name, value)

    def replace(self, module: Any, name: str, method: Callable[..., Any], when: Callable[[], bool]) -> None:
        """Call `method(real, ...)` for the function while `when()`. A from-import may outlive `undo`."""
        real = getattr(module, name, None)
        if not callable(real):
            return

        @wraps(real)
        def stand_in(*arguments: Any, **keywords: Any) -> Any:
            if self.is_active and when():
                return method(real, *arguments, **keywords)
            return real(*arguments, **keywords)

        self.put(module, name, stand_in)

    def undo(self) -> None:
        self.is_active = False
        for (module, name), original in self._originals.items():
            setattr(module, name, original)


def watch_for_windows(patches: Patches, opened: Callable[[], None]) -> None:
    """Call `opened` when the game makes a Window, which bypasses the display module."""
    video = importlib.import_module("pygame._sdl2.video")
    original: Any = video.Window
    borrowed: list[Any] = []

    class Window(original):  # type: ignore[misc]
        def __init__(self, *arguments: Any, **keywords: Any) -> None:
            if patches.is_active:
                opened()
            super().__init__(*arguments, **keywords)

        @classmethod
        def from_display_module(cls) -> Any:
            # SDL keeps a bare pointer to it, which pygame follows when an OpenGL window is resized.
            borrowed.append(super().from_display_module())
            return borrowed[-1]

    for module in (pygame, getattr(pygame, "window", None), importlib.import_module("pygame._sdl2"), video):
        if getattr(module, "Window", None) is original:
            patches.put(module, "Window", Window)


class VideoInfo:
    """What `display.Info` returns, with the game's own size."""

    def __init__(self, real: Any, size: Size) -> None:
        self._real = real
        self.current_w, self.current_h = size

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)

    def __repr__(self) -> str:
        return repr(self._real)


class Screen(pygame.Surface):
    """What `set_mode` returns. Its copies are of this class too, but keep `mode_flags` at 0."""

    mode_flags = 0

    def get_flags(self) -> int:
        shown = pygame.FULLSCREEN | pygame.RESIZABLE | pygame.NOFRAME | pygame.DOUBLEBUF
        return super().get_flags() | (self.mode_flags & shown)

    def resize(self, size: Size) -> None:
        """In place and cleared, as the real one is."""
        if size == self.get_size():
            self.set_clip(None)
            self.fill(0)
        else:
            pygame.Surface.__init__(self, size, 0, 32)

    def follow(self, size: Size) -> None:
        """Take a dragged window's size, and keep what is drawn."""
        if size != self.get_size():
            drawn = self.copy()
            self.resize(size)
            self.blit(drawn, (0, 0))
