"""Squads in key colours: the swap effect gives them team colours and cleans stray pixels."""

from __future__ import annotations

from functools import cache

import numpy as np
import pygame

from ._art import Cells, parse, rgb, stamp, to_surface
from ._font import lettering
from ._squad import ARCHER, BANNER, KNIGHT, MAGE, TORCHES

SIZE = (320, 180)

_SHARED = {
    "k": "#0c0a18",
    "w": "#f4f4ec",
    "m": "#a4b0c4",
    "M": "#687490",
    "s": "#f8c8a0",
    "S": "#cc8868",
    "b": "#7c4830",
    "y": "#f8b830",
    "-": "#282840",
    "=": "#404060",
}
# Caption, key ramp and team ramp.
_SQUADS = (
    ("MAGENTA KEY", ("#800080", "#d000d0", "#ff70ff"), ("#801c30", "#d03838", "#ff8060")),
    ("CYAN KEY", ("#008080", "#00c0c0", "#40ffff"), ("#203890", "#3870e0", "#78c0ff")),
    ("STRAY PIXELS", ("#007000", "#00b800", "#60ff40"), ("#502888", "#8c50d0", "#c898f8")),
)
_CLEAN = [*_SHARED.values(), *(key for _, keys, _ in _SQUADS for key in keys)]
_SWAPPED = [*_SHARED.values(), *(colour for _, _, team in _SQUADS for colour in team)]
CHAIN = {"effects": [{"swap": {"from": _CLEAN, "to": _SWAPPED}}]}

# Visibly wrong, yet each still nearest to the colour that it spoils, so the swap repairs it.
_STRAYS = {
    "k": "300408 001c10",
    "w": "fff8b0 ffd8f4",
    "m": "c0a0e0 98b8a8",
    "s": "ffb0b0 e8d8a0",
    "b": "982820 685820",
    "y": "ff9c10 d8d010",
    "1": "486400 105424",
    "2": "80a800 20a050",
    "3": "b8f820 60e878",
}
_STRAY_SHARE = 0.4
_PALETTE = rgb(" ".join(["#000000", *_CLEAN, *_STRAYS.values()]))
_LEGEND = "".join(_SHARED) + "123"
_INK = {key: index + 1 for index, key in enumerate(_LEGEND)}

_ZOOM = 2
_WIDTH, _HEIGHT = SIZE[0] // _ZOOM, SIZE[1] // _ZOOM
_FLOOR = 62
_WAIST = 17
_BRICKS = ((4, 20), (8, 24), (40, 33), (58, 17), (62, 34), (96, 16), (93, 35), (146, 22), (150, 26))
_POSES, _POSES_PER_SECOND = 6, 6


def _in_key_colours(art: str, squad: int) -> Cells:
    drawn = parse(art, _LEGEND)
    cells = np.where(drawn >= _INK["1"], drawn + 3 * squad, drawn).astype(np.uint8)
    if squad == len(_SQUADS) - 1:
        chance = np.random.default_rng(1).random(cells.shape)
        for index, key in enumerate(_STRAYS):
            spoilt = (drawn == _INK[key]) & (chance < _STRAY_SHARE)
            cells[spoilt] = 1 + len(_CLEAN) + 2 * index + (chance[spoilt] < _STRAY_SHARE / 2)
    return cells


def _caption(cells: Cells, text: str, centre: int, top: int, ink: str) -> None:
    letters = lettering(text) * np.uint8(_INK[ink])
    stamp(cells, letters, centre - letters.shape[1] // 2, top)


def _hall() -> Cells:
    cells = np.full((_HEIGHT, _WIDTH), _INK["-"], np.uint8)
    for left, top in _BRICKS:
        cells[top : top + 3, left : left + 7] = _INK["="]
    cells[_FLOOR - 3 : _FLOOR + 7] = _INK["="]
    cells[_FLOOR + 2] = _INK["M"]
    cells[_FLOOR + 3 : _FLOOR + 7, 8::16] = _INK["-"]
    cells[:12] = cells[_FLOOR + 7 :] = _INK["k"]
    _caption(cells, "SWAP TURNS KEYS INTO TEAM COLOURS", _WIDTH // 2, 4, "w")
    return cells


@cache
def _frame(pose: int) -> pygame.Surface:
    cells = _hall()
    for squad, (caption, _, _) in enumerate(_SQUADS):
        centre = 27 + 53 * squad
        stamp(cells, _in_key_colours(BANNER, squad), centre - 8, 15)
        for place, art in enumerate((ARCHER, KNIGHT, MAGE)):
            figure = _in_key_colours(art, squad)
            left, top = centre - 25 + 17 * place, _FLOOR - len(figure)
            breath = (pose + 2 * place + squad) % _POSES < _POSES // 2
            stamp(cells, figure[_WAIST:], left, top + _WAIST)
            stamp(cells, figure[:_WAIST], left, top + breath)
        _caption(cells, caption, centre, 73, "m")
        stamp(cells, _in_key_colours(" ".join(["1" * 8 + "2" * 8 + "3" * 8] * 4), squad), centre - 12, 82)
    for index, left in enumerate((51, 104)):
        stamp(cells, parse(TORCHES[(pose + index) % len(TORCHES)], _LEGEND), left, 22)
    return pygame.transform.scale(to_surface(_PALETTE[cells]), SIZE)


def draw(surface: pygame.Surface, time: float) -> None:
    surface.blit(_frame(int(time * _POSES_PER_SECOND) % _POSES), (0, 0))
