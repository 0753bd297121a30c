"""The bar below the picture: the palette, the effects, and a few buttons that need no panel."""

from functools import lru_cache

import pygame

from palettefx.color import Size
from palettefx.palette.palette import Palette
from palettefx.viewer.overlay import ACCENT, DIM, TEXT, label, palette_name, swatches
from palettefx.viewer.workbench import Workbench

HEIGHT = 30
_COLOR, _BUTTON_COLOR = (24, 24, 32), (44, 46, 64)
_PADDING, _GAP, _COST_WIDTH, _LEAST_STRIP = 10, 14, 64, 32
# Each command's key, and its label.
_BUTTONS = {"ctrl+o": "Open", "tab": "Panel (Tab)", "f2": "Palette wall (F2)", "h": "Help (H)"}


def button_at(bar: pygame.Rect, pointer: Size) -> str | None:
    """The key of its command."""
    places = _button_places(bar.width).items()
    return next((key for key, place in places if place.move(bar.topleft).collidepoint(pointer)), None)


def status_bar(bench: Workbench, width: int, frame_seconds: float) -> pygame.Surface:
    chain = bench.chain
    effects = tuple(
        (
            f"{number} {step.name}" + f" ({step.key})" * bool(step.key),
            step.enabled and not bench.look.bypassed,
        )
        for number, step in enumerate(chain, 1)
    )
    name = palette_name(chain.palette) + " (not used)" * (not chain.uses_palette)
    return _drawn(width, name, chain.palette, effects, f"{frame_seconds * 1000:.1f} ms")


def _button_places(width: int) -> dict[str, pygame.Rect]:
    places, right = {}, width - _COST_WIDTH
    for key, text in reversed(_BUTTONS.items()):
        places[key] = pygame.Rect(0, 4, label(text, TEXT, 12).get_width() + 16, HEIGHT - 8)
        places[key].right = right
        right = places[key].left - 5
    return places


@lru_cache(maxsize=4)
def _drawn(
    width: int, name: str, palette: Palette, effects: tuple[tuple[str, bool], ...], cost: str
) -> pygame.Surface:
    bar, places = pygame.Surface((width, HEIGHT), 0, 32), _button_places(width)
    bar.fill(_COLOR)
    for key, place in places.items():
        pygame.draw.rect(bar, _BUTTON_COLOR, place, border_radius=4)
        bar.blit(text := label(_BUTTONS[key], TEXT, 12), text.get_rect(center=place.center))
    bar.blit(text := label(cost, DIM, 12), text.get_rect(midright=(width - _PADDING, HEIGHT // 2)))
    left = [label(name), *(label(text, ACCENT if enabled else DIM) for text, enabled in effects)]
    x, room = _PADDING, min(place.left for place in places.values()) - _PADDING
    if (spare := room - x - sum(piece.get_width() + _GAP for piece in left)) >= _LEAST_STRIP:
        left.insert(1, swatches(palette, min(max(len(palette) * 10, 64), 160, spare), 14))
    for piece in left:
        if x + piece.get_width() > room:
            break
        x = bar.blit(piece, piece.get_rect(midleft=(x, HEIGHT // 2))).right + _GAP
    return bar
