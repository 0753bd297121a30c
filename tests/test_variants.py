"""Variants: in a chain, in its file, and on screen."""

import json
import os
import pickle
import random
from pathlib import Path

import jsonschema
import numpy as np
import pygame
import pytest
import yaml

from palettefx import Chain, Error, apply, fit, limits
from palettefx.chain.describe import json_schema
from palettefx.chain.origin import is_as_read
from palettefx.chain.variants import check_variant_name
from tests.support import Way, farm, flat, fresh_pipeline, noise, pixels_of, wait_for

RED = {"0099db": "e43b44", "124e89": "a22633"}
TRADE = {"63c74d": "3e8948", "3e8948": "63c74d", "181425": "010203"}
LOOK = {
    "palette": "endesga-32",
    "effects": ["snap"],
    "variants": {"red-team": RED, "trade": TRADE, "same": {}},
}
TEXT = """\
palette: endesga-32
effects: [snap]
variants:
  # The enemy.
  red-team:
    "#0099DB": e43b44  # tunic
    "124e89": "a22633"  # its shade
  night: {"ffffff": "8b9bb4"}
"""


def replaced(pixels, pairs):
    result = pixels.copy()
    for source, target in pairs.items():
        result[(pixels[..., :3] == list(bytes.fromhex(source))).all(-1), :3] = list(bytes.fromhex(target))
    return result


def written(text=TEXT, name="look.yaml"):
    Path(name).write_text(text)
    return Chain.load(name)


def listed(chain):
    return [(name, dict(pairs)) for name, pairs in chain.variants.items()]


@pytest.mark.parametrize("way", Way)
def test_a_variant_replaces_exact_colours_at_once_and_keeps_alpha(way):
    pixels, chain = noise(64, 64, 4), Chain.load(LOOK)
    plain = apply(pixels, {"palette": "endesga-32", "effects": ["snap"]})
    with fresh_pipeline(way) as draw:
        assert np.array_equal(draw(chain, pixels), plain)
        for chain.variant, pairs in LOOK["variants"].items():
            assert np.array_equal(draw(chain, pixels), replaced(plain, pairs))
    assert (replaced(plain, TRADE) != plain).any()


@pytest.mark.parametrize("seed", range(3))
def test_colours_one_level_from_a_source_stay(seed):
    pixels = noise(48, 48, seed=seed) % 8 + np.uint8(124 * seed)
    sources, targets = pixels[0, :30], noise(30, 1, seed=9)[0]
    pairs = {bytes(old).hex(): bytes(new).hex() for old, new in zip(sources, targets, strict=True)}
    assert np.array_equal(apply(pixels, {"variants": {"a": pairs}}, variant="a"), replaced(pixels, pairs))


def test_it_acts_after_the_last_enabled_palette_effect_or_else_first():
    before, after = [{"adjust": {"brightness": 0.1}}, "snap"], ["vignette"]
    chain = Chain.load({**LOOK, "effects": [*before, *after, {"snap": {"enabled": False}}]})
    snapped = apply(farm(), {"palette": "endesga-32", "effects": before})
    wanted = apply(replaced(snapped, TRADE), {"effects": after})
    assert np.array_equal(apply(farm(), chain, variant="TRADE"), wanted)
    assert np.array_equal(apply(snapped, {**LOOK, "effects": after}, variant="trade"), wanted)
    assert chain.variant is None


def test_the_colour_key_is_neither_replaced_nor_made():
    pixels = np.array([[(255, 0, 255), (0, 0, 0)]], np.uint8)
    look = {"color_key": "ff00ff", "variants": {"a": {"ff00ff": "123456", "000000": "ff00ff"}}}
    assert apply(pixels, look, variant="a").tolist() == [[[255, 0, 255], [255, 1, 255]]]


def test_switching_compiles_nothing_and_spares_the_hud(open_display, monkeypatch):
    display = open_display((8, 8), LOOK)
    display.surface.fill("#0099db")
    display.hud.fill("#0099db", pygame.Rect(0, 0, 8, 1))
    display.flip()
    monkeypatch.setattr(type(display.window.ctx), "program", None)
    for display.chain.variant, color in [("red_team", "e43b44"), ("same", "0099db"), (None, "0099db")]:
        display.flip()
        shown = pixels_of(display.screenshot())
        assert (bytes(shown[0, 0]).hex(), bytes(shown[4, 4]).hex()) == ("0099db", color)


def test_variants_are_replaced_whole_and_the_choice_is_no_change():
    chain = written()
    for mapping in chain.variants, chain.variants["night"]:
        with pytest.raises(TypeError):
            mapping["000000"] = "ffffff"
    other, chain.variant = chain.copy(), "Night"
    assert (chain.variant, chain.copy().variant, pickle.loads(pickle.dumps(chain)).variant) == ("night",) * 3
    assert is_as_read(chain) and chain.looks_like(other)
    assert chain.save("look.yaml").read_text() == TEXT
    fitted = fit(flat((9, 9, 9)), chain=chain).chain
    assert (fitted.variants, fitted.variant) == (chain.variants, "night")
    with pytest.raises(Error, match="unknown variant 'nihgt'; did you mean 'night'"):
        chain.variant = "nihgt"
    with pytest.raises(Error):
        chain.variants = {"fine": {}, "bad": {"zz": "000000"}}
    chain.variants = dict(reversed(chain.variants.items()))
    assert (chain.variant, is_as_read(chain), chain.looks_like(other)) == ("night", False, False)
    chain.variants = {"red-team": RED}
    assert chain.variant is None


@pytest.mark.parametrize(
    "name", ["", "a b", "../a", "a.", "é", "a\n", "BASE", "Nul", "com1", "x" * 65, 3, "RED_team"]
)
def test_names_that_no_folder_could_have(name):
    with pytest.raises(Error):
        check_variant_name(name, ["red-team"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("variants: [a]", "1: variants have names and pairs"),
        ("variants:\n  a: {}\n  A: {}", "3: there is already a variant named 'a'"),
        ("variants:\n  a:\n    '000000': zz", "3: .*zz"),
        ("variants:\n  a: {'000000': 'ffffff80'}", "2: a replacement in a has an alpha"),
        ("variants:\n  '000000': 'ffffff'", "2: write each colour and its replacement"),
        ("variants:" + "".join(f"\n  v{n}:" for n in range(limits.CHAIN_VARIANTS + 1)), "66: .* up to 64"),
        (f"variants:\n  a: {json.dumps({f'{n:06}': '000000' for n in range(4097)})}", "2: .* up to 4,096"),
    ],
    ids=range(7),
)
def test_mistakes_name_their_line(text, message):
    with pytest.raises(Error, match=f"look.yaml:{message}"):
        written(text)


def test_saving_changes_only_what_was_changed():
    chain = written()
    chain.variants = {**chain.variants, "red-team": RED | {"0099db": "001100"}, "new": RED, "blank": {}}
    more = '  new:\n    "0099db": "e43b44"\n    "124e89": "a22633"\n  blank: {}\n'
    assert chain.save("look.yaml").read_text() == TEXT.replace('DB": e43b44', 'DB": "001100"') + more
    jsonschema.validate(yaml.safe_load(Path("look.yaml").read_text()), json_schema())
    fresh = Chain.load({"effects": ["snap"], "variants": {"new": RED, "blank": {}}})
    assert fresh.save("fresh.yaml").read_text().endswith("  - snap\nvariants:\n" + more)
    fresh.variants = {}
    assert "variants" not in fresh.save("fresh.yaml").read_text()


def test_a_child_replaces_adds_and_removes():
    written()
    child = written("extends: look.yaml\nvariants:\n  more:\n", "child.yaml")
    assert list(child.variants) == ["red-team", "night", "more"]
    child.variants = {"red-team": RED, "more": {}}
    assert child.save("child.yaml").read_text() == "extends: look.yaml\nvariants:\n  more:\n  night: none\n"
    child = written("extends: look.yaml\nvariants: {RED_TEAM: {'000000': '111111'}}", "child.yaml")
    assert listed(child) == [("RED_TEAM", {"000000": "111111"}), ("night", {"ffffff": "8b9bb4"})]


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        "extends: parent.yaml  # kept\n",
        "variants: {Night: none, a: {'000000': '111111'}}\nextends: parent.yaml  # kept\n",
        "variants:\n  # kept\neffects: []\n",
    ],
)
def test_any_edit_saves_in_place_and_loads_again(text):
    written(name="parent.yaml")
    chance, names = random.Random(text), ["red-team", "night", "a", "null", "007", "-", "none"]
    for _ in range(15):
        chain = written(text)
        for _ in range(3):
            choices = [*chain.variants.values(), {}, RED, RED | TRADE, dict(reversed(RED.items()))]
            chain.variants = {
                chance.choice([name, name, name.upper()]): chance.choice(
                    [chain.variants.get(name, {}), chance.choice(choices)]
                )
                for name in chance.sample(names, chance.randrange(5))
            }
            assert chain.save("look.yaml").name == "look.yaml"
            assert listed(Chain.load("look.yaml")) == listed(chain)
            comments = [line[line.index("# ") :] for line in text.splitlines() if "# " in line]
            assert all(comment in Path("look.yaml").read_text() for comment in comments)


def test_a_reload_keeps_the_choice_and_what_the_edit_did_not_touch(open_display):
    display = open_display((8, 8), written(), watch=True)
    chain = display.chain
    chain.variants, chain.variant = {**chain.variants, "live": RED}, "night"

    def edit(text):
        Path("look.yaml").write_text(text)
        os.utime("look.yaml", (len(text), len(text)))
        wait_for(display.reload)

    edit(TEXT.replace("8b9bb4", "#5a6988"))
    assert listed(chain) == [("red-team", RED), ("night", {"ffffff": "5a6988"}), ("live", RED)]
    assert chain.variant == "night"
    edit(TEXT.partition("  night")[0])
    assert (list(chain.variants), chain.variant) == (["red-team", "live"], None)


def test_check_lists_them(cli):
    written()
    assert cli("check", "look.yaml") == (0, "look.yaml: ok (snap; variants: red-team, night)\n", "")
