"""The viewer's own frames, in a 1280x750 window."""

import time
from itertools import cycle
from tempfile import TemporaryDirectory

import pygame
from PIL import Image

from palettefx import Chain, Palette
from palettefx.viewer.app import Viewer
from palettefx.viewer.scenes import load_scene, suited
from palettefx.window.window import Window
from tests.benchmarks.commands import write_sprites
from tests.benchmarks.report import side_by_side, table, verdict
from tests.support import noise, photograph, python, random_palette


def _sheet_rows(window):
    with TemporaryDirectory() as folder:
        write_sprites(folder)
        start = time.perf_counter()
        assert python("-m", "palettefx", folder, "--frames", 1).returncode == 0
        rows = [
            [
                "2,000 sprites: start, first frame and quit",
                *verdict(time.perf_counter() - start, 3, unit=" s"),
            ]
        ]
        scene = load_scene(folder)
        app = Viewer(window, scene, suited(Chain.load(scene.chain), scene), False)
        app.greet()
        canvas, moves = app.canvas, cycle([(12, 5)] * 40 + [(-12, -5)] * 40)

        def frame():
            canvas.view.pan(next(moves), canvas.whole)
            app.update()
            app.draw(1 / 60)

        frame()
        for case, steps in (("all in view", 0), ("panning at 1x", 2), ("panning at 4x", 3)):
            canvas.zoom_by(steps, canvas.area.center)
            rows.append(
                [f"those sprites, {case}", *verdict(side_by_side({case: frame}, 160)[case], 16.7, unit=" ms")]
            )
        canvas.view.reset()
        waits = []
        for number in range(0, 2000, 400):
            Image.fromarray(noise(20, 20, seed=number)).save(f"{folder}/{number}.png")
            start, scene = time.perf_counter(), app.bench.scene
            while app.bench.scene is scene:
                frame()
            waits.append(time.perf_counter() - start)
        rows.append(["a save shows on that sheet, the slowest of 5", *verdict(max(waits), 0.5, unit=" s")])
        app.finish()
        return rows


def viewer():
    window = Window((1280, 750), vsync=False)
    app = Viewer(window, load_scene("demo"), Chain.load({"effects": ["snap"]}), True)

    def frame():
        app.update()
        app.draw(1 / 60)
        window.ctx.finish()

    def row(case):
        for _ in range(80):
            frame()
        return [case, *verdict(side_by_side({case: frame}, 120)[case], 16.7, unit=" ms")]

    app.commands.run("tab")
    rows = [row("the demo with snap, panel open")]
    app.commands.run("tab")
    app.commands.run("f2")
    rows.append(row("the palette wall, 32 moving tiles"))
    app.bench.look.own_palettes += [Palette(random_palette(32, seed), str(seed)) for seed in range(1000)]
    rows.append(row("the wall with 1,000 more palettes"))
    app.commands.wall.is_ranked = True
    rows.append(row("the wall while it ranks those"))
    app.commands.wall.is_ranked, demo = False, app.bench.scene
    with TemporaryDirectory() as folder:
        Image.fromarray(photograph("coffee", (4000, 3000))).save(photo := f"{folder}/photo.jpg")
        app.bench.show_scene(load_scene(photo))
        rows.append(row("the wall filling in for a 12-megapixel photograph"))
        app.bench.show_scene(demo)
    for key in ("f2", "tab", "f5"):
        app.commands.run(key)
    pygame.time.set_timer(pygame.QUIT, 1500, loops=1)
    app.run(None)
    while app.preload():
        pass
    app.commands.has_quit, app._woken = False, 0
    pygame.time.set_timer(pygame.QUIT, 4000, loops=1)
    start = time.process_time()
    app.run(None)
    rows.append(
        ["paused, panel open: share of one core", *verdict((time.process_time() - start) * 25, 2, unit="%")]
    )
    app.finish()
    rows += _sheet_rows(window)
    window.close()
    table("The viewer", ["case", "result", "goal", "met"], rows)
