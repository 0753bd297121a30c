"""The frames that are not settled: the first ones, palette flashes and changes of look.

PALETTEFX_ART names a picture of pixel art to scroll. Without it the farm scene stands in.
"""

import os
from itertools import count, cycle
from statistics import median

import numpy as np
from PIL import Image

import palettefx
from palettefx.chain.presets import preset_names
from tests.benchmarks.report import milliseconds, side_by_side, table, verdict
from tests.support import demo_frame, farm, photograph, random_palette, surface_of

GAME, WINDOW = (320, 180), (1280, 720)
DITHER = {"snap": {"dither": "bayer4"}}
_seeds = count(5000)


def unseen(colors):
    return palettefx.Palette(random_palette(colors, next(_seeds)))


def pixel_art():
    if path := os.environ.get("PALETTEFX_ART"):
        return np.asarray(Image.open(path).convert("RGB"))
    return farm()


def scrolling(pixels, size):
    (width, height), tiled = size, np.tile(pixels, (4, 4, 1))
    return [tiled[step // 2 : step // 2 + height, step : step + width] for step in range(0, 240, 2)]


def scenes(size):
    times = size[0] // GAME[0]
    return {
        "pixel art": scrolling(pixel_art(), size),
        "demo": [demo_frame(frame / 60).repeat(times, 0).repeat(times, 1) for frame in range(120)],
        "photograph": scrolling(photograph("coffee", (2 * size[0], 2 * size[1])), size),
    }


class Game:
    """A window, with a second renderer beside it that is settled, so that the two can take turns."""

    def __init__(self, display, frames):
        self.display, self._frames = display, cycle([surface_of(frame) for frame in frames])
        self._settled = palettefx.Renderer({"effects": [DITHER]}, display.window.ctx)
        self._settled.render(display.surface, display.window.screen())
        self._settled.preload(self._settled.chain)

    def frame(self, change=lambda: None):
        def flip():
            change()
            self.display.flip()
            self.display.window.ctx.finish()

        self.display.surface.blit(next(self._frames), (0, 0))
        return milliseconds(flip)

    def _settled_frame(self):
        self._settled.render(self.display.surface, self.display.window.screen())
        self.display.window.swap()
        self.display.window.ctx.finish()

    def beside_settled(self, frames, palettes=None):
        """The median and the slowest of so many frames, as multiples of a settled one."""

        def change():
            self.display.chain.palette = next(palettes) if palettes else self.display.chain.palette

        times = [(self.frame(change), milliseconds(self._settled_frame)) for _ in range(frames)]
        ours, settled = zip(*times, strict=True)
        return median(ours) / median(settled), max(ours[1:]), median(settled)


def _playing(frames):
    with palettefx.Display(
        GAME, {"palette": unseen(16), "effects": [DITHER]}, WINDOW, vsync=False
    ) as display:
        game, known = Game(display, frames), [unseen(16) for _ in range(40)]
        results = [game.beside_settled(40), game.beside_settled(1500)]
        game.beside_settled(80, cycle(known))
        results.append(game.beside_settled(200, cycle(known)))
        return results + [
            game.beside_settled(100, iter([unseen(size) for _ in range(100)])) for size in (16, 256)
        ]


def _preloaded(frames):
    """Of the presets, the median and the worst first frame beside the preset's own settled one."""
    ratios = {}
    for name in preset_names():
        with palettefx.Display(GAME, None, WINDOW, vsync=False) as display:
            game = Game(display, frames)
            display.flip()
            display.preload(name)
            for _ in range(10):
                game.frame()
            first = game.frame(lambda name=name: setattr(display, "chain", name))
            ratios[name] = first / median(game.frame() for _ in range(40))
    return median(ratios.values()), max(ratios.values()), max(ratios, key=ratios.get)


def _in_turn(frames, palettes):
    pictures = cycle([np.ascontiguousarray(frame) for frame in frames[::3]])
    one, *others = (
        palettefx.Chain.load({"palette": unseen(32), "effects": ["snap"]}) for _ in range(palettes + 1)
    )
    turns = cycle(others)
    for _ in range(400):
        palettefx.apply(next(pictures), one)
    works = {
        "one": lambda: palettefx.apply(next(pictures), one),
        "many": lambda: palettefx.apply(next(pictures), next(turns)),
    }
    times = side_by_side(works, 6 * palettes + 80, 20)
    return times["many"] / times["one"]


def _judged(values, goal):
    return [*(f"{value:.2f}x" for value in values), *verdict(values[0], goal)[1:]]


def moments():
    small = scenes(GAME)
    first, filling, known, sixteen, full = zip(*map(_playing, small.values()), strict=True)
    rows = [["the settled frame of snap with bayer4", *(f"{each[2]:.2f} ms" for each in filling), "", ""]]
    for case, results, goal in [
        ("median of the first 40 frames", first, 1.5),
        ("40 known palettes in turn", known, 2),
        ("an unseen 16-colour palette on every frame", sixteen, 3),
        ("an unseen 256-colour palette on every frame", full, 5),
    ]:
        rows.append([case, *_judged([result[0] for result in results], goal)])
    rows.append(
        ["the slowest frame while the tables fill", *(f"{each[1]:.1f} ms" for each in filling), "", ""]
    )
    usual, worst, names = zip(*map(_preloaded, small.values()), strict=True)
    rows.append(["first frame of a preloaded preset beside its own settled one, median", *_judged(usual, 3)])
    rows.append([f"the same, worst ({', '.join(names)})", *_judged(worst, 3)])
    large = scenes((640, 360))
    for palettes in (8, 40):
        ratios = [_in_turn(frames, palettes) for frames in large.values()]
        rows.append([f"apply, 640x360: {palettes} palettes in turn beside one", *_judged(ratios, 2)])
    sprites = [surface_of(frames[0][100:132, 100:132]) for frames in small.values()]
    for name, look in (("snap", palettefx.Chain.load({"effects": ["snap"]})), ("pico-8", "pico-8")):
        works = {sprite: lambda sprite=sprite, look=look: palettefx.apply(sprite, look) for sprite in sprites}
        times = side_by_side(works, 1000).values()
        rows.append([f"apply, a 32x32 Surface, {name}", *(f"{taken:.2f} ms" for taken in times), "", ""])
    table("Frames that are not settled", ["case", *small, "goal on pixel art", "met"], rows)
