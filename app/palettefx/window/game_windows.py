"""Stand-ins for the classes that let a game open windows without the display module."""

import importlib
from collections.abc import Callable
from typing import Any, ClassVar, Protocol

import pygame
from pygame._sdl2 import video

from palettefx.window.adopted import AdoptedDisplay, RealWindow
from palettefx.window.layers import follow
from palettefx.window.patches import Name

RealRenderer: Any = video.Renderer
_PLACING = ("set_fullscreen", "set_windowed")
_STATES = ("set_icon", "set_modal_for", "hide", "show", "minimize", "maximize", "restore", *_PLACING)


class Host(Protocol):
    def window_opened(self, number: int) -> None: ...

    def adopt(self, window: "Window", options: dict[str, Any]) -> AdoptedDisplay | None: ...

    def leave_plain(self, reason: str) -> None: ...


class _State:
    """Kept apart, so that a game's subclass may use any name."""

    def __init__(self, options: dict[str, Any], number: int) -> None:
        self.options, self.id = options, number
        self.is_decided = False
        self.display: AdoptedDisplay | None = None
        # What the game did to it while that was open, which a fresh window needs done again.
        self.changes: list[Callable[[], object]] = []
        self.limits: dict[str, Any] = {}


def _state(window: object) -> _State | None:
    """None for the display module's window."""
    return getattr(window, "_palettefx", None)


def _display(window: object) -> AdoptedDisplay | None:
    state = _state(window)
    return state.display if state and state.display and state.display.is_open else None


def is_plain(window: object) -> bool:
    """Whether it is a Window of the game's own that has no effects."""
    return (state := _state(window)) is not None and state.display is None


def _note(window: object, change: Callable[[], object]) -> None:
    if (state := _state(window)) and not state.is_decided:
        state.changes.append(change)


def _leave_plain(window: object, reason: str) -> None:
    if state := _state(window):
        state.is_decided, state.changes = True, []
    Window._palettefx_host.leave_plain(reason)


class Window(RealWindow):  # type: ignore[misc]
    """It is pygame's own until `get_surface`, which is the first sign of how the game will draw."""

    _palettefx_host: ClassVar[Host]
    _palettefx_borrowed: ClassVar[list[Any]] = []

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        options = dict(zip(("title", "size", "position"), arguments, strict=False)) | keywords
        self._palettefx = _State(options, self.id)
        Window._palettefx_host.window_opened(self.id)
        if keywords.get("opengl") or keywords.get("vulkan"):
            _leave_plain(self, "the game draws in a Window with OpenGL or Vulkan")

    @classmethod
    def from_display_module(cls) -> Any:
        # SDL keeps a bare pointer to it, which pygame follows when an OpenGL window is resized.
        Window._palettefx_borrowed.append(super().from_display_module())
        return Window._palettefx_borrowed[-1]


class SurfaceWindow(Window):
    """pygame-ce's, which a game can draw on."""

    def get_surface(self) -> Any:
        if (state := _state(self)) and not state.is_decided:
            super().get_surface()  # gives `Surface.convert` its format
            state.is_decided = True
            if self.resizable:  # the player may have dragged it already
                state.options["size"] = self.size
            state.display = Window._palettefx_host.adopt(self, state.options)
            changes, state.changes = state.changes, []
            for change in changes:
                change()
        if display := _display(self):
            display.follow_window()
            return display.surface
        return super().get_surface()

    def flip(self) -> None:
        if display := _display(self):
            display.present()
        else:
            super().flip()

    def destroy(self) -> None:
        if display := _display(self):
            display.close()
        if state := _state(self):
            state.is_decided = True
        super().destroy()

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        if hasattr(RealWindow, name):
            _note(self, lambda: setattr(self, name, value))

    @property
    def id(self) -> Any:
        return state.id if (state := _state(self)) else super().id

    @property
    def opengl(self) -> Any:
        return super().opengl and not _display(self)

    @property
    def size(self) -> Any:
        return self.get_surface().get_size() if _display(self) else super().size

    @size.setter
    def size(self, size: Any) -> None:
        display = _display(self)
        if display and display.framing.is_fixed:
            follow(display.surface, (int(size[0]), int(size[1])))
        else:
            RealWindow.size.__set__(
                self, display.framing.enlarged(size) if display and display.framing.scale else size
            )
        if display:
            display.follow_window()

    @property
    def mouse_rect(self) -> Any:
        state = _state(self)
        return state.limits["mouse_rect"] if state and "mouse_rect" in state.limits else super().mouse_rect

    @mouse_rect.setter
    def mouse_rect(self, area: Any) -> None:
        if display := _display(self):
            area = self._palettefx.limits["mouse_rect"] = None if area is None else pygame.Rect(area)
            if area is not None:
                to_output = display.pointer_map().layout.to_output
                left, top, right, bottom = map(
                    round, (*to_output(area.topleft), *to_output(area.bottomright))
                )
                area = left, top, right - left, bottom - top
        RealWindow.mouse_rect.__set__(self, area)


def _noted(name: str) -> Callable[..., Any]:
    def method(window: Any, *arguments: Any, **keywords: Any) -> None:
        display = _display(window)
        if not (name in _PLACING and display and display.framing.is_chosen):
            getattr(RealWindow, name)(window, *arguments, **keywords)
        _note(window, lambda: method(window, *arguments, **keywords))

    return method


def _limit(name: str) -> property:
    """`minimum_size` or `maximum_size`, which the game gives in its own pixels."""
    real: Any = getattr(RealWindow, name, None)

    def read(window: Any) -> Any:
        state = _state(window)
        return state.limits[name] if state and name in state.limits else real.__get__(window)

    def write(window: Any, size: Any) -> None:
        display = _display(window)
        if display and display.framing.is_chosen:
            window._palettefx.limits[name] = tuple(size)
            size = (0, 0) if display.framing.is_fixed else display.framing.enlarged(size)
        real.__set__(window, size)

    return property(read, write)


class Renderer(RealRenderer):  # type: ignore[misc]
    def __init__(self, window: Any, *arguments: Any, **keywords: Any) -> None:
        super().__init__(window, *arguments, **keywords)
        _leave_plain(window, "the game draws in a Window with a Renderer")


def stand_ins(host: Host) -> dict[Name, type]:
    """For each place that pygame offers the two classes in."""
    Window._palettefx_host = host
    window = SurfaceWindow if hasattr(RealWindow, "get_surface") else Window
    modules = pygame, getattr(pygame, "window", None), importlib.import_module("pygame._sdl2"), video
    classes = ("Window", RealWindow, window), ("Renderer", RealRenderer, Renderer)
    return {
        (module, name): stand_in
        for module in modules
        for name, real, stand_in in classes
        if getattr(module, name, None) is real
    }


for _name in _STATES:
    setattr(SurfaceWindow, _name, _noted(_name))
for _name in ("minimum_size", "maximum_size"):
    setattr(SurfaceWindow, _name, _limit(_name))
