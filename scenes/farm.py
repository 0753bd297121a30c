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
_SHADOW = ("1234678GHImno", "0001556FGGlll")


@cache
def _cells(text: str) -> Cells:
    return parse(text, art.LEGEND)


def _recoloured(cells: Cells, old: str, new: str) -> Cells:
    table = np.arange(256, dtype=np.uint8)
    table[_cells(old)] = _cells(new)
    return table[cells]


def _tiled(text: str, width: int, height: int) -> Cells:
    tile = _cells(text)
    return np.tile(tile, (height // len(tile) + 1, width // tile.shape[1] + 1))[:height, :width]


def _grown(mask: Mask) -> Mask:
    return mask | np.roll(mask, 1, 0) | np.roll(mask, -1, 0) | np.roll(mask, 1, 1) | np.roll(mask, -1, 1)


def _outlined(cells: Cells, ink: str = "k") -> Cells:
    padded = np.zeros((len(cells) + 2, cells.shape[1] + 2), np.uint8)
    padded[1:-1, 1:-1] = cells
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
        x, y = int(chance() * SIZE[0]), int(chance() * SIZE[1])
        if (cells[y : y + len(sprite) + 1, x : x + sprite.shape[1] + 1] == _INK[on]).all():
            stamp(cells, sprite, x, y)


def _ground() -> Cells:
    cells = np.full((_Y.size, _X.size), _INK["2"])
    blades = np.array([0, 1, 2, 0, 0, 1, 0, 0, 2, 1, 0])[_X.astype(int) % 11]
    ragged = ((_Y.astype(int) + blades).clip(0, SIZE[1] - 1), _X.astype(int))
    sunny = _ovals((60, 70, 36, 14), (180, 60, 26, 17), (130, 128, 46, 14), (250, 140, 52, 18))
    cells[sunny[ragged]] = _INK["3"]
    cells[_ovals((30, 14, 80, 36), (220, 8, 150, 27), (10, 182, 70, 26), (310, 182, 60, 24))[ragged]] = 3
    lane = [
        (x, round(112 + 5 * np.sin((x - 200) / 30) - max(0, 170 - x) / 9), 14, 8) for x in range(122, 335, 9)
    ]
    path = _ovals((120, 90, 15, 14), (165, 124, 11, 16), (171, 148, 11, 20), (166, 176, 12, 20), *lane)[
        ragged
    ]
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
    stamp(
        cells,
        _outlined(
            _tiled("HHHHHHHHH " * 6 + "HHHGGHHHH GGGGGGGGG GGFFFGGGG GGGGGGGGG IIIIHIIII", 88, 46), "I"
        ),
        205,
        51,
    )
    details = [(art.TUFT, "2", 170), (_cells("3.3 3.3 .3."), "2", 130), (_cells("4.4 .4."), "3", 110)]
    details += [(_recoloured(art.TUFT, "1", new), on, 150) for on, new in ("32", "10")]
    details += [(_cells(".88. 8888 .66."), "7", 260), (_cells("66"), "7", 300), (_cells("ts 55"), "7", 60)]
    details += [(_cells("oooo"), "n", 130), (_cells(".nnnn.. n....nn"), "m", 220), (_cells("pp"), "n", 60)]
    details += [(_recoloured(art.FLOWER, "w", petal), "2", 24) for petal in "wwQ>z"]
    for seed, (sprite, on, tries) in enumerate(details):
        _scatter(cells, sprite, on, tries, seed)
    return cells


@cache
def _crown(radius: int, ramp: str) -> Cells:
    """A ball of leaf clumps, lit from the upper left; `ramp` starts with the outline."""
    cells = np.zeros((2 * radius + 8, 2 * radius + 10), np.uint8)
    clump = _cells(
        "...3333... .33333333. 3333333333 3333333333 3333333333 2333333332 2323332322 .2232232.. ..2.22.2.."
    )
    chance = Random(radius).random
    for share in (1, 0.7, 0.38, 0):
        count = max(1, round(radius * share))
        for turn in sorted(np.arange(count) * np.pi * 2 / count + share, key=lambda turn: -np.sin(turn)):
            x, y = share * np.cos(turn), share * np.sin(turn)
            light = int(np.digitize(0.5 * x + y + 0.2 * chance(), (-0.35, 0.3, 0.85)))
            inks = ramp[3 - light : 5 - light] if light < 3 else ramp[1] * 2
            stamp(
                cells, _recoloured(clump, "23", inks), round(radius * (1 + x)), round(radius * 0.85 * (1 + y))
            )
    return _outlined(cells[cells.any(axis=1)], ramp[0])


@cache
def _tree(radius: int, ramp: str = "ABCDE") -> Cells:
    crown = _crown(radius, ramp)
    cells = np.vstack([crown, np.zeros_like(crown[:9])])
    trunk = _outlined(
        _cells("..aaaaaa " * 5 + "..baaaba ..cbbaba ..cdbbba ..cdbcba ..cbccba .cdbcbbba cbb.bb.baa")
    )
    stamp(cells, trunk, radius, len(cells) - len(trunk))
    stamp(cells, crown, 0, 0)
    return cells


def _cottage() -> Cells:
    cells = np.zeros((70, 88), np.uint8)
    cells[38:, 5:83] = _tiled("xxxxxxxxxxxxx " * 4 + "xxvvxxxxxxxxx xxxxxxxxxxxxx xxxxxxxxvvvxx", 78, 32)
    cells[38:44, 5:83], cells[38:42, 5:83] = _INK["v"], _INK["u"]
    cells[62:, 5:83] = _tiled("qqqqqqqq tttssrst ssssrrss rrrrrrrr srtttsss rrsssssr qqrrrrrq", 78, 8)
    for left in (5, 31, 54, 80):
        cells[38:62, left : left + 3] = _cells("dcb")
    roof = _tiled(
        "ggfggg ijihhg iihhhg iihhhg hhhhgf fggggf gggggf hhgiji hhgiih hhgiih hgfhhh ggfggg", 88, 30
    )
    roof[:3] = _tiled("jjjjji iiiiig ffffff", 88, 3)
    for y, row in enumerate(roof):
        inset = (29 - y) // 4
        row[inset : inset + 2], row[86 - inset : 88 - inset] = _cells("ji"), _cells("gg")
        cells[8 + y, inset : 88 - inset] = row[inset : 88 - inset]
    cells[38:40, 1:87] = _cells("b k")
    for row in range(22):  # the porch's gable
        half = row + 1
        cells[21 + row, 44 - half : 44 + half] = _INK["k"]
        for inset, ink in ((1, "j"), (2, "h"), (4, "f"), (5, "b"), (7, "d" if row % 3 else "c")):
            cells[21 + row, 44 - half + inset : 44 + half - inset] = _INK[ink]
    cells[43, 23:65] = _INK["a"]
    stamp(cells, _outlined(_cells(".pe.o. opeeon eeeeee eeeeee oneenn .neen."), "a"), 40, 33)
    stamp(cells, _outlined(_tiled("ttsrtssr sssrssrr rrrrrrqq srttsrsr srsssrrq rrrrrqqq", 8, 13)), 64, 2)
    stamp(cells, _outlined(_cells("tttttsssss ssssrrrrrr")), 63, 0)
    for sprite, left, top in ((art.WINDOW, 10, 47), (art.WINDOW, 59, 47), (art.DOOR, 36, 52)):
        stamp(cells, sprite, left, top)
    return _outlined(cells)


def _fence(cells: Cells, left: int, right: int, foot: int) -> None:
    stamp(cells, _tiled("a e c a . a d a 0", right - left, 9), left, foot - 9)
    for x in range(left, right + 1, 12):
        _stand(cells, _outlined(np.vstack([art.POST[:4], art.POST[2:]]), "a"), x, foot + 1)


def _farm() -> Cells:
    cells = _ground()
    for x in range(-2, 340, 26):
        _stand(cells, _tree(13, "AABCD"), x, 16 + x * 7 % 9)
    for x, foot, radius in ((46, 44, 13), (12, 54, 16), (186, 36, 13), (312, 46, 14), (76, 40, 11)):
        _stand(cells, _tree(radius), x, foot)
    for x, y in ((178, 8), (190, 4), (194, 15), (183, 17), (174, 15)):
        stamp(cells, _outlined(art.APPLE, "B"), x, y)
    _fence(cells, 201, 297, 48)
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
    stamp(cells, _outlined(np.vstack([_tiled("eddb", 27, 9), _tiled("bbba", 27, 2)]), "a"), 76, 119)
    cells[132:134, 77:96] = _recoloured(cells[132:134, 77:96], *_SHADOW)
    for x, y in ((14, 124), (25, 131), (62, 108), (66, 135)):
        stamp(cells, art.LILY, x, y)
    stamp(cells, _cells("z.w.z yzZzy .WyW."), 15, 122)
    _stand(cells, _tree(16, "VWyzw"), 44, 90)
    _scatter(cells[70:112, :80], _cells("zy"), "n", 300, 1)
    props = [(art.BARREL, 166, 83), (art.WELL, 184, 76), (art.SCARECROW, 256, 74), (art.FARMER, 140, 110)]
    props += [(art.COW, 262, 146), (art.HEN, 196, 134), (art.HEN[:, ::-1], 98, 100), (art.DUCK, 42, 122)]
    props += [(art.CHICK, x, y) for x, y in ((207, 135), (216, 133), (53, 123), (61, 121))]
    props += [(art.SUNFLOWER, x, y) for x, y in ((303, 68), (312, 76), (302, 86), (312, 96), (73, 80))]
    props += [(art.ROCK, 8, 96), (art.ROCK, 108, 140), (art.TOADSTOOL, 10, 70), (art.TOADSTOOL, 17, 74)]
    for sprite, x, foot in props:
        _stand(cells, _outlined(sprite), x, foot)
    for x, y in ((2, 104), (72, 100), (34, 136), (42, 138)):
        stamp(cells, art.REEDS, x, y)
    for x, foot, radius in ((10, 196, 16), (42, 206, 14), (314, 178, 15), (286, 204, 15)):
        _stand(cells, _tree(radius), x, foot)
    return cells


def _panel(width: int, height: int, paper: str) -> Cells:
    cells = np.full((height - 6, width - 6), _INK[paper])
    return _outlined(_outlined(_outlined(cells, "b"), "e"))


@cache
def _picture() -> pygame.Surface:
    cells = _farm()
    for index in range(5):
        heart = art.HEART if index < 4 else _recoloured(art.HEART, "PQRw", "qqrr")
        stamp(cells, _outlined(_outlined(heart), "w"), 4 + 11 * index, 4)
    stamp(cells, _panel(50, 17, "w"), 266, 4)
    stamp(cells, art.SUN, 271, 9)
    stamp(cells, _panel(176, 34, "w"), 72, 143)
    stamp(cells, _panel(38, 36, "p"), 214, 141)
    stamp(cells, art.PORTRAIT, 219, 146)
    stamp(cells, _cells("QQQQQ .QQP. ..P.."), 204, 168)
    lines = [("AUTUMN", 284, 10, "k"), ("HAZEL", 80, 149, "P")]
    lines += [("THE PUMPKINS ARE RIPE AT LAST", 80, 158, "k"), ("WILL YOU HELP ME PICK THEM", 80, 166, "k")]
    for text, left, top, ink in lines:
        stamp(cells, lettering(text) * _INK[ink], left, top)
    return to_surface(art.PALETTE[cells[:, : SIZE[0]]])


def draw(surface: pygame.Surface, time: float) -> None:
    surface.blit(_picture(), (0, 0))
