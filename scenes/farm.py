"""A farm in true pixel art: flat colours, outlines and close shades, to try palettes on."""

from __future__ import annotations

from functools import cache
from random import Random

import numpy as np
import pygame
from numpy.typing import NDArray

from . import _farm_sprites as art
from ._art import Cells, grid, parse, stamp, to_surface
from ._font import lettering

SIZE = (320, 180)

Mask = NDArray[np.bool_]
_INK = {key: np.uint8(index + 1) for index, key in enumerate(art.LEGEND)}
_X, _Y = grid(SIZE[0] + 48, SIZE[1])  # stamps wrap, so what overhangs a side lands in a margin
_SHADOW = ("1234678GHI", "0001556FGG")


@cache
def _cells(text: str) -> Cells:
    return parse(text, art.LEGEND)


def _recoloured(cells: Cells, old: str, new: str) -> Cells:
    table = np.arange(256, dtype=np.uint8)
    table[_cells(old)] = _cells(new)
    return table[cells]


def _tiled(tile: Cells, width: int, height: int) -> Cells:
    return np.tile(tile, (height // len(tile) + 1, width // tile.shape[1] + 1))[:height, :width]


def _grown(mask: Mask) -> Mask:
    wide = np.pad(mask, 1, "edge")
    return mask | wide[2:, 1:-1] | wide[:-2, 1:-1] | wide[1:-1, 2:] | wide[1:-1, :-2]


def _outlined(cells: Cells, ink: str = "k") -> Cells:
    padded = np.pad(cells, 1)
    return np.where(padded, padded, _grown(padded > 0) * _INK[ink])


def _ovals(*ovals: tuple[int, int, int, int]) -> Mask:
    """The union of ovals, each a centre and two radii."""
    return np.asarray(np.any([((_Y - y) / b) ** 2 < 0.98 - ((_X - x) / a) ** 2 for x, y, a, b in ovals], 0))


def _stand(cells: Cells, sprite: Cells, centre: int, foot: int) -> None:
    """Put a sprite on the ground, over its shadow."""
    height, width = sprite.shape
    depth = 2 + width // 9
    rows = slice(max(0, foot - depth - 1), max(0, foot + depth))
    shadow = ((_Y[rows] - foot + 1) / depth) ** 2 + ((_X - centre) / (width / 2)) ** 2 < 0.9
    cells[rows][shadow] = _recoloured(cells[rows][shadow], *_SHADOW)
    stamp(cells, sprite, centre - width // 2, foot - height)


def _scatter(cells: Cells, sprite: Cells, on: str, tries: int, seed: int) -> None:
    """Drop a sprite at random, wherever it lands wholly on one colour."""
    chance = Random(seed).random
    for _ in range(tries):
        x, y = int(chance() * cells.shape[1]), int(chance() * len(cells))
        if (cells[y : y + len(sprite) + 1, x : x + sprite.shape[1] + 1] == _INK[on]).all():
            stamp(cells, sprite, x, y)


def _ground() -> Cells:
    cells = np.full((_Y.size, _X.size), _INK["2"])
    blades = np.array([0, 1, 2, 0, 0, 1, 0, 0, 2, 1, 0])[_X.astype(int) % 11]
    ragged = ((_Y.astype(int) + blades).clip(0, SIZE[1] - 1), _X.astype(int))
    sunny = _ovals((60, 70, 36, 14), (180, 60, 26, 17), (130, 128, 46, 14), (250, 140, 52, 18))
    cells[sunny[ragged]] = _INK["3"]
    shady = _ovals((30, 14, 80, 36), (220, 8, 150, 27), (10, 182, 70, 26), (310, 182, 60, 24))
    cells[shady[ragged]] = _INK["1"]
    lane = [
        (122 + 10 * step, 100 + int(bend, 16), 15, 8) for step, bend in enumerate("01234579BDEFFFEDCBAA9")
    ]
    path = _ovals((120, 90, 15, 14), (165, 120, 12, 18), (171, 148, 11, 24), (166, 176, 12, 20), *lane)
    path = path[ragged]
    cells[_grown(path)] = _INK["1"]
    cells[path] = _INK["6"]
    cells[~_grown(_grown(~path))] = _INK["7"]
    cells[path & ~np.roll(path, 1, 0)] = _INK["5"]
    pond = _ovals((38, 112, 44, 20), (62, 128, 36, 17), (10, 126, 34, 16))
    shore = _grown(_grown(_grown(pond)))
    cells[_grown(shore)] = _INK["1"]
    cells[shore] = _INK["8"]
    cells[_grown(pond)] = _INK["5"]
    cells[pond] = _INK["n"]
    cells[_ovals((34, 120, 32, 11), (58, 129, 25, 9))] = _INK["m"]
    cells[pond & _grown(~pond)] = _INK["o"]
    for drop, ink in ((7, "l"), (4, "G"), (2, "I")):  # the far bank and its reflection
        cells[pond & ~np.roll(pond, drop, 0)] = _INK[ink]
    stamp(cells, _outlined(_tiled(art.FURROW, 88, 46), "I"), 205, 51)
    details = [(_recoloured(art.FLOWER, "w", petal), "2", 45) for petal in "wwQ>z"]
    details += [(_recoloured(art.TUFT, "1", new), on, 330) for on, new in ("21", "31", "10")]
    details += [(_cells("3.3 3.3 .3."), "2", 300), (_cells("4.4 .4."), "3", 400)]
    details += [(_cells(".88. 8888 .66."), "7", 700), (_cells("66"), "7", 600), (_cells("ts 55"), "7", 90)]
    details += [(_cells("oooo"), "n", 600), (_cells(".nnnn.. n....nn"), "m", 600), (_cells("ppo"), "n", 400)]
    for seed, (sprite, on, tries) in enumerate(details):
        _scatter(cells, sprite, on, tries, seed)
    return cells


@cache
def _tree(radius: int, ramp: str = "ABCDE4") -> Cells:
    """Rings of leaf clumps, lit from the upper left; `ramp` starts with the outline."""
    crown = np.zeros((round(1.7 * radius) + 18, 2 * radius + 12), np.uint8)
    for share in (1, 0.55, 0.1):
        count = max(1, round(0.8 * radius * share))
        turns = np.arange(count) * np.pi * 2 / count + radius
        for y, x in sorted(zip(share * np.sin(turns), share * np.cos(turns), strict=True), reverse=True):
            shade = int(np.digitize(0.5 * x + y, (-0.35, 0.5)))
            clump = _recoloured(art.CLUMP, "1234", ramp[2 - shade : 6 - shade])
            stamp(crown, clump, round(radius * (1 + x)), round(0.85 * radius * (1 + y)))
    cells = np.pad(np.zeros_like(crown), 1)
    stamp(cells, _outlined(art.TRUNK), radius + 1, len(cells) - len(art.TRUNK) - 2)
    stamp(cells, _outlined(crown, ramp[0]), 0, 0)
    return cells


def _cottage() -> Cells:
    cells = np.zeros((70, 88), np.uint8)
    cells[38:, 5:83] = _INK["x"]
    cells[38:44, 5:83], cells[38:42, 5:83] = _INK["v"], _INK["u"]
    cells[62:, 5:83] = _tiled(art.STONES, 78, 8)
    for left in (5, 31, 54, 80):
        cells[38:62, left : left + 3] = _cells("dcb")
    roof = _tiled(art.ROOF, 88, 30)
    roof[:3] = _tiled(_cells("jjjjji iiiiig ffffff"), 88, 3)
    for y, row in enumerate(roof):
        inset = (29 - y) // 4
        row[inset : inset + 2], row[86 - inset : 88 - inset] = _cells("ji"), _cells("gg")
        cells[8 + y, inset : 88 - inset] = row[inset : 88 - inset]
    cells[38:40, 1:87] = _cells("b k")
    for row in range(22):  # the porch's gable
        for inset, ink in ((0, "k"), (1, "j"), (2, "h"), (4, "f"), (5, "b"), (7, "d" if row % 3 else "c")):
            cells[21 + row, 43 - row + inset : 45 + row - inset] = _INK[ink]
    cells[43, 23:65] = _INK["a"]
    stamp(cells, _outlined(_cells(".pe.o. opeeon eeeeee eeeeee oneenn .neen."), "a"), 40, 33)
    stamp(cells, _outlined(_tiled(art.STONES, 8, 13)), 64, 2)
    stamp(cells, _outlined(_cells("tttttsssss ssssrrrrrr")), 63, 0)
    for sprite, left, top in ((art.WINDOW, 10, 47), (art.WINDOW, 59, 47), (art.DOOR, 36, 52)):
        stamp(cells, sprite, left, top)
    return _outlined(cells)


def _farm() -> Cells:
    cells = _ground()
    for x in range(-2, 340, 26):
        _stand(cells, _tree(13, "AABCDE"), x, 16 + x * 7 % 9)
    for x, foot, radius in ((46, 44, 13), (12, 54, 16), (186, 36, 13), (312, 46, 14), (76, 40, 11)):
        _stand(cells, _tree(radius), x, foot)
    for x, y in ((178, 8), (190, 4), (194, 15), (183, 17), (174, 15)):
        stamp(cells, _outlined(_cells("RQQ QQQ QPP"), "B"), x, y)
    stamp(cells, _tiled(_cells("a e c a . . 0"), 96, 7), 201, 41)
    for x in range(201, 298, 12):
        _stand(cells, _outlined(art.POST, "a"), x, 49)
    for row, crop in enumerate((art.CARROT, art.CABBAGE, art.BERRY, art.PUMPKIN)):
        for x in range(214, 292, 14):
            if (row, x) != (1, 256):
                _stand(cells, _outlined(crop, "F"), x, 61 + 11 * row)
    cells[50:84, 82:164] = _recoloured(cells[50:84, 82:164], *_SHADOW)
    stamp(cells, _cottage(), 75, 10)
    stamp(cells, _outlined(_cells("t" * 16 + " " + "s" * 16), "q"), 111, 81)
    stamp(cells, _outlined(art.CAT), 90, 8)
    for x, y, puff in ((143, 5, ".ww. wwwt .tt."), (148, 0, ".wwww. wwwwww wwwwwt .tttt.")):
        stamp(cells, _cells(puff), x, y)
    stamp(cells, _outlined(_tiled(art.JETTY, 27, 11), "a"), 76, 120)
    for x, y in ((14, 124), (25, 131), (52, 106), (66, 135)):
        stamp(cells, art.LILY, x, y)
    stamp(cells, _cells("z.w.z yzZzy .WyW."), 15, 122)
    _stand(cells, _tree(16, "VVWyzw"), 44, 90)
    for under in "23n":  # fallen petals
        _scatter(cells[72:110, 14:76], _cells("zy"), under, 22, ord(under))
    props = [(art.BARREL, 166, 83), (art.WELL, 184, 76), (art.SCARECROW, 256, 74), (art.FARMER, 146, 107)]
    props += [(art.COW, 272, 143), (art.HEN, 196, 134), (art.HEN[:, ::-1], 98, 100), (art.DUCK, 42, 122)]
    props += [(art.CHICK, x, y) for x, y in ((207, 135), (216, 133), (53, 123), (61, 121))]
    props += [(art.SUNFLOWER, x, y) for x, y in ((303, 68), (312, 76), (302, 86), (312, 96), (73, 80))]
    props += [(art.ROCK, 8, 96), (art.ROCK, 108, 140), (art.TOADSTOOL, 10, 70), (art.TOADSTOOL, 17, 74)]
    for sprite, x, foot in props:
        _stand(cells, _outlined(sprite), x, foot)
    for x, y in ((3, 106), (66, 103), (40, 134), (47, 136)):
        stamp(cells, art.REEDS, x, y)
    for x, foot, radius in ((10, 196, 16), (42, 206, 14), (314, 178, 15), (286, 204, 15)):
        _stand(cells, _tree(radius), x, foot)
    return cells


def _panel(width: int, height: int, paper: str) -> Cells:
    return _outlined(_outlined(_outlined(np.full((height - 6, width - 6), _INK[paper]), "b"), "e"))


@cache
def _picture() -> pygame.Surface:
    cells = _farm()
    for index in range(5):
        heart = art.HEART if index < 4 else _recoloured(art.HEART, "PQRw", "qqrr")
        stamp(cells, _outlined(_outlined(heart), "w"), 4 + 11 * index, 4)
    stamp(cells, _panel(50, 17, "w"), 266, 4)
    stamp(cells, art.SUN, 271, 9)
    stamp(cells, _panel(147, 34, "w"), 70, 143)
    stamp(cells, _panel(38, 36, "o"), 214, 141)
    stamp(cells, art.PORTRAIT, 219, 146)
    stamp(cells, _cells("QQQQQ .QQP. ..P.."), 204, 168)
    lines = [("FRIDAY", 284, 10, "k"), ("HAZEL", 80, 149, "P")]
    lines += [("LOOK  THE CROPS ARE ALL RIPE", 80, 158, "k"), ("COULD YOU HELP FILL A BASKET", 80, 166, "k")]
    for text, left, top, ink in lines:
        stamp(cells, lettering(text) * _INK[ink], left, top)
    for mark, left, top in (("k k k . k", 96, 158), ("k", 192, 162), ("kk. ..k .k. ... .k.", 192, 166)):
        stamp(cells, _cells(mark), left, top)
    return to_surface(art.PALETTE[cells[:, : SIZE[0]]])


def draw(surface: pygame.Surface, time: float) -> None:
    surface.blit(_picture(), (0, 0))
