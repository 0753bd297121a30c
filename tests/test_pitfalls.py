"""Faults that users have reported in other palette and post-processing tools, one test each."""

from pathlib import Path

import numpy as np
import pygame
import pytest
from PIL import Image, ImageSequence

import palettefx
from palettefx.chain.effect_files import effect_names
from palettefx.render.frame import Request
from palettefx.render.pipeline import Pipeline
from tests.desktop import send
from tests.soak import write
from tests.support import (
    colors_of,
    effect,
    flat,
    grey_ramp,
    live_gl_objects,
    noise,
    pixels_of,
    python,
    resident_megabytes,
    surface_of,
    wait_for,
)


def test_channel_order_and_row_order(launch):
    code = """import pygame, palettefx
display = palettefx.Display((2, 2), window=(200, 200))
for position, color in zip([(0, 0), (1, 0), (0, 1), (1, 1)], ["red", "green", "blue", "white"]):
    display.surface.set_at(position, color)
display.flip()
pygame.image.save(display.screenshot(), "shot.png")
while True:
    display.events(), display.flip(), pygame.time.wait(20)"""
    app, corners = launch("-c", code), [[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [255, 255, 255]]]
    wait_for(lambda: app.picture()[50::100, 50::100].tolist() == corners and Path("shot.png").exists())
    wait_for(lambda: Path("shot.png").read_bytes().endswith(b"\xaeB`\x82"))
    assert np.asarray(Image.open("shot.png"))[50::100, 50::100, :3].tolist() == corners


def test_padded_or_strided_pixel_buffers():
    deep, indexed = pygame.Surface((33, 17), 0, 24), pygame.Surface((33, 17), 0, 8)
    pygame.surfarray.blit_array(deep, noise(17, 33))
    indexed.set_palette(noise(256, 1)[0].tolist())
    pygame.surfarray.blit_array(indexed, noise(17, 33)[..., 0])
    for surface in (deep, indexed, surface_of(noise(64, 64)).subsurface((5, 9, 33, 17))):
        assert np.array_equal(pixels_of(palettefx.apply(surface, {})), pixels_of(surface))


def test_alpha_lost_on_the_way_back():
    pixels = np.array([[[9, 8, 7, 0], [200, 100, 50, 128], [1, 2, 3, 255]]], np.uint8)
    assert np.array_equal(palettefx.apply(pixels, {}), pixels)
    assert effect(pixels, "snap")[0, :, 3].tolist() == [0, 128, 255]


def test_stale_buffers_after_the_source_changes(open_display):
    ctx, look = open_display((8, 8)).window.ctx, {"effects": [{"snap": {"dither": "bayer4"}}, "bloom", "lcd"]}
    kept, chain = Pipeline(ctx), palettefx.Chain.load(look)
    for seed, size in enumerate([(32, 32), (48, 20), (32, 32)]):
        pixels = noise(*size, seed=seed)
        assert np.array_equal(
            kept.to_pixels(Request(chain, pixels), size),
            Pipeline(ctx).to_pixels(Request(chain, pixels), size),
        )


def test_memory_leak(open_display):
    write(look := Path("look.yaml"), "effects: [snap]")
    display, samples, reloads = open_display((320, 180), look, watch=True), [], 0
    for frame in range(5000):
        if frame % 25 == 0:
            write(look, f"effects: [adjust: {frame / 5000}, snap{', vignette' * (frame % 50 == 0)}]")
            display._look._reloader._due = 0
            reloads += display.reload()
        display.flip()
        if frame in (1000, 4999):
            samples.append((live_gl_objects(), resident_megabytes()))
    assert reloads == 200
    assert samples[1][0] == samples[0][0]
    assert samples[1][1] < samples[0][1] + 10


def test_mouse_coordinates_not_mapped(open_display):
    display = open_display((320, 180), window=(1280, 800))
    for position in [(640, 400), (0, 40), (5, 5)]:
        send(pygame.MOUSEBUTTONDOWN, 1, *position)
    mapped = [(event.pos, event.inside) for event in display.events(pygame.MOUSEBUTTONDOWN)]
    assert mapped == [((160, 90), True), ((0, 0), True), ((1, -9), False)]


@pytest.mark.parametrize("flags", ["0", "pygame.OPENGL | pygame.DOUBLEBUF"])
def test_window_size_change_not_followed(desktop, flags):
    code = f"""import pygame, palettefx
display = palettefx.Display((320, 180), {{"palette": ["ff0000"], "effects": ["snap"]}}, window=(640, 360))
for size in [(640, 360), (1280, 720), (640, 360)]:
    pygame.display.set_mode(size, {flags})
    for _ in range(5):
        display.events(), display.flip(), pygame.time.wait(30)
    shot = display.screenshot()
    assert shot.get_size() == size and (pygame.surfarray.array3d(shot) == (255, 0, 0)).all(), size"""
    done = python("-c", code, env=desktop)
    assert done.returncode == 0, done.stderr


def test_gl_version_too_high_for_the_platform():
    code = f"""import palettefx
display = palettefx.Display((8, 8), window=(32, 32))
assert display.window.ctx.version_code == 330 and "Core Profile" in display.window.ctx.info["GL_VERSION"]
for name in {effect_names()}:
    display.chain = {{"effects": [name]}}
    display.flip()
    assert display.window.ctx.error == "GL_NO_ERROR", name"""
    done = python("-c", code, env={"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_GLSL_VERSION_OVERRIDE": "330"})
    assert done.returncode == 0, done.stderr


def test_no_context_without_a_display():
    Image.fromarray(noise(8, 8)).save("in.png")
    done = python(
        "-m",
        "palettefx",
        "convert",
        "in.png",
        "-o",
        "out.png",
        env={"DISPLAY": None, "SDL_VIDEODRIVER": None},
    )
    assert done.returncode == 0, done.stderr
    assert np.array_equal(np.asarray(Image.open("out.png").convert("RGB")), effect(noise(8, 8), "snap"))


def test_approximate_nearest_color_search():
    palette = palettefx.Palette.load(["ffffff", "fdfdfd", "fcfcfc", "000000"])
    assert np.array_equal(effect(palette.colors[None], "snap", palette=palette)[0], palette.colors)


def test_dither_breaks_on_tiny_palettes():
    result = effect(grey_ramp(16), "snap", {"dither": "bayer4"}, palette=["000000", "ffffff"])
    assert colors_of(result) == {(0, 0, 0), (255, 255, 255)}
    assert (result[:, 0].max(), result[:, -1].min()) == (0, 255)
    assert (np.diff(result[..., 0].reshape(16, 16, 16).mean((0, 2))) >= 0).all()


@pytest.mark.parametrize("metric", ["oklab", "cielab", "hsl", "rgb"])
def test_swap_misses_colors_after_a_color_space_change(metric):
    greys, partners = grey_ramp(1), [(n, 0, 255 - n) for n in range(256)]
    assert np.array_equal(
        effect(greys, "swap", {"from": greys[0], "to": partners, "metric": metric})[0], partners
    )


@pytest.mark.parametrize(
    "body",
    [
        "44\t33\t55\n8\t120\t9\n",
        " 44  33  55 \n  8 120   9 ",
        "44 33 55\r\n8 120 9\r\n",
        "44 33 55\tNight\n8 120 9 Moss 2\n",
    ],
)
def test_palette_file_whitespace(body):
    Path("a.gpl").write_bytes(f"GIMP Palette\n{body}".encode())
    assert palettefx.Palette.load("a.gpl").hex == ("2c2137", "087809")


def test_yaml_retypes_hex_colors():
    Path("look.yaml").write_text("palette: [000000, 001122, 112233, 1e2030]")
    assert palettefx.Chain.load("look.yaml").palette.hex == ("000000", "001122", "112233", "1e2030")
    Path("look.yaml").write_text("effects:\n  - fade:\n      color: #ff0000")
    with pytest.raises(palettefx.Error, match=r":3: .*quote it"):
        palettefx.Chain.load("look.yaml")


def test_failed_preset_load_leaves_a_broken_state(open_display, capsys):
    write(look := Path("look.yaml"), "palette: [ff0000]\neffects: [snap]")
    display = open_display((1, 1), look, watch=True)

    def color():
        display.flip()
        return display.screenshot().get_at((0, 0))[:3]

    for text, message in [
        ("", "empty"),
        ("effects: [", "not valid YAML"),
        ("effects: [snip]", "unknown effect"),
    ]:
        write(look, text)
        wait_for(lambda message=message: color() and message in str(display.error))
        assert color() == (255, 0, 0)
        assert message in capsys.readouterr().err
    write(look, "palette: [0000ff]\neffects: [snap]")
    wait_for(lambda: color() == (0, 0, 255))


@pytest.mark.parametrize("name", ["scanlines", "lcd"])
@pytest.mark.parametrize("scale", ["integer", "fit"])
def test_uneven_lines_at_non_integer_scale(name, scale):
    column = effect(flat((128,) * 3, 240, 160), name, 0.8, size=(1080, 720), scale=scale)[45:675, 540, 0]
    period = 4 if scale == "integer" else 9
    assert np.ptp(column) > 20
    assert np.array_equal(column[period:], column[:-period])
    lines = np.flatnonzero((column[1:-1] < column[:-2]) & (column[1:-1] <= column[2:]))
    assert np.ptp(np.diff(lines)) <= (scale == "fit")


def test_gif_timing_lost(cli):
    first, *rest = (Image.fromarray(flat(color)) for color in ((255, 0, 0), (0, 255, 0), (0, 0, 255)))
    first.save("in.gif", save_all=True, append_images=rest, duration=[50, 200, 1000])
    Path("empty.yaml").write_text("effects: []")
    assert cli("convert", "in.gif", "-o", "out.gif", "--chain", "empty.yaml")[0] == 0
    frames = [
        (frame.info["duration"], frame.convert("RGB").getpixel((0, 0)))
        for frame in ImageSequence.Iterator(Image.open("out.gif"))
    ]
    assert frames == [(50, (255, 0, 0)), (200, (0, 255, 0)), (1000, (0, 0, 255))]
