"""The chords that change a game's look while it runs."""

import pygame

from palettefx.errors import say
from palettefx.window.look import Look

HELP = (
    "hold Ctrl+Shift and press PageUp/PageDown for palettes, Home/End for presets, "
    "1-9 or an effect's key to toggle it, Backspace for before/after"
)


def key_name(event: pygame.event.Event) -> str:
    """The number row goes by position, since some layouts need Shift for its digits."""
    scancode = getattr(event, "scancode", 0)
    if pygame.KSCAN_1 <= scancode <= pygame.KSCAN_9:
        return str(scancode - pygame.KSCAN_1 + 1)
    return pygame.key.name(event.key)


class Hotkeys:
    def __init__(self, look: Look) -> None:
        self._look = look
        self._held: set[int] = set()
        say(HELP)

    def take(self, event: pygame.event.Event) -> bool:
        """Act on a chord. Its key's press and release are kept from the game."""
        if event.type == pygame.KEYUP and getattr(event, "key", None) in self._held:
            self._held.remove(event.key)
            return True
        modifiers = getattr(event, "mod", 0) if event.type == pygame.KEYDOWN else 0
        if not (modifiers & pygame.KMOD_CTRL and modifiers & pygame.KMOD_SHIFT):
            return False
        if not (done := self._run(event)):
            return False
        self._held.add(event.key)
        say(done)
        return True

    def _run(self, event: pygame.event.Event) -> str:
        look = self._look
        match event.key:
            case pygame.K_PAGEUP | pygame.K_PAGEDOWN:
                done = [look.step_palette(1 if event.key == pygame.K_PAGEDOWN else -1), look.add_snap()]
                return ". ".join(filter(None, done))
            case pygame.K_HOME | pygame.K_END:
                return look.step_preset(1 if event.key == pygame.K_END else -1)
            case pygame.K_BACKSPACE:
                return look.toggle_bypass()
        return look.toggle_by_key(key_name(event))
