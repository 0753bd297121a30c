"""`light` beside `snap`, with lights that are given new places from Python on every frame."""

import math
from functools import partial
from itertools import count

import numpy as np

import palettefx
from tests.benchmarks.frames import GAME, WINDOW, settle
from tests.benchmarks.report import milliseconds, side_by_side, table, verdict
from tests.support import effect, farm, random_palette, sky, surface_of

PALETTE = "endesga-32"
COLORS = "ffd080", "60a0ff", "ff9040", "ffffff"


def moving(number, size, frame):
    """Each is a quarter of the picture's height in radius, so 16 of them overlap."""
    width, height = size
    return [
        [
            width * (0.5 + 0.5 * math.sin(2.4 * index + frame / 50)),
            height * (0.5 + 0.5 * math.sin(5.1 * index + frame / 70)),
            height / 4,
            COLORS[index % 4],
        ]
        for index in range(number)
    ]


def _cases(size, draw, pipeline):
    def case(name, settings=None, number=0):
        chain = palettefx.Chain.load({"palette": PALETTE, "effects": [{name: settings}]})
        places, frames = [moving(number, size, frame) for frame in range(64)], count()

        def frame():
            if number:
                chain[name]["points"] = places[next(frames) % 64]
            draw(chain)
            pipeline.ctx.finish()

        settle(frame, pipeline)
        return frame

    painted = surface_of(sky((0, 0, 0), (255, 208, 128), 1, size))
    cases = [
        case("snap"),
        case("light", number=16),
        case("light", number=64),
        case("light", {"map": painted}),
    ]
    return list(side_by_side(dict(enumerate(cases)), 200, 4).values())


def _flip(display, chain):
    display.chain = chain
    display.flip()


def _render(renderer, surface, target, chain):
    renderer.chain = chain
    renderer.render(surface, target)


def _times(size, window):
    """Through a `Renderer` if there is no window."""
    with palettefx.Display(size, None, window or size, vsync=False) as display:
        art = np.tile(effect(farm(), "snap", palette=PALETTE), (4, 4, 1))[: size[1], : size[0]]
        display.surface.blit(surface_of(art), (0, 0))
        if window:
            return _cases(size, partial(_flip, display), display._presenter.pipeline)
        with palettefx.Renderer({}, ctx := display.window.ctx) as renderer:
            draw = partial(_render, renderer, display.surface, ctx.simple_framebuffer(size))
            return _cases(size, draw, renderer._pipeline)


def lights():
    rows = []
    for size, window in ((GAME, WINDOW), ((640, 360), WINDOW), (GAME, None), (WINDOW, None)):
        snap, *lit = _times(size, window)
        case = "{}x{}".format(*size) + (" in {}x{}".format(*window) if window else ", Renderer at 1:1")
        rows.append([case, *(f"{time:.2f}" for time in (snap, *lit)), *verdict(lit[0] / snap, 3)])
    headings = ["snap, ms", "16 lights, ms", "64 lights, ms", "a map, ms", "16 beside snap", "goal", "met"]
    table("light beside snap", ["case", *headings], rows)
    make = palettefx.providers.PROVIDERS["lighting"].make
    rows = [
        [colors, f"{milliseconds(partial(make, palettefx.Palette(random_palette(colors)))):.0f}"]
        for colors in (16, 32, 64, 256, 1024)
    ]
    table("Preparing a new palette for light", ["colours", "ms"], rows)
