"""The sprite sheet, which is in the Endesga 32 palette, and text."""

import math
from functools import cache, lru_cache
from pathlib import Path

import pygame

# Each row of sprites.png, from the top: a frame's width and height, and how many frames there are.
ROWS = {
    "hero": (20, 20, 2), "hero_walk": (20, 20, 4), "flame": (7, 9, 4), "brazier": (11, 13, 1),
    "sconce": (7, 9, 1), "bat": (21, 13, 4), "slime": (17, 15, 4), "gem": (11, 10, 6), "heart": (11, 10, 2),
    "socket": (11, 10, 2), "crystal": (24, 26, 2), "ruby": (24, 26, 2), "mushroom": (18, 12, 3),
    "bones": (22, 12, 2), "stalagmite": (22, 26, 2), "ladder": (22, 20, 2), "shadow": (12, 4, 1),
    "rock": (19, 36, 8), "rock_dim": (19, 36, 8), "rock_dark": (19, 36, 8), "grit": (9, 4, 13),
    "slab": (15, 10, 6), "lava": (32, 32, 8), "water": (32, 32, 8),
}  # fmt: skip


@cache
def _frames() -> dict[str, list[pygame.Surface]]:
    sheet, frames, top = pygame.image.load(Path(__file__).with_name("sprites.png")), {}, 0
    for name, (width, height, count) in ROWS.items():
        frames[name] = [sheet.subsurface(index * width, top, width, height) for index in range(count)]
        top += height
    return frames


def sprite(name: str, frame: float = 0, mirrored: bool = False) -> pygame.Surface:
    """Frames go round, so any number will do."""
    frames = _frames()[name]
    image = frames[int(frame) % len(frames)]
    return pygame.transform.flip(image, True, False) if mirrored else image


def silhouette(image: pygame.Surface, color: tuple[int, int, int]) -> pygame.Surface:
    return pygame.mask.from_surface(image).to_surface(setcolor=color, unsetcolor=(0, 0, 0, 0))


def meter(name: str, full: int, count: int) -> pygame.Surface:
    plate = pygame.Surface((11 * count + 6, 14), pygame.SRCALPHA)
    pygame.draw.rect(plate, "#181425", plate.get_rect(), border_radius=3)
    pygame.draw.rect(plate, "#3a4466", plate.get_rect(), 1, border_radius=3)
    plate.blits((sprite(name, index < full), (3 + 11 * index, 2)) for index in range(count))
    return plate


def panel(window: pygame.Surface, picture: pygame.Rect, box: pygame.Rect) -> None:
    """`box` is in game pixels, and `picture` is where the game lies in the window."""
    scale = picture.height / 180
    area = pygame.Rect([part * scale for part in box]).move(picture.topleft)
    pygame.draw.rect(window, "#181425", area, border_radius=round(3 * scale))
    pygame.draw.rect(window, "#5a6988", area, math.ceil(scale / 2), border_radius=round(3 * scale))


def write(
    window: pygame.Surface,
    picture: pygame.Rect,
    text: str,
    size: int,
    color: str,
    **place: tuple[float, float],
) -> None:
    """`place` is as for `Surface.get_rect`. It and `size` are in game pixels."""
    scale, ((anchor, position),) = picture.height / 180, place.items()
    image = _font(round(size * scale)).render(text, True, color)
    window.blit(image, image.get_rect(**{anchor: pygame.Vector2(position) * scale + picture.topleft}))


def caption(window: pygame.Surface, picture: pygame.Rect, text: str) -> None:
    width = _font(80).size(text)[0] // 10 + 14
    panel(window, picture, pygame.Rect(160 - width // 2, 164, width, 12))
    write(window, picture, text, 8, "#ffffff", center=(160, 170))


@lru_cache(8)
def _font(size: int) -> pygame.font.Font:
    return pygame.font.Font(None, size)
