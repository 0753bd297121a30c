"""A colour key is transparent to everything, and comes out as it went in."""

from pathlib import Path

import numpy as np
import pytest

import palettefx
from palettefx import Chain, Error, Palette, fit
from palettefx.chain.effect_files import effect_names
from palettefx.chain.presets import preset_names
from palettefx.pictures.read import read_picture
from palettefx.render.frame import Request
from palettefx.studio import with_pipeline
from palettefx.window.look import Look
from tests.support import colors_of, effect, farm, flat, put, surface_of

KEY = (255, 0, 255)
HOLE = np.zeros((48, 64), bool)
HOLE[:16] = HOLE[:, :8] = HOLE[30:34, 40:48] = True


def keyed():
    return np.where(HOLE[..., None], np.uint8(KEY), farm()[70:118, 120:184])


def with_alpha():
    return np.dstack([keyed(), ~HOLE * np.uint8(255)])


@pytest.mark.parametrize(
    "look",
    [*({"effects": [name]} for name in effect_names()), *({"extends": name} for name in preset_names())],
    ids=str,
)
def test_it_is_drawn_as_transparency_would_be(look):
    result = palettefx.apply(keyed(), look | {"color_key": "ff00ff"}, (192, 144))
    wanted = palettefx.apply(with_alpha(), look, (192, 144))
    is_clear = wanted[..., 3] < 128
    assert np.array_equal((result == KEY).all(-1), is_clear)
    assert np.array_equal(result[~is_clear], wanted[~is_clear][:, :3])


@pytest.mark.parametrize("pixel_size", [1, 2, 3])
def test_real_transparency_beside_it_stays(pixel_size):
    pixels = np.array(
        [[[*KEY, 255], [9, 9, 9, 0], [*KEY, 0]], [[0, 0, 0, 100], [0, 0, 0, 255], [*KEY, 200]]], np.uint8
    )
    pixels = pixels.repeat(pixel_size, 0).repeat(pixel_size, 1)
    chain = Chain.load({"color_key": "ff00ff", "pixel_size": pixel_size, "effects": ["snap"]})

    def from_a_texture(pipeline):
        texture = pipeline.ctx.texture(size := pixels.shape[1::-1], 4, pixels[::-1].tobytes())
        result = pipeline.to_pixels(Request(chain, texture), size)
        texture.release()
        return result

    for result in (palettefx.apply(pixels, chain), with_pipeline(from_a_texture)):
        assert np.array_equal(result[..., 3], pixels[..., 3])
        assert np.array_equal((result[..., :3] == KEY).all(-1), (pixels[..., :3] == KEY).all(-1))


def test_no_other_pixel_becomes_the_key():
    pink, colors = flat((250, 20, 240)), ["ff00ff", "c060c0"]
    assert colors_of(effect(pink, "snap", palette=colors, color_key="ff00ff")) == {(0xC0, 0x60, 0xC0)}
    assert colors_of(effect(pink, "bits", 1, color_key="ff00ff")) == {(255, 1, 255)}
    assert fit(pink, colors, color_key="ff00ff").chain["swap"]["pairs"] == {"fa14f0": "c060c0"}


def test_a_shift_does_not_step_onto_the_key():
    darker = effect(flat((29, 43, 83)), "swap", {"to": {"shift": -1}}, palette="pico-8", color_key="000000")
    assert colors_of(darker) == {(29, 43, 83)}


def test_art_that_has_alpha_gains_no_key():
    sprite = with_alpha() * ~HOLE[..., None]
    wanted = effect(sprite, "pixelate", 3)
    assert np.array_equal(effect(sprite, "pixelate", 3, color_key="ff00ff"), wanted)


def test_a_game_draws_its_hud_over_the_key(open_display):
    chain = Chain.load({"color_key": "ff00ff", "effects": ["snap"]})
    display = open_display((64, 48), chain, (128, 96))
    display.surface.blit(surface_of(keyed()), (0, 0))
    display.hud.fill((1, 2, 3, 255), (0, 0, 10, 10))
    display.flip()
    wanted = palettefx.apply(keyed(), chain, (128, 96))
    wanted[:20, :20] = 1, 2, 3
    assert np.array_equal(display._presenter.pipeline.read()[..., :3], wanted)


def test_the_commands_ignore_it(cli):
    put("keyed.png", keyed())
    put("clear.png", with_alpha())
    for name, option in (("keyed", ["--color-key", "#FF00FF"]), ("clear", [])):
        assert cli("palette", "extract", f"{name}.png", "--colors", 8, "-o", f"{name}.hex", *option)[0] == 0
        assert cli("fit", f"{name}.png", "--palette", "nes", "-o", f"{name}.yaml", *option)[0] == 0
    assert Palette.load("keyed.hex") == Palette.load("clear.hex")
    assert Chain.load("keyed.yaml")["swap"]["pairs"] == Chain.load("clear.yaml")["swap"]["pairs"]
    assert cli("convert", "keyed.png", "--chain", "keyed.yaml", "-o", "out.png")[0] == 0
    assert (read_picture(Path("out.png")).frames[0][HOLE] == (*KEY, 255)).all()
    assert [
        cli("convert", "out.png", "--check", "--palette", "nes", *more)[0]
        for more in ([], ["--color-key", "ff00ff"])
    ] == [1, 0]
    assert "not a colour" in cli("convert", "keyed.png", "-o", "out.png", "--color-key", "pink")[2]


def test_it_is_saved_removed_and_kept_across_presets(open_display):
    Path("look.yaml").write_text("effects: [snap]\n")
    chain = Chain.load("look.yaml")
    chain.color_key = KEY
    assert chain.save("look.yaml").read_text() == 'color_key: "#ff00ff"\neffects: [snap]\n'
    assert Chain.load({"extends": "look.yaml", "color_key": "none"}).color_key is None
    look = Look(chain, open_display((8, 8))._presenter.pipeline.check, watch=False)
    look.choose_preset("c64")
    assert look.chain.color_key == (*KEY, 255)
    chain.color_key = None
    assert Chain.load(chain.save("look.yaml")).color_key is None
    with pytest.raises(Error, match="not a colour"):
        chain.color_key = "pink"
