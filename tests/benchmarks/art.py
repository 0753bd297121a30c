"""What `fit` and `keep_flat` do for pixel art, and what they cost.

The art is every PNG beside the one that PALETTEFX_ART names, or else the farm scene.
"""

import os
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

import palettefx
from tests import oracle
from tests.benchmarks.commands import run
from tests.benchmarks.frames import DITHER, GAME, HD, WINDOW, flipper, open_display, settle
from tests.benchmarks.quality import SETS, score
from tests.benchmarks.report import side_by_side, table, verdict
from tests.support import effect, farm, photograph, put, sky, surface_of

LARGE = ("endesga-32", "dawnbringer-32", "resurrect-64")
SMALL = ("gameboy", "cga-1-high", "pico-8", "sweetie-16", "c64")
KEPT = {"snap": {"dither": "bayer4", "keep_flat": True}}
HEADINGS = ["case", "result", "goal", "met"]


def artworks():
    if art := os.environ.get("PALETTEFX_ART"):
        return [
            np.asarray(Image.open(path).convert("RGBA")) for path in sorted(Path(art).parent.glob("*.png"))
        ]
    return [farm()]


def mean_scores(draw, palettes):
    scores = [oracle.drawing_kept(art, draw(art, palette)) for art in artworks() for palette in palettes]
    return {name: np.mean([each[name] for each in scores]) for name in scores[0]}


def _quality_rows(title, palettes, goals):
    fitted = mean_scores(
        lambda art, palette: palettefx.apply(art, palettefx.fit(art, palette).chain), palettes
    )
    snapped = mean_scores(lambda art, palette: effect(art, "snap", palette=palette), palettes)
    for name, goal in goals.items():
        judged = verdict(fitted[name] / snapped[name], goal) if goal else verdict(fitted[name], 0.5, unit="%")
        yield [f"{title}: {name}", f"{fitted[name]:.2f}", f"{snapped[name]:.2f}", *judged]


def _many_colors():
    """The farm under five lights, which has over 300 colours."""
    lights = np.array([[1, 1, 1], [1, 0.8, 0.7], [0.5, 0.6, 0.9], [0.8, 0.9, 0.7], [0.7, 0.7, 0.7]])
    return np.vstack([(farm() * light).astype(np.uint8) for light in lights])


def _command_seconds(folder):
    art, random = _many_colors(), np.random.default_rng(0)
    put(folder / "art.png", art)
    put(folder / "photo.png", photograph(size=HD))
    for number, (y, x) in enumerate(random.integers(0, (len(art) - 32, 288), (1000, 2))):
        put(folder / f"sprites/{number}.png", art[y : y + 32, x : x + 32])

    def command(name, source, output, *more):
        options = "-o", folder / output, "--palette", "resurrect-64", "--force", *more
        return run(sys.executable, "-m", "palettefx", name, folder / source, *options)

    works = {
        ("fit, a picture of 340 colours", 0.5): command("fit", "art.png", "look.yaml"),
        ("fit, 1,000 sprites", 5): command("fit", "sprites", "look.yaml"),
        ("convert --fit, 1,000 sprites", 5): command("convert", "sprites", "out", "--fit"),
        ("fit, a 1920x1080 photograph", 5): command("fit", "photo.png", "look.yaml"),
    }
    return {case: taken / 1000 for case, taken in side_by_side(works).items()}


def _frame_ratio(size, window, picture, effects, beside):
    with open_display(size, window) as display:
        display.surface.blit(surface_of(np.tile(picture, (6, 6, 1))), (0, 0))
        frames = [flipper(display, each, settled=False) for each in (effects, beside)]
        for frame in frames:
            frame.chain.palette = "resurrect-64"
            settle(frame, display._presenter.pipeline)
        ours, other = side_by_side(dict(enumerate(frames)), rounds=200).values()
    return ours / other


def fitting():
    rows = [
        *_quality_rows(
            "32 to 64 colours", LARGE, {"lost": 0.33, "harsh": 0.25, "flipped": None, "error": 1.1}
        ),
        *_quality_rows("4 to 16 colours", SMALL, {"lost": 1, "harsh": 1, "flipped": 1}),
    ]
    with tempfile.TemporaryDirectory() as folder:
        seconds = _command_seconds(Path(folder))
    rows += [[case, "", "", *verdict(taken, goal, unit=" s")] for (case, goal), taken in seconds.items()]
    pairs = palettefx.fit(farm(), "resurrect-64").chain["swap"]["pairs"]
    ratio = _frame_ratio(HD, HD, farm(), [{"swap": {"pairs": pairs}}], ["swap"])
    rows.append(["a 1920x1080 frame, beside a plain swap", "", "", *verdict(ratio, 1.1)])
    table("Fitted palettes", ["case", "fit", "snap", *HEADINGS[1:]], rows)


def _error_ratio(pictures):
    errors = [
        [
            score(picture, palettefx.apply(picture, {"palette": palette, "effects": [each]}))[0]
            for each in (KEPT, DITHER)
        ]
        for picture in pictures
        for palette in LARGE
    ]
    return np.divide(*np.mean(errors, 0))


def flats():
    broken = mean_scores(lambda art, palette: effect(art, "snap", KEPT["snap"], palette=palette), LARGE)[
        "broken"
    ]
    photographs = [photograph(name, (320, 0)) for names in SETS.values() for name in names]
    skies = [
        sky((100, 150, 220), (130, 170, 235)),
        sky((100,) * 3, (126,) * 3),
        sky((60, 40, 120), (120, 70, 130), 0.8),
    ]
    rows = [
        ["flat pairs broken on pixel art", *verdict(broken, 2, unit="%")],
        ["error on six photographs", *verdict(_error_ratio(photographs), 1.1)],
        ["error on three slow skies", *verdict(_error_ratio(skies), 1.1)],
    ]
    for size, window in ((GAME, WINDOW), ((640, 360), WINDOW), (HD, HD)):
        ratio = _frame_ratio(size, window, farm(), [KEPT], [DITHER])
        rows.append(["a frame of {}x{} in {}x{}".format(*size, *window), *verdict(ratio, 1.25)])
    table("keep_flat, beside the plain dither", HEADINGS, rows)
