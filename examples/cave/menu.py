"""The options menu: the player's look, and help with colour blindness. It remembers both."""

import json
from contextlib import suppress

import platformdirs
import pygame
from art import panel, write

import palettefx

SAVED = platformdirs.user_config_path("ember-cave", appauthor=False) / "options.json"
OPTIONS = {
    "Look": [None, *dict.fromkeys(palettefx.Chain.presets() + palettefx.Palette.names())],
    "Colour-blind aid": [None, "protanopia", "deuteranopia", "tritanopia"],
}
BOX, ROW_HEIGHT = pygame.Rect(85, 124, 150, 50), 12  # in game pixels


class Menu:
    def __init__(self, display: palettefx.Display) -> None:
        self.display, self.is_open, self.row = display, False, 0
        self.chosen = dict.fromkeys(OPTIONS)
        with suppress(OSError, ValueError, TypeError):  # a missing or damaged file leaves the defaults
            saved = dict(json.loads(SAVED.read_text()))
            self.chosen |= {name: saved[name] for name in OPTIONS if saved.get(name, "") in OPTIONS[name]}
        self._apply()

    def _apply(self) -> None:
        look, deficiency = self.chosen.values()
        self.display.look = look or {}
        if deficiency:  # after the look's colours, and before its screen
            chain = self.display.look
            chain.add("colorblind", mode="correct", deficiency=deficiency, index=chain.upscale_position)

    def _change(self, step: int) -> None:
        name, choices = list(OPTIONS.items())[self.row]
        self.chosen[name] = choices[(choices.index(self.chosen[name]) + step) % len(choices)]
        self._apply()
        with suppress(OSError):  # the game goes on even if it cannot remember
            SAVED.parent.mkdir(parents=True, exist_ok=True)
            SAVED.with_suffix(".new").write_text(json.dumps(self.chosen))
            SAVED.with_suffix(".new").replace(SAVED)

    def take(self, event: pygame.event.Event) -> bool:
        """Act on an event, and tell whether the menu is open."""
        key = event.key if event.type == pygame.KEYDOWN else None
        if key == pygame.K_ESCAPE:
            self.is_open = not self.is_open
        elif self.is_open and key in (pygame.K_UP, pygame.K_DOWN):
            self.row = (self.row + (1 if key == pygame.K_DOWN else -1)) % len(OPTIONS)
        elif self.is_open and key in (pygame.K_LEFT, pygame.K_RIGHT):
            self._change(1 if key == pygame.K_RIGHT else -1)
        elif self.is_open and event.type == pygame.MOUSEBUTTONDOWN and event.button == 1:
            x, y = event.pos  # already in game pixels
            row = (y - BOX.top - ROW_HEIGHT) // ROW_HEIGHT
            if BOX.collidepoint(x, y) and 0 <= row < len(OPTIONS):
                self.row = row
                self._change(1 if x > BOX.right - 42 else -1)
        return self.is_open

    def draw(self) -> None:
        where = self.display.overlay, self.display.picture_rect
        panel(*where, BOX)
        write(*where, "OPTIONS", 7, "#8b9bb4", center=(BOX.centerx, BOX.top + 7))
        for row, (name, choice) in enumerate(self.chosen.items()):
            y, color = BOX.top + (row + 1.5) * ROW_HEIGHT, "#fee761" if row == self.row else "#c0cbdc"
            write(*where, name, 8, color, midleft=(BOX.left + 8, y))
            for text, x in (("<", -75), (choice or "none", -42), (">", -9)):
                write(*where, text, 8, color, center=(BOX.right + x, y))
        note = "Arrows choose. Escape goes back." if self.display.has_effects else "Looks need OpenGL 3.3."
        write(*where, note, 6, "#8b9bb4", center=(BOX.centerx, BOX.bottom - 7))
