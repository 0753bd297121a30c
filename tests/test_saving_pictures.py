"""Saving and reloading a chain that holds a picture from memory."""

from pathlib import Path

import numpy as np
import pytest

from palettefx import Chain, apply
from palettefx.chain.origin import is_as_read
from tests.support import flat, noise, put, surface_of, wait_for

PLAIN = "# Mine\neffects:\n  - regions: {palettes: {1: gameboy}, amount: 0.5}\n"
NAMED = PLAIN.replace("0.5}", "0.5, mask: zones.png}  # painted by hand")


def held(chain):
    return chain["regions"]["mask"].pixels


@pytest.mark.parametrize("kind", ["array", "surface", "texture"])
def test_a_new_file_leaves_the_picture_out(kind, open_display):
    picture = pixels = flat((1, 1, 1), 8, 8)
    if kind == "surface":
        picture = surface_of(pixels)
    if kind == "texture":
        picture = open_display((8, 8)).window.ctx.texture((8, 8), 3, pixels)
    chain = Chain.load({"effects": [{"regions": {"mask": picture, "amount": 0.5}}]})
    chain.add("haze", mask=picture)
    saved = Chain.load(chain.save("look.yaml"))
    assert [step.settings() for step in saved] == [{"amount": 0.5}, {}]
    assert held(chain) is held(chain.copy()) is picture
    assert is_as_read(chain)


@pytest.mark.parametrize("parent", [None, PLAIN, NAMED])
@pytest.mark.parametrize("own", [PLAIN, NAMED])
def test_a_file_says_what_it_would_without_the_picture(parent, own):
    put("zones.png")
    Path("parent.yaml").write_text(parent or "")
    for text in [own] if parent is None else ["extends: parent.yaml\n", f"extends: parent.yaml\n{own}"]:
        Path("look.yaml").write_text(text)
        chain, without = Chain.load("look.yaml"), Chain.load("look.yaml")
        for seed in range(2):
            chain["regions"]["mask"] = picture = noise(4, 4, seed=seed)
            assert chain.save("look.yaml").name == "look.yaml"
            assert Path("look.yaml").read_text() == text
        for each in (chain, without):
            each["regions"]["amount"] = 0.25
        assert chain.copy().save("copy.yaml").read_text() == without.save("without.yaml").read_text()
        assert held(chain) is picture


def test_the_covered_file_follows_a_move_until_it_is_taken_away():
    put("zones.png")
    Path("look.yaml").write_text(NAMED)
    Path("other").mkdir()
    chain = Chain.load("look.yaml")
    step = chain["regions"]
    step["mask"], step.name = noise(4, 4), "flash"
    assert "../zones.png" in chain.save("other/look.yaml").read_text()
    step["mask"] = None
    step["mask"] = noise(4, 4)
    assert "mask" not in chain.save("other/look.yaml").read_text()


@pytest.mark.parametrize("text", [PLAIN, NAMED])
def test_a_reload_keeps_the_picture_unless_its_parameter_was_edited(open_display, text):
    put("zones.png")
    put("new.png")
    (file := Path("look.yaml")).write_text(text)
    display = open_display((8, 8), "look.yaml", watch=True)
    chain = display.chain
    chain["regions"]["mask"] = picture = surface_of(flat((1, 1, 1), 8, 8))
    chain["regions"]["amount"] = 0.25
    wanted = apply(noise(8, 8), chain)
    chain.save(file)
    wait_for(display.reload)
    assert np.array_equal(apply(noise(8, 8), chain), wanted)

    file.write_text(text.replace("0.5", "1"))
    wait_for(display.reload)
    assert (chain["regions"]["amount"], held(chain)) == (1, picture)
    assert chain.copy().save("again.yaml").read_text() == file.read_text()

    file.write_text(NAMED.replace("zones", "new"))
    wait_for(display.reload)
    assert chain["regions"]["mask"].file.name == "new.png"
