"""The one window that pygame's display module can have.

pygame's functions are imported by name, so these stay the real ones after patches have replaced them.
"""

import os
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import moderngl
import pygame
from pygame.display import flip, get_surface, get_window_size, set_mode
from pygame.display import quit as quit_display

from palettefx import limits
from palettefx.color import Size
from palettefx.errors import Error
from palettefx.render.gl.context import attach, is_attached_context_current, no_opengl

# Each attribute, with the value that asks for 3.3 core and SDL's own default.
_ATTRIBUTES = {
    pygame.GL_CONTEXT_MAJOR_VERSION: (3, 2),
    pygame.GL_CONTEXT_MINOR_VERSION: (3, 1),
    pygame.GL_CONTEXT_PROFILE_MASK: (pygame.GL_CONTEXT_PROFILE_CORE, 0),
    pygame.GL_CONTEXT_FLAGS: (pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG, 0),
}


def start_video() -> None:
    # Without this, Windows stretches the window on a high-DPI screen, which blurs every pixel.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    try:
        pygame.display.init()
    except pygame.error as error:
        raise Error(f"cannot open a window ({error}); run this on a desktop, or set DISPLAY") from None


def desktop_size(monitor: int | None = None) -> Size:
    start_video()
    return pygame.display.get_desktop_sizes()[monitor or 0]


def roomy_size(size: Size, monitor: int | None = None) -> Size:
    """The largest whole multiple of `size` that leaves some of the desktop free."""
    desktop = desktop_size(monitor)
    factor = max(int(min(desktop[0] * 0.8 / size[0], desktop[1] * 0.8 / size[1])), 1)
    return size[0] * factor, size[1] * factor


def check_size(size: Size) -> Size:
    if max(size) > limits.WINDOW_SIDE:
        raise Error(f"a window is at most {limits.WINDOW_SIDE} pixels a side, not {size[0]}x{size[1]}")
    return size


@contextmanager
def core_profile() -> Iterator[None]:
    """A window that is opened inside gets OpenGL 3.3 core."""
    for attribute, (wanted, _) in _ATTRIBUTES.items():
        pygame.display.gl_set_attribute(attribute, wanted)
    try:
        yield
    finally:
        for attribute, (_, default) in _ATTRIBUTES.items():
            pygame.display.gl_set_attribute(attribute, default)


class PlainWindow:
    """One that pygame draws in software."""

    def __init__(self, size: Size, flags: int = pygame.RESIZABLE, monitor: int | None = None) -> None:
        start_video()
        self._thread = threading.get_ident()
        caption = pygame.display.get_caption()
        self._place: dict[str, int] = {} if monitor is None else {"display": monitor}
        try:
            self._open(size, flags)
        finally:
            if caption:  # a window that is opened a second time, or fails to, can lose it
                pygame.display.set_caption(caption[0])
        self._place = {}  # from now on it stays on whichever monitor it has been dragged to

    def _open(self, size: Size, flags: int) -> None:
        try:
            self.configure(size, flags)
        except pygame.error as error:
            raise Error(f"cannot open a window ({error})") from None

    def configure(self, size: Size, flags: int) -> None:
        """Change the size and pygame's flags. GL objects survive."""
        check_size(size)
        # On leaving fullscreen pygame sets the size too early, so that takes a second call.
        calls = 2 if self.fullscreen and not flags & pygame.FULLSCREEN else 1
        self._windowed_size, self.flags = size, flags
        if flags & pygame.FULLSCREEN:
            size, flags = (0, 0), flags & ~pygame.RESIZABLE  # pygame takes the size of the window's monitor
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            for _ in range(calls):
                self.surface = self._set_mode(size, flags)

    def _set_mode(self, size: Size, flags: int) -> pygame.Surface:
        return set_mode(size, flags, **self._place)

    def drop_context(self) -> None:
        """Leave a hidden window without OpenGL, which keeps the caption, the icon and the place."""
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            # Without SCALED, SDL may keep a context of its own there, which takes over at every resize.
            set_mode((1, 1), pygame.HIDDEN | pygame.SCALED)

    @property
    def is_on_this_thread(self) -> bool:
        """A context is current only on the thread that opened it."""
        return threading.get_ident() == self._thread

    @property
    def is_open(self) -> bool:
        return get_surface() is not None

    @property
    def is_alive(self) -> bool:
        return get_surface() is self.surface

    @property
    def size(self) -> Size:
        return get_window_size()

    @property
    def fullscreen(self) -> bool:
        surface = get_surface()
        return surface is not None and bool(surface.get_flags() & pygame.FULLSCREEN)

    @fullscreen.setter
    def fullscreen(self, value: bool) -> None:
        if bool(value) != self.fullscreen:
            flags = self.flags | pygame.FULLSCREEN if value else self.flags & ~pygame.FULLSCREEN
            self.configure(self.size if value else self._windowed_size, flags)

    def resize(self, size: Size) -> None:
        self.configure(size, self.flags & ~pygame.FULLSCREEN)

    def swap(self) -> None:
        flip()

    def close(self) -> None:
        if self.is_alive:
            quit_display()


class Window(PlainWindow):
    """One with an OpenGL 3.3 context."""

    def __init__(
        self, size: Size, flags: int = pygame.RESIZABLE, vsync: bool = True, monitor: int | None = None
    ) -> None:
        self._vsync = int(vsync)
        super().__init__(size, flags, monitor)

    def _open(self, size: Size, flags: int) -> None:
        try:
            if get_surface() is not None:
                if self._place:  # only a new window moves to another monitor
                    set_mode(check_size(size), pygame.HIDDEN, **self._place)
                self.drop_context()  # an older one may not be 3.3 core
            try:
                self.configure(size, flags)
            except pygame.error:
                # pygame-ce refuses where it cannot have vsync, and pygame goes on without.
                self._vsync = 0
                self.configure(size, flags)
        except pygame.error as error:
            raise no_opengl(error) from None
        self.ctx = attach()

    def _set_mode(self, size: Size, flags: int) -> pygame.Surface:
        with core_profile():
            return set_mode(size, flags | pygame.OPENGL | pygame.DOUBLEBUF, vsync=self._vsync, **self._place)

    @property
    def is_alive(self) -> bool:
        """False once the context is gone. Its objects must then be dropped, not released."""
        is_opengl = super().is_alive and bool(self.surface.get_flags() & pygame.OPENGL)
        # A software window has that flag too where SDL shows it through a context of its own.
        return is_opengl and (not self.is_on_this_thread or is_attached_context_current())

    def screen(self) -> moderngl.Framebuffer:
        """The window's framebuffer, which does not notice a resize by itself."""
        screen = self.ctx.screen
        screen.viewport = screen.scissor = (0, 0, *self.size)
        return screen
