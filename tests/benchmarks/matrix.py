"""Every effect, metric and preset through every interface, as a multiple of a plain copy.

The full product of the choices would take hours, so each is varied in turn from one ordinary case.
"""

import contextlib
import io
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

import palettefx
from palettefx.chain.effect_files import effect_names
from palettefx.chain.presets import preset_names
from palettefx.cli import main
from palettefx.render.frame import Request
from palettefx.studio import with_pipeline
from tests.benchmarks.frames import settle
from tests.benchmarks.report import milliseconds, side_by_side, table
from tests.support import demo_frame, noise, photograph, random_palette, resident_megabytes, surface_of

SIZES = [(160, 144), (320, 180), (1920, 1080), (3840, 2160)]
INTERFACES = ["Display", "Renderer", "apply", "convert"]


def picture(kind, size):
    if kind == "pixel art":
        return np.asarray(
            Image.fromarray(palettefx.apply(demo_frame(), "default")).resize(size, Image.Resampling.NEAREST)
        )
    return noise(*size) if kind == "noise" else photograph(size=size)


class Bench:
    """One picture, ready to go through each interface."""

    def __init__(self, pixels, folder):
        self.pixels, self.folder = pixels, folder
        size = pixels.shape[1::-1]
        self.display = palettefx.Display(size, None, size, vsync=False)
        self.display.surface.blit(surface_of(pixels), (0, 0))
        ctx = self.display.window.ctx
        self.texture, self.target = ctx.texture(size, 3, pixels.tobytes()), ctx.simple_framebuffer(size)
        Image.fromarray(pixels).save(folder / "in.png", compress_level=1)

    def works(self, chain, name):
        display, pipeline, file = self.display, self.display._presenter.pipeline, self.folder / f"{name}.yaml"
        chain.save(file)

        def flip():
            display.chain = chain
            display.flip()
            display.window.ctx.finish()

        def render():
            pipeline.render(Request(chain, self.texture), self.target)
            display.window.ctx.finish()

        def convert():
            with contextlib.redirect_stdout(io.StringIO()):
                main(
                    [
                        "convert",
                        str(self.folder / "in.png"),
                        "-o",
                        str(self.folder / "out.png"),
                        "--force",
                        "--chain",
                        str(file),
                    ]
                )

        return dict(
            zip(INTERFACES, (flip, render, lambda: palettefx.apply(self.pixels, chain), convert), strict=True)
        )

    def multiples(self, look):
        chain, results = palettefx.Chain.load(look).copy(), []
        chain.scale = "integer"
        ours, plain = self.works(chain, "look"), self.works(palettefx.Chain(), "plain")
        has_table = any(step.effect.palettes and step.effect.preparations for step in chain)
        for name in INTERFACES:
            if has_table and name in ("Display", "apply"):
                settle(
                    ours[name],
                    self.display._presenter.pipeline if name == "Display" else with_pipeline(lambda own: own),
                )
            # Each runs in a burst, since an effect's history would not survive taking turns.
            times = [
                side_by_side(
                    {name: works[name]}, 1 if name == "convert" and self.pixels.size > 1e6 else 7, 0.2
                )[name]
                for works in (ours, plain)
            ]
            results.append(f"{times[0] / times[1]:.1f}")
        return " / ".join(results)


def _sweep(title, looks, pictures):
    columns = []
    for pixels in pictures.values():
        with tempfile.TemporaryDirectory() as folder, (bench := Bench(pixels, Path(folder))).display:
            columns.append([bench.multiples(look) for look in looks.values()])
    table(f"{title}: {' / '.join(INTERFACES)}", ["", *pictures], zip(looks, *columns, strict=True))


def matrix():
    photographs = {"{}x{}".format(*size): picture("photograph", size) for size in SIZES}
    looks = {name: {"effects": [name]} for name in effect_names()} | {
        f"preset {name}": name for name in preset_names()
    }
    _sweep("Effects and presets on a photograph", looks, photographs)
    looks = {
        f"snap, {count} colours, {metric}": {
            "palette": random_palette(count),
            "effects": [{"snap": {"metric": metric}}],
        }
        for count, metric in [
            (2, "oklab"),
            (16, "oklab"),
            (4096, "oklab"),
            *((256, name) for name in ("oklab", "cielab", "hsl", "rgb")),
        ]
    }
    pictures = {
        f"{kind}, {size[0]}x{size[1]}": picture(kind, size)
        for kind in ("pixel art", "photograph", "noise")
        for size in SIZES[1:3]
    }
    _sweep("Palette sizes and metrics", looks, pictures)


def growth():
    chain, rows = palettefx.Chain.load("default"), []
    for size in [(1920, 1080), (6072, 3415)]:
        pixels = photograph(size=size)
        before = resident_megabytes()
        settle(lambda pixels=pixels: palettefx.apply(pixels, chain), with_pipeline(lambda own: own))
        taken = milliseconds(lambda pixels=pixels: palettefx.apply(pixels, chain))
        rows.append(
            [
                "{}x{}".format(*size),
                f"{taken / pixels.size * 3e6:.1f} ns a pixel",
                f"{resident_megabytes() - before:.0f} MB more",
            ]
        )
    for frames in (300, 3000):
        small = demo_frame()
        before = resident_megabytes()
        taken = milliseconds(
            lambda frames=frames, small=small: all(
                palettefx.apply(small, chain) is not None for _ in range(frames)
            )
        )
        rows.append(
            [
                f"{frames} frames of 320x180",
                f"{taken / frames:.2f} ms a frame",
                f"{resident_megabytes() - before:.0f} MB more",
            ]
        )
    table("Growth: apply with the default preset, at ten times the size", ["case", "time", "memory"], rows)
