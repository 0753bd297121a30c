"""What a game with several windows needs from SDL, and pygame does not offer."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_int, c_uint32, c_void_p
from typing import Any, NamedTuple

import pygame.base

try:
    # Both find the copy that pygame has already loaded.
    _library: Any = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.base.__file__)
except OSError:
    _library = None


def _function(name: str, result: Any, *arguments: Any) -> Any:
    """One that does nothing, where SDL is built into pygame and cannot be reached."""
    if not hasattr(_library, name):
        return lambda *arguments: None
    return ctypes.CFUNCTYPE(result, *arguments)((name, _library))


_current_window = _function("SDL_GL_GetCurrentWindow", c_void_p)
_current_context = _function("SDL_GL_GetCurrentContext", c_void_p)
_make_current = _function("SDL_GL_MakeCurrent", c_int, c_void_p, c_void_p)
_mouse_focus = _function("SDL_GetMouseFocus", c_void_p)
_window_id = _function("SDL_GetWindowID", c_uint32, c_void_p)


def window_under_mouse() -> int | None:
    """Its `id`."""
    return int(_window_id(window)) if (window := _mouse_focus()) else None


class Context(NamedTuple):
    """An OpenGL context. Drawing in another window can take its place, even drawing in software."""

    window: int | None
    address: int | None

    @classmethod
    def current(cls) -> "Context":
        return cls(_current_window(), _current_context())

    def use(self) -> None:
        if self.address:
            _make_current(*self)

    @contextmanager
    def borrowed(self) -> Iterator[None]:
        earlier = Context.current()
        self.use()
        try:
            yield
        finally:
            earlier.use()
