"""After a preload, a look's first frame has nothing slow left to do, and no pixel is different."""

import numpy as np
import pytest

import palettefx
from palettefx.render.lookup.solver import Solver
from palettefx.viewer.app import Viewer
from palettefx.viewer.scenes import load_scene
from tests.support import noise, pixels_of
from tests.test_display import shown


def test_a_preloaded_look_compiles_and_solves_nothing(open_display, monkeypatch):
    display, pixels, looks = open_display((40, 30), window=(171, 125)), noise(40, 30), ("c64", "arcade-crt")
    expected = [palettefx.apply(pixels, look, (171, 125)) for look in looks]
    display.flip()
    display.preload(*looks)
    monkeypatch.setattr(display.window.ctx, "program", None)
    monkeypatch.setattr(Solver, "solve", None)
    for look, wanted in zip(looks, expected, strict=True):
        display.chain = look
        assert np.array_equal(shown(display, pixels), wanted)


def test_preloading_leaves_the_chain_the_last_frame_and_the_ghosts(open_display):
    results, look = [], {"effects": ["snap", "lcd"]}
    for looks in ((), ("gameboy-lcd", {**look, "palette": "c64"}, "gbc")):
        display = open_display((16, 16), look, (48, 50))
        last = shown(display, noise(16, 16))
        display.surface.fill("red")
        display.preload(*looks)
        assert np.array_equal(pixels_of(display.screenshot()), last)
        results.append(shown(display, noise(16, 16, seed=1)))
    assert np.array_equal(*results)


@pytest.mark.parametrize("has_drawn", [False, True])
def test_a_renderer_preloads_without_touching_the_target(open_display, monkeypatch, has_drawn):
    ctx, pixels = open_display((8, 8)).window.ctx, noise(20, 12)
    target, renderer = ctx.simple_framebuffer((50, 41)), palettefx.Renderer({}, ctx)
    if has_drawn:
        renderer.render(pixels, target, bottom_up=False)
    target.clear(0, 0, 1)
    renderer.preload("pico-8", "home-tv")
    assert target.read() == b"\0\0\xff" * 50 * 41
    renderer.render(pixels, target, bottom_up=False)
    monkeypatch.setattr(ctx, "program", None)
    for look in ("pico-8", "home-tv"):
        renderer.chain = look
        renderer.render(pixels, target, bottom_up=False)
        assert target.read() == palettefx.apply(pixels, look, (50, 41)).tobytes()


def test_preloading_after_the_last_target_was_released(open_display):
    ctx = open_display((8, 8)).window.ctx
    target, renderer = ctx.simple_framebuffer((8, 8)), palettefx.Renderer({}, ctx)
    renderer.render(noise(8, 8), target)
    target.release()
    renderer.preload("c64")
    with pytest.raises(palettefx.Error, match="unknown preset or palette 'c46'"):
        renderer.preload("c46")


@pytest.mark.parametrize("key", ["up", "down"])
def test_the_idle_viewer_prepares_the_neighbouring_presets(open_display, key):
    viewer = Viewer(open_display((400, 300)).window, load_scene("chart"), palettefx.Chain.load("c64"), False)
    viewer.draw(0)
    before = viewer.canvas.pipeline.read()
    while viewer.preload():
        pass
    assert np.array_equal(viewer.canvas.pipeline.read(), before)
    programs = len(viewer.canvas.pipeline.resources.programs)
    viewer.commands.run(key)
    viewer.draw(0)
    assert not np.array_equal(viewer.canvas.pipeline.read(), before)
    assert len(viewer.canvas.pipeline.resources.programs) == programs


def test_the_renderer_shows_only_what_the_manual_does(open_display):
    renderer = palettefx.Renderer({}, open_display((8, 8)).window.ctx)
    public = {name for name in dir(renderer) if not name.startswith("_")}
    assert public == {"chain", "ctx", "preload", "release", "render", "reset"}
