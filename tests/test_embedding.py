"""`Renderer` in a host's context, and `apply` beside whatever else is open."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import moderngl
import numpy as np
import pygame
import pytest
from PIL import Image

import palettefx
from palettefx.render.gl.context import flag_reader, scissor_box, set_scissor_box
from tests.support import effect, live_gl_objects, noise, pixels_of, python, surface_of

BLEND, CULL_FACE, DEPTH_TEST, SCISSOR_TEST, STENCIL_TEST = 0x0BE2, 0x0B44, 0x0B71, 0x0C11, 0x0B90
CHAIN = {"effects": [{"snap": {"dither": "bayer4"}}, "scanlines"]}


@pytest.fixture
def ctx(open_display):
    return open_display((16, 16)).window.ctx


def upright(framebuffer):
    return np.frombuffer(framebuffer.read(components=4), np.uint8).reshape(*framebuffer.size[::-1], 4)[::-1]


@pytest.mark.parametrize("pixel_size", [1, 2])
def test_every_kind_of_source_comes_out_upright(ctx, pixel_size):
    pixels, chain = noise(20, 12), {**CHAIN, "pixel_size": pixel_size}
    texture, target = ctx.texture((20, 12), 3, pixels[::-1].tobytes()), ctx.simple_framebuffer((60, 41))
    with palettefx.Renderer(chain, ctx) as renderer:
        for source in (texture, surface_of(pixels), pixels):
            renderer.render(source, target)
            assert np.array_equal(upright(target)[..., :3], palettefx.apply(pixels, chain, (60, 41)))
    assert texture.filter == (moderngl.LINEAR, moderngl.LINEAR)


def test_the_hosts_state_neither_matters_nor_changes(ctx):
    pixels = noise(20, 12, 4)
    target = ctx.framebuffer(ctx.texture((60, 40), 4), ctx.depth_renderbuffer((60, 40)))
    target.clear(1, 1, 1, 1, depth=0)
    target.scissor = (1, 1, 2, 2)
    hosts = ctx.simple_framebuffer((8, 8))
    hosts.use()
    hosts.viewport = hosts.scissor = (1, 2, 3, 4)
    ctx.enable(moderngl.BLEND | moderngl.DEPTH_TEST | moderngl.CULL_FACE)
    ctx.enable_direct(STENCIL_TEST)
    ctx.cull_face, ctx.wireframe = "front_and_back", True
    ctx.sampler(filter=(moderngl.LINEAR, moderngl.LINEAR)).use(0)
    ctx.error  # noqa: B018 - reading it clears it

    palettefx.Renderer(CHAIN, ctx).render(pixels, target)

    assert ctx.error == "GL_NO_ERROR"
    assert all(map(flag_reader(), (BLEND, CULL_FACE, DEPTH_TEST, SCISSOR_TEST, STENCIL_TEST)))
    assert (ctx.fbo, ctx.detect_framebuffer().glo, ctx.viewport) == (hosts, hosts.glo, (1, 2, 3, 4))
    assert (target.scissor, target.viewport) == ((1, 1, 2, 2), (0, 0, 60, 40))
    assert np.array_equal(upright(target), palettefx.apply(pixels, CHAIN, (60, 40)))


def test_a_scissor_box_set_by_raw_gl_comes_back(ctx):
    target = ctx.simple_framebuffer((70, 40))
    set_scissor_box((4, 3, 2, 1))
    palettefx.Renderer(CHAIN, ctx).render(noise(20, 12), target)
    assert scissor_box() == (4, 3, 2, 1)
    assert not flag_reader()(SCISSOR_TEST)


def test_it_draws_into_the_viewport_only(ctx):
    target = ctx.simple_framebuffer((4, 1))
    target.clear(0, 0, 1, 1)
    target.viewport = (1, 0, 2, 1)
    palettefx.Renderer({}, ctx).render(np.full((1, 2, 3), 7, np.uint8), target)
    assert upright(target)[0, :, 2].tolist() == [255, 7, 7, 255]


def test_reset_forgets_and_release_frees(ctx):
    target, before = ctx.simple_framebuffer((1, 1)), live_gl_objects()
    renderer = palettefx.Renderer({"effects": ["lcd"]}, ctx)
    renderer.render(np.full((1, 1, 3), 255, np.uint8), target)
    renderer.reset()
    renderer.render(np.zeros((1, 1, 3), np.uint8), target)
    assert target.read() == bytes(3)
    renderer.release()
    assert live_gl_objects() == before
    with pytest.raises(palettefx.Error, match="released"):
        renderer.render(noise(1, 1), target)


@pytest.mark.parametrize("keyed", [False, True])
@pytest.mark.parametrize("depth", [8, 16, 24, 32, "alpha"])
def test_apply_takes_every_kind_of_surface(depth, keyed):
    whole = pygame.Surface(
        (40, 40), pygame.SRCALPHA if depth == "alpha" else 0, 32 if depth == "alpha" else depth
    )
    colors = noise(40, 40, 4)
    if depth == 8:
        whole.set_palette(noise(256, 1)[0].tolist())
    for y, x in np.ndindex(40, 40):
        whole.set_at((x, y), colors[y, x].tolist())
    for surface in (whole, whole.subsurface((3, 5, 33, 17))):
        key = surface.get_at((1, 1))
        surface.set_colorkey(key if keyed else None)
        result = palettefx.apply(surface, {})
        for position in np.ndindex(surface.get_size()):
            color = surface.get_at(position)
            assert result.get_at(position) == ((*color[:3], 0) if keyed and color == key else color)


def test_apply_gives_back_the_kind_that_it_was_given():
    pixels = noise(9, 7)
    expected = effect(pixels, "snap")
    assert np.array_equal(pixels_of(effect(surface_of(pixels), "snap")), expected)
    assert np.array_equal(np.asarray(effect(Image.fromarray(pixels), "snap")), expected)
    assert np.array_equal(effect(pixels[::-1, ::2], "snap"), expected[::-1, ::2])
    assert effect(Image.new("LA", (2, 2), (9, 8)), "snap").getpixel((0, 0))[3] == 8


@pytest.mark.parametrize(
    "picture", [np.zeros((4, 4, 3)), np.zeros((4, 4), np.uint8), np.zeros((0, 4, 3), np.uint8), "a.png"]
)
def test_apply_refuses_other_things(picture):
    with pytest.raises(palettefx.Error):
        palettefx.apply(picture, {})


def test_apply_notices_an_edited_chain_file():
    for color in ("ff0000", "00ff00ff"):
        Path("look.yaml").write_text(f"palette: [{color}]\neffects: [snap]")
        assert palettefx.apply(noise(1, 1), "look.yaml").tobytes().hex() == color[:6]


def test_apply_from_many_threads():
    def recolor(number):
        return effect(noise(8 + number, 8), "snap", palette=[[number, 0, 0]])[0, 0, 0]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(recolor, range(40))) == list(range(40))


NEIGHBOURS = """import sys, moderngl, numpy as np, pygame, palettefx
checks = []
def apply():
    color = len(checks) + 1
    result = palettefx.apply(np.zeros((3, 3, 3), np.uint8), {"palette": [[color] * 3], "effects": ["snap"]})
    assert (result == color).all(), result
    assert all(check() for check in checks)
def display():
    shown = palettefx.Display((4, 4), {"palette": ["102030"], "effects": ["snap"]}, (8, 8))
    checks.append(lambda: shown.flip() or shown.screenshot().get_at((0, 0))[:3] == (16, 32, 48))
def software():
    screen = pygame.display.set_mode((8, 8))
    checks.append(lambda: screen.fill("red") and not pygame.display.flip())
def standalone():
    host(moderngl.create_context(standalone=True, backend="egl", libgl="libGL.so.1", libegl="libEGL.so.1"))
def window():
    from palettefx.window.window import Window
    host(Window((8, 8)).ctx)
def host(ctx):
    texture = ctx.texture((1, 1), 4, b"host")
    checks.append(lambda: texture.read() == b"host" and moderngl.get_context() is ctx)
def quit():
    checks.clear()
    pygame.quit()
for action in sys.argv[1:]:
    globals()[action]()
"""


@pytest.mark.parametrize("driver", ["offscreen", "x11"])
@pytest.mark.parametrize("neighbour", ["display", "software", "standalone", "window"])
@pytest.mark.parametrize("opening", ["apply {} apply quit apply", "{0} apply apply quit apply {0} apply"])
def test_apply_beside_other_contexts(request, driver, neighbour, opening):
    env = request.getfixturevalue("desktop") if driver == "x11" else {}
    done = python("-c", NEIGHBOURS, *opening.format(neighbour).split(), env=env)
    assert done.returncode == 0, done.stderr
