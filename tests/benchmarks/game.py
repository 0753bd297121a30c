"""What each of `Display`'s features adds to a game's frame, and what its changes cost."""

import math
from itertools import count

import numpy as np
import pygame

import palettefx
from palettefx.render.transition import KINDS
from tests.benchmarks.frames import GAME, HD, WINDOW
from tests.benchmarks.report import milliseconds, table
from tests.support import farm, surface_of

CHAIN = {"palette": "endesga-32", "effects": ["snap"]}


def _scroll(display, number):
    display.camera = number * 0.37, number * 0.21


def _hud(display, number):
    display.hud.fill("red", (4, 4, 60, 8))


def _text(display, number):
    height = display.overlay.get_height()
    for top in (10, height - 40):
        display.overlay.fill((255, 255, 255, 200), (20, top, 400, 30))


def _panel(display, number):
    if not number:
        display.overlay.fill((0, 0, 0, 128))


def _transition(kind):
    def halfway(display, number):
        if not number:
            display.flip(time=-1)
            display.transition(kind, 2)

    return halfway


def _look(display, number):
    if not number:
        display.look = "c64"


# Each is what the game does before a frame, and whether its camera is smooth.
CASES = {
    "nothing more": ([], False),
    "a HUD": ([_hud], False),
    "a smooth camera": ([_scroll], True),
    "a smooth camera and a HUD": ([_scroll, _hud], True),
    "two lines of text on the overlay": ([_text], False),
    "an overlay that covers the window": ([_panel], False),
    "the look c64": ([_look], False),
    **{f"halfway through a transition: {kind}": ([_transition(kind)], False) for kind in KINDS},
}


def _open(window, is_smooth):
    display = palettefx.Display(GAME, CHAIN, window, vsync=False, smooth_camera=is_smooth)
    display.surface.blit(surface_of(np.tile(farm()[..., :3], (3, 3, 1))), (0, 0))
    return display


def _finished(display):
    display.flip(time=0)
    display.window.ctx.finish()


def _frame_time(window, works, is_smooth):
    with _open(window, is_smooth) as display:
        numbers = count()

        def frame():
            number = next(numbers)
            for work in works:
                work(display, number)
            _finished(display)

        frame()
        display.preload(display.look, CHAIN)
        return np.median([milliseconds(frame) for _ in range(60)])


def _changes():
    with _open(WINDOW, True) as display:
        _finished(display)
        looks = [*palettefx.Chain.presets(), *palettefx.Palette.names()]

        def change_to(look):
            display.look = look
            _finished(display)

        preloading = milliseconds(lambda: display.preload(*looks))
        times = [milliseconds(lambda look=look: change_to(look)) for look in looks]
        change_to(None)
        starting = milliseconds(lambda: (display.transition(), _finished(display)))
    return [
        [f"`preload` of all {len(looks)} presets and palettes", f"{preloading:.0f}"],
        ["then the first frame of a look: median, slowest", f"{np.median(times):.1f}, {max(times):.1f}"],
        ["the first frame of a transition", f"{starting:.1f}"],
    ]


def game():
    """pygame has one window, so the cases take turns, three times over."""
    best = dict.fromkeys([(name, window) for name in CASES for window in (WINDOW, HD)], math.inf)
    for _ in range(3):
        for name, window in best:
            best[name, window] = min(best[name, window], _frame_time(window, *CASES[name]))
    rows = [[name, *(f"{best[name, window]:.1f}" for window in (WINDOW, HD))] for name in CASES]
    table("A game's frame, in ms", ["320x180 through `snap`, with", "in 1280x720", "in 1920x1080"], rows)
    table("A game's changes", ["Change", "ms"], _changes())
    pygame.quit()
