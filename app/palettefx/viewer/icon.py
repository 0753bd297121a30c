"""The window's icon: a painter's palette with four dabs of paint."""

import pygame

_SIDE = 64  # a whole multiple of the drawing, so that a desktop can halve it twice and keep it sharp
_INKS = {
    ".": "00000000",
    "#": "2b1d35",
    "w": "fff3d6",
    "o": "f2cf98",
    "s": "c98f5e",
    "R": "f0414f",
    "r": "b02548",
    "Y": "ffae14",
    "y": "e0700f",
    "G": "45b83f",
    "g": "1f7d47",
    "B": "3590f0",
    "b": "3050c0",
}
_DRAWING = """
.....######.....
...##wwwwww##...
..#wwooYYYooo#..
.#wooooYYyoooo#.
.#wRRRoYyyoGGG#.
#woRRroooooGGgo#
#woRrroooooGggs#
#woooooooooooos#
#wBBBooo##oooss#
#oBBbooo##osss#.
#oBbboooooss##..
.#oooooooo##....
.#soooooos#.....
..#ssoooss#.....
...##ssss#......
.....####.......
"""


def window_icon() -> pygame.Surface:
    rows = _DRAWING.split()
    pixels = b"".join(bytes.fromhex(_INKS[ink].ljust(8, "f")) for row in rows for ink in row)
    return pygame.transform.scale(pygame.image.frombytes(pixels, (len(rows),) * 2, "RGBA"), (_SIDE, _SIDE))
