"""The demo's traveller, lantern in hand, and the fox that follows."""

from __future__ import annotations

from functools import cache

import numpy as np
import pygame

from ._art import Cells, glow, parse, rgb, stamp, wave
from ._daylight import Daylight, Sheet
from ._near_shore import PATH_Y

_INKS = {
    "k": "201830 1c1430 0a0c20",
    "h": "384878 302c5c 1c2048",
    "H": "5870b0 5c508c 384478",
    "y": "f8d060 ffc860 c89850",
    "s": "ffd0a8 ffc898 d09878",
    "S": "d89070 cc7c68 8c5858",
    "r": "982840 7c2044 481838",
    "R": "e04848 d03c48 882c40",
    "o": "ff8858 ff8850 c05c44",
    "b": "603c30 4c2838 2c1c30",
    "B": "a87040 98543c 583838",
    "w": "fff8e8 ffe8c8 a8a8c0",
    "f": "e88030 e87430 b0643c",
    "*": "fff0b0 ffe890 ffe890",
}
_LEGEND = "".join(_INKS)
_BODY = """
    .......kkk..............
    .....kkhHHk.............
    ....khkhhHHk............
    .....k.khhHHk...........
    .......khhhHHk..........
    ......kByyyyyk..........
    ...kkkhhhhhHHHkkkk......
    ..khhhhhhhHHHHHHHHk.....
    ...kkkbbbSSSSSkkkk......
    ......bbbSssksk.........
    ......bbSsssksS.........
    ...kkk.bbSssssk.........
    ..kwwwkkkkSssk..........
    .kwSwwkyyyyyyk..........
    .kkkkkkrByyyok..........
    kbBBBBkrRRRRRok.........
    kbBBBBkrRrRRRRokkkk.....
    kbbybbkrRrrRRRRRossk....
    kbBBBBkrRRkrrrrrrSsk....
    kbBBBBkrRRRkkkkkkkk.....
    .kbbbkrrRRRRok..........
    ..kkkkbbbbbybk..........
"""
_HEMS = (
    "....krrRRRRRok ...krrrRRrRRRok ..krrrRRrrRRRok ..kkkkkkkkkkkk",
    "....krrRRRRRok ..kkrrRRRrRRRok .krrrrRRrrRRRok ..kk.kkkkkkkkk",
)
_SCARVES = (
    "yy....... .yyy..yyy ...yyyB..",
    "...yyy... yyyy.Byyy y........",
    ".....yyy. ...yyB..y yyyy.....",
    "......... y...yyyyy .yyyB....",
)
_LANTERN = "..k.. .k.k. .kkk. ky*yk k***k k***k ky*yk .kkk."
_BOOTS = {
    "flat": "bBB.. bBB.. bBBBB kkkkk",
    "heel": "bBB.B bBBBB .bBkk .kk..",
    "toe": ".bBB. bBB.. kbBB. .kkk.",
}
# One leg's knee x, ankle x, lift and boot in each pose. A planted foot moves back 3 pixels a pose, as
# the ground does, so it never slides. The other leg is half a cycle behind.
_STRIDE = (
    (3, 6, 0, "heel"),
    (3, 3, 0, "flat"),
    (1, 0, 0, "flat"),
    (-1, -3, 0, "flat"),
    (-3, -6, 0, "toe"),
    (-2, -5, 2, "toe"),
    (2, -1, 3, "toe"),
    (4, 4, 2, "flat"),
)
_BOB = (1, 2, 1, 0)
_LANTERN_SWING = (0, 0, 1, 1, 1, 1, 0, 0)
_FOX = """
    ...............k...k...
    ..............kbk.kbk..
    .kk...........kffkffk..
    kwwkk.........kfffffk..
    kwwffkk.......kfffkffkk
    .kwffffkkkkkkkkffffffwk
    .kffffbffffffffwwwwwkk.
    ..kkfbkffffffffwwkkk...
    ....kkkfffffffwwk......
    ......kbffkkkbfk.......
"""
_FOX_LEGS = (
    ".......bfb...bf....... ......bb.k...k.b...... .....k....k.k...k.....",
    ".......bf....bf....... .......bk....kb....... .......k......k.......",
    ".......bfb...bf....... ......kk.b...b.k...... .....k....k.k...k.....",
    ".......bf....bf....... .......kb....bk....... ........k....k........",
)
_POSES_PER_SECOND = 10
_FRAME_WIDTH, _FRAME_HEIGHT = 64, 38
_LEFT, _TOP = 88, PATH_Y + 2 - _FRAME_HEIGHT
_BODY_X, _HIP_X, _HIP_Y = 34, 43, 25


def _lantern_corner(pose: int) -> tuple[int, int]:
    return _BODY_X + 16 + _LANTERN_SWING[pose], 19 + _BOB[pose % 4]


def _leg(cells: Cells, pose: int, bob: int, *, near: bool) -> None:
    knee, ankle, lift, boot = _STRIDE[pose % len(_STRIDE)]
    rows = (_HIP_Y + bob - 2, _HIP_Y + 5 - lift // 2, _FRAME_HEIGHT - 4 - lift)
    cloth = parse("khH" if near else "kkh", _LEGEND)
    for row in range(rows[0], rows[2]):
        stamp(cells, cloth, _HIP_X - 1 + round(float(np.interp(row, rows, (0, knee, ankle)))), row)
    leather = _BOOTS[boot] if near else _BOOTS[boot].replace("b", "k").replace("B", "b")
    stamp(cells, parse(leather, _LEGEND), _HIP_X - 1 + ankle, rows[2])


@cache
def _poses() -> list[Sheet]:
    body, lantern, fox = (parse(art, _LEGEND) for art in (_BODY, _LANTERN, _FOX))
    sheets = []
    for pose in range(len(_STRIDE)):
        cells = np.zeros((_FRAME_HEIGHT, _FRAME_WIDTH), np.uint8)
        bob = _BOB[pose % 4]
        _leg(cells, pose + 4, bob, near=False)
        _leg(cells, pose, bob, near=True)
        stamp(cells, parse(_HEMS[pose // 2 % 2], _LEGEND), _BODY_X, bob + 22)
        stamp(cells, parse(_SCARVES[pose % 4], _LEGEND), _BODY_X - 6, bob + 10)
        stamp(cells, lantern, *_lantern_corner(pose))
        stamp(cells, body, _BODY_X, bob)
        stamp(cells, parse(_FOX_LEGS[pose % 4], _LEGEND), 2, _FRAME_HEIGHT - 3)
        stamp(cells, fox, 2, _FRAME_HEIGHT - 13 + (pose % 2 == 0))
        sheets.append(Sheet(cells, _INKS))
    return sheets


def draw_walker(surface: pygame.Surface, light: Daylight, time: float) -> None:
    pose = int(time * _POSES_PER_SECOND + 1e-6) % len(_STRIDE)
    corner_x, corner_y = _lantern_corner(pose)
    flame = (_LEFT + corner_x + 2, _TOP + corner_y + 4)
    strength = light.lamps * (0.92 + 0.05 * wave(time, 0.6) + 0.03 * wave(time, 0.25))
    glow(surface, (flame[0] - 4, PATH_Y + 2), (54, 17), rgb("f08010")[0] * strength, reveal=3)
    glow(surface, flame, (38, 34), rgb("884808")[0] * strength)
    surface.blit(_poses()[pose].lit(light), (_LEFT, _TOP))
    glow(surface, flame, (24, 26), rgb("a06010")[0] * strength, reveal=1)
    glow(surface, flame, (8, 8), rgb("805018")[0] * strength)
