"""The status bar, notices and help. They are drawn by pygame, over the effects and not through them."""

from collections.abc import Sequence
from functools import cache, lru_cache

import pygame

from palettefx.color import to_hex
from palettefx.palette.palette import Palette
from palettefx.viewer.canvas import Reading

Color = tuple[int, ...]

TEXT, DIM, ACCENT, ALARM = (236, 236, 244), (146, 146, 166), (255, 200, 96), (255, 128, 120)
BOX = (20, 20, 28, 225)
BAR_HEIGHT = 30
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


def swatches(palette: Palette, width: int, height: int) -> pygame.Surface:
    rows = 1 if len(palette) <= 32 else 2 if len(palette) <= 128 else 4
    columns = -(-len(palette) // rows)
    cells = palette.colors.tobytes().ljust(rows * columns * 4, b"\0")
    return pygame.transform.scale(pygame.image.frombytes(cells, (columns, rows), "RGBA"), (width, height))


@lru_cache(maxsize=4)
def status_bar(
    width: int, name: str, palette: Palette, effects: tuple[tuple[str, bool], ...], right: str
) -> pygame.Surface:
    bar = pygame.Surface((width, BAR_HEIGHT), pygame.SRCALPHA, 32)
    bar.fill(BOX)
    ending = label(right, DIM)
    left = [label(name), swatches(palette, min(max(len(palette) * 10, 64), 160), 14)]
    left += [label(text, ACCENT if enabled else DIM) for text, enabled in effects]
    x = _PADDING
    for piece in left:
        x = bar.blit(piece, piece.get_rect(midleft=(x, BAR_HEIGHT // 2))).right + 14
    if x + ending.get_width() < width:
        bar.blit(ending, ending.get_rect(midright=(width - _PADDING, BAR_HEIGHT // 2)))
    return bar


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
    box = _box(172, 70)
    entry = "not in the palette" if reading.entry is None else f"entry {reading.entry}"
    box.blit(label("{}, {}".format(*reading.position), DIM, 12), (_PADDING, 8))
    box.blit(text := label(entry, DIM, 12), text.get_rect(topright=(172 - _PADDING, 8)))
    for top, (name, color) in zip(
        (27, 47), (("source", reading.source), ("result", reading.result)), strict=True
    ):
        box.fill(color[:3], (_PADDING, top, 14, 14))
        box.blit(label(name, DIM), (32, top))
        box.blit(label(f"#{to_hex(color)}"), (86, top))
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
