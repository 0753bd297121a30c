"""Labels, notices, the readout and help. They are drawn by pygame, over the effects and not through them."""

from collections.abc import Sequence
from functools import cache, lru_cache

import pygame

from palettefx.color import to_hex
from palettefx.palette.palette import Palette
from palettefx.viewer.pointing import Color, Reading

TEXT, DIM, ACCENT, ALARM = (236, 236, 244), (146, 146, 166), (255, 200, 96), (255, 128, 120)
BOX = (20, 20, 28, 225)
_PADDING = 10


@cache
def font(size: int = 13) -> pygame.font.Font:
    pygame.register_quit(font.cache_clear)  # fonts do not outlive pygame.quit
    pygame.font.init()
    return pygame.font.Font(pygame.font.get_default_font(), size)


@lru_cache(maxsize=512)
def label(text: str, color: Color = TEXT, size: int = 13) -> pygame.Surface:
    printable = "".join(letter if letter.isprintable() and ord(letter) < 0x10000 else "?" for letter in text)
    return font(size).render(printable or " ", True, color)


def _box(width: int, height: int, color: Color = BOX) -> pygame.Surface:
    box = pygame.Surface((width, height), pygame.SRCALPHA, 32)
    pygame.draw.rect(box, color, box.get_rect(), border_radius=6)
    return box


def palette_name(palette: Palette) -> str:
    return palette.name or "Your palette"


def swatches(palette: Palette, width: int, height: int) -> pygame.Surface:
    """In one row. Folded into thin rows, the ramps of a long palette line up as slanting streaks."""
    colors = palette.colors[:: max(len(palette) // 1024, 1)]  # pygame cannot scale a row of 65,536
    row = pygame.image.frombytes(colors.tobytes(), (len(colors), 1), "RGBA")
    return pygame.transform.scale(row, (width, height))


def _wrapped(text: str, width: int) -> list[str]:
    lines = []
    for rest in text.splitlines():
        while font(14).size(rest)[0] > width:
            fits = max(len(rest) * width // font(14).size(rest)[0] - 2, 1)
            cut = max(rest.rfind(" ", 0, fits), rest.rfind("/", 0, fits)) + 1 or fits
            lines.append(rest[:cut])
            rest = rest[cut:]
        lines.append(rest)
    return lines[:12]


@lru_cache(maxsize=16)
def message(text: str, width: int, color: Color = TEXT) -> pygame.Surface:
    lines = [label(line, color, 14) for line in _wrapped(text[:1500], max(width - 6 * _PADDING, 60))]
    box = _box(max(line.get_width() for line in lines) + 2 * _PADDING + 4, len(lines) * 19 + 14)
    for row, line in enumerate(lines):
        box.blit(line, (_PADDING + 2, 9 + row * 19))
    return box


@lru_cache(maxsize=1)
def help_sheet(rows: Sequence[tuple[str, str]], room: tuple[int, int]) -> pygame.Surface:
    keys_width = max(label(keys).get_width() for keys, _ in rows) + 36
    box = _box(
        keys_width + max(label(text).get_width() for _, text in rows) + 22,
        len(rows) * 21 + 30,
        (*BOX[:3], 245),
    )
    for row, (keys, text) in enumerate(rows):
        box.blit(label(keys, ACCENT), (20, 18 + row * 21))
        box.blit(label(text), (keys_width, 18 + row * 21))
    area = pygame.Rect((0, 0), room)
    return (
        box
        if area.contains(box.get_rect())
        else pygame.transform.smoothscale(box, [max(side, 1) for side in box.get_rect().fit(area).size])
    )


@lru_cache(maxsize=1)
def readout(reading: Reading) -> pygame.Surface:
    name = label(reading.name[-60:], ACCENT, 12)
    box = _box(max(200, name.get_width() + 2 * _PADDING), 70 + 18 * bool(reading.name))
    box.blit(name, (_PADDING, 68))
    entry = (
        "not in the palette" * bool(reading.result[3]) if reading.entry is None else f"entry {reading.entry}"
    )
    box.blit(label("{}, {}".format(*reading.position), DIM, 12), (_PADDING, 8))
    box.blit(text := label(entry, DIM, 12), text.get_rect(topright=(box.get_width() - _PADDING, 8)))
    for top, (stage, color) in zip(
        (27, 47), (("source", reading.source), ("result", reading.result)), strict=True
    ):
        is_clear = color[3] == 0
        pygame.draw.rect(box, DIM if is_clear else color[:3], (_PADDING, top, 14, 14), width=int(is_clear))
        box.blit(label(stage, DIM), (32, top))
        box.blit(label("clear" if is_clear else f"#{to_hex(color)}"), (86, top))
    return box


@lru_cache(maxsize=1)
def split_handle(height: int) -> pygame.Surface:
    handle = pygame.Surface((150, height), pygame.SRCALPHA, 32)
    handle.fill((*TEXT, 255), (74, 0, 2, height))
    pygame.draw.circle(handle, TEXT, (75, height // 2), 13)
    for side, text in ((-1, "before"), (1, "after")):
        tip, y = 75 + side * 9, height // 2
        pygame.draw.polygon(handle, BOX[:3], [(tip, y), (tip - side * 5, y - 5), (tip - side * 5, y + 5)])
        tag = _box(56, 22)
        tag.blit(label(text), label(text).get_rect(center=(28, 11)))
        handle.blit(tag, tag.get_rect(center=(75 + side * 46, y)))
    return handle
