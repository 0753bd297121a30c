"""Reading chain files, and changing chains from code."""

from pathlib import Path

import jsonschema
import pytest
import yaml

from palettefx import Chain, Error, Palette, limits
from palettefx.chain.describe import json_schema
from palettefx.chain.presets import preset_folder
from tests.support import ROOT

CLEAN = """palette: sweetie-16
pixel_size: 2
effects:
  - snap: {dither: blue-noise, key: d}
  - lcd: {grid_color: "#001100", enabled: false}
  - vignette
"""


def load(text, name="look.yaml"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return Chain.load(name)


def test_a_file_gives_its_settings():
    chain = load(CLEAN)
    assert (chain.palette.name, chain.scale, chain.pixel_size) == ("Sweetie 16", "integer", 2)
    assert [(step.name, step.enabled, step.key) for step in chain] == [
        ("snap", True, "d"),
        ("lcd", False, None),
        ("vignette", True, None),
    ]
    assert chain["lcd"]["grid_color"] == (0, 17, 0, 255)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "---\n\n" + CLEAN.replace("\n", "  \n\n"),
        CLEAN.upper(),
        CLEAN.replace("grid_color", "Grid-Colour")
        .replace("pixel_size", "pixel-size")
        .replace("blue-", "blue_"),
        CLEAN.replace('"#001100"', "001100").replace("false", "off").replace("- vignette", "- vignette:"),
        CLEAN.replace(": ", ":\t").replace("  - ", "- "),
    ],
)
def test_other_ways_of_typing_it_give_the_same(text):
    assert load(text, "other.yaml").looks_like(load(CLEAN))


def test_paths_are_relative_to_the_file_with_either_slash():
    Palette.load("nes").save("jeu/色 é/nuit.hex")
    assert load("palette: 色 é\\nuit.hex", "jeu/look.yaml").palette == Palette.load("nes")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("effects:\n  - snap\n  - scanline", r":3: unknown effect 'scanline'; did you mean 'scanlines'\?"),
        (
            "effects:\n  - snap:\n      dithr: none",
            r":3: unknown snap parameter 'dithr'; did you mean 'dither'",
        ),
        ("effects:\n  - snap:\n      dither: bayer5", r":3: unknown dither 'bayer5'; did you mean"),
        ("\npalette: pico-9", r":2: unknown palette 'pico-9'; did you mean 'pico-8'"),
        ("\npalette: gone.gpl", r":2: there is no palette file"),
        ("palette:\n  - 000000\n  - 12345", r":3: '12345' is not a colour"),
        ("effects:\n  - vignette:\n      strength: 1.5", r":3: strength must be from 0 to 1, not 1.5"),
        ("effects:\n  - vignette: 0,5", r":2: strength must be a number"),
        ("effects:\n  - vignette: .nan", r":2: strength must be a number"),
        ("effects:\n  - blend: {start: 1e999}", r":2: start must be a finite number"),
        ("effects:\n  - bits: [5, 6]", r":2: bits takes one number or a list of 3 or 4"),
        ("effects:\n  - snap: {key: h}", r":2: the viewer already uses the key 'h'"),
        ("effects:\n  - snap:\n    dither: none", r":3: indent 'dither' further"),
        ("effects:\n  - snap: {name: a}\n  - bits: {name: a}", r":3: two effects are named 'a'"),
        ("effects:\n  - cycle: [[0, 3], [3, 5]]", r":2: the ranges .* overlap"),
        ("effects: snap", r":1: effects is a list"),
        ("scale: fit\nscale: fit", r":2: 'scale' is given twice"),
        ("pixel_size: 1\nPixel-Size: 1", r":2: pixel_size is given twice"),
        ("pallete: nes", r":1: unknown key 'pallete'; did you mean 'palette'"),
        ("palette:\nscale: fit", r":1: palette has no value"),
        ("palette: [00000000]", r":1: every entry of the palette is transparent"),
        ("palette: [#ff0000, #00ff00]", r':1: #ff0000 starts a YAML comment; quote it: "#ff0000"'),
        ("palette: [\n  000000,\n  #ff0000,\n  ffffff]", r":3: #ff0000 starts a YAML comment"),
        ("palette:\n  - #ff0000", r":2: #ff0000 starts a YAML comment"),
        ("effects:\n\t- snap", r":2: YAML cannot be indented with tabs"),
        ("effects:\n  - snap: {dither: none", r":2: this is not valid YAML"),
        ('palette: ".\\My.hex"', r":1: in double quotes a backslash is an escape"),
        ("scale: fit\npalette:\xa0nes\neffects: []", r":3: a no-break space"),
        ("# nothing yet\n", r":1: the file is empty"),
        ("scale: fit".encode("utf-16"), r":1: this is not UTF-8 text"),
        ("extends: look.yaml", r":1: look.yaml extends itself"),
        ("palette: !!python/object/apply:os.getcwd []", r":1: a palette has 1 to"),
    ],
)
def test_errors_name_the_file_line_and_cause(text, message):
    with pytest.raises(Error, match=r"look\.yaml" + message):
        load(text)


def test_an_error_in_a_palette_file_names_that_file():
    Path("bad.hex").write_text("000000\n12345z\n")
    with pytest.raises(Error, match=r"bad\.hex:2: "):
        load("palette: bad.hex")


def test_extends_overrides_by_name_and_appends_the_rest():
    chain = load(
        "extends: gameboy\npalette: gameboy-dmg\neffects:\n  - scanlines\n  - ramp: {dither: checker}"
    )
    assert [step.name for step in chain] == ["ramp", "scanlines"]
    assert (chain["ramp"]["dither"], chain["ramp"]["black"]) == (
        "checker",
        Chain.load("gameboy")["ramp"]["black"],
    )
    assert chain.palette.name == "Game Boy DMG"


def test_anchors_and_merges():
    chain = load("effects:\n  - snap: &mine {dither: lines}\n  - ramp: {<<: *mine, black: 0.1}")
    assert (chain["ramp"]["dither"], chain["ramp"]["black"]) == ("lines", 0.1)


def test_changes_from_code():
    chain = Chain.load({"effects": ["snap", "bits", "bits"]})
    chain.add("vignette", strength=0.1, index=0)
    chain.move("snap", 0)
    chain.remove(-1)
    assert [step.name for step in chain] == ["snap", "vignette", "bits"]
    assert chain["vignette"]["strength"] == 0.1
    assert "bits" in chain


@pytest.mark.parametrize(
    "statement",
    [
        "chain['snap']['strength'] = float('nan')",
        "chain['snap']['offset'] = (0, float('inf'))",
        "chain['snap']['strength'] = True",
        "chain['snap']['strenght'] = 1",
        "chain['snap'].enabled = 'maybe'",
        "chain['snapp']",
        "chain['bits']",
        "chain.palette = 'nothing'",
        "chain.scale = 2",
        "chain.pixel_size = 1.5",
        "chain.add('vignette', strength=3)",
    ],
)
def test_a_wrong_assignment_raises_and_changes_nothing(statement):
    chain = Chain.load({"effects": ["snap", "bits", "bits"]})
    before = chain.copy()
    with pytest.raises(Error):
        exec(statement)
    assert chain.looks_like(before)


def test_a_misspelt_attribute_raises():
    with pytest.raises(AttributeError):
        Chain.load("nes").pallete = "c64"


def test_the_schema_accepts_good_chains_and_refuses_bad():
    validator = jsonschema.Draft7Validator(json_schema())
    validator.check_schema(validator.schema)
    for path in [
        *preset_folder().glob("*.yaml"),
        *ROOT.glob("examples/*.yaml"),
        *ROOT.glob("tests/released/*.yaml"),
    ]:
        validator.validate(yaml.safe_load(path.read_text()))
    for bad in (
        "effects: [snpa]",
        "effects: [{snap: {dither: no-such}}]",
        "effects: [{vignette: 2}]",
        "scal: fit",
    ):
        assert not validator.is_valid(yaml.safe_load(bad))


def test_the_longest_chain_and_the_largest_inline_palette_load():
    assert len(Chain.load({"effects": ["bits"] * limits.CHAIN_EFFECTS})) == limits.CHAIN_EFFECTS
    colors = ", ".join(f"{number:06x}" for number in range(limits.PALETTE_COLORS))
    assert len(load(f"palette: [{colors}]").palette) == limits.PALETTE_COLORS
