"""Array parameters of effect files: declaring, giving, drawing and saving them."""

from pathlib import Path

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

import palettefx
from palettefx import limits
from palettefx.chain.declaration import parse_declaration
from palettefx.chain.describe import allowed, json_schema
from palettefx.chain.document import parse_document
from palettefx.chain.effect_files import load_effect
from palettefx.chain.spelling import portable
from tests.support import effect, flat, wait_for

LAMPS = parse_declaration("uniform vec3 lamps[4]; // [x, y, radius=8, color] Text.")


def showing(declaration, *pixels, name="mine.glsl"):
    """An effect whose pixel number i is the ith expression, in 8-bit levels."""
    cases = "".join(f"if (game_pixel.x == {x}) shown = vec3({code});\n" for x, code in enumerate(pixels))
    body = f"vec3 shown = color.rgb * 255.0;\n{cases}return vec4(shown / 255.0, 1);"
    Path(name).write_text(f"{declaration}\nvec4 effect(vec4 color) {{\n{body}}}")
    return f"./{name}"


def shown(path, settings=None, width=1):
    return effect(flat((0, 0, 0), width, 1), path, settings)[0].tolist()


@pytest.mark.parametrize(
    ("declaration", "code", "rows", "wanted"),
    [
        ("uniform float a[8]; // [0, 9]", "a[0], a[1], a[7]", [3, "4"], [3, 4, 0]),
        ("uniform int a[3];", "a[0], a[2], a_size", np.array([7, 8, 9]), [7, 9, 3]),
        ("uniform vec2 a[16];", "a[1], a_size", ((1, 2), pygame.Vector2(3, 4)), [3, 4, 2]),
        ("uniform ivec4 a[1];", "a[0].yzw", [[1, 2, 3, 4]], [2, 3, 4]),
        ("uniform vec3 a[4]; // [color]", "a[1] * 255.0", ["fff000", "001122"], [0, 17, 34]),
        ("uniform vec4 a[4]; // [color]", "a[0].gba * 255.0", [(1, 2, 3, 4)], [2, 3, 4]),
        ("uniform int a[4]; // [at, color]", "a_color[1].rg * 255.0, a[1]", [1, [9, (5, 6, 7)]], [5, 6, 9]),
        ("uniform vec3 a[64];", "a[0]", [[1, 2, 3]] * 64, [1, 2, 3]),  # the driver keeps only one row
        ("uniform vec3 a[64];", "5, 5, a_size", [[1, 2, 3]], [5, 5, 1]),  # and here none
        ("uniform float a[4] = float[4](1., 2., 3., 4.);", "a[0], a[3], a_size", None, [1, 4, 4]),
        ("uniform float a[4] = float[](1., 2.);", "a[0], a[1], a_size", [], [0, 0, 0]),
        ("uniform vec2 a[] = vec2[](vec2(1, 2), vec2(3));", "a[1], a.length()", None, [3, 3, 2]),
        ("uniform vec3 a[2] = vec3[](vec3(1, 0, .2)); // [color]", "a[0] * 255.0", None, [255, 0, 51]),
        ("uniform float a_size = 6.5;\nuniform float a[2];", "a[0], a_size * 2.0, 0", [1], [1, 13, 0]),
    ],
)
def test_rows_reach_the_shader(declaration, code, rows, wanted):
    assert shown(showing(declaration, code), None if rows is None else {"a": rows}) == [wanted]


def test_a_shorter_list_leaves_nothing_of_the_last():
    path = showing("uniform float a[2];", "a[0], a[1], a_size")
    assert [shown(path, {"a": rows}) for rows in ([1, 2], [1], [1, 2])] == [
        [[1, 2, 2]],
        [[1, 0, 1]],
        [[1, 2, 2]],
    ]


def test_the_ways_to_give_a_rows_colour():
    ways = [
        [1, 2, 3, color] for color in ("001122", "#001122", 0x001122, (0, 17, 34), pygame.Color(0, 17, 34))
    ]
    for rows in (*([way] for way in ways), np.array([[1, 2, 3, 0, 17, 34]], np.float32)):
        assert LAMPS.parse(rows) == ((1, 2, 3, (0, 17, 34, 255)),)
    assert LAMPS.parse(np.ones((1, 3))) == ((1, 1, 1, (255,) * 4),)
    assert LAMPS.rows.fresh == (0, 0, 8, (255,) * 4)
    assert allowed(LAMPS) == "up to 4 rows, each [x, y, radius, colour]"


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("5", "3: points must be a list, not '5'"),
        ("[1, 2, 3]", r"3: row 1 of points: a row is \[x, y, radius, colour\], not '1'"),
        ("\n       - [1, 2, 3]\n       - [1, 2, big]", "5: row 2 of points: radius must be a number"),
        ("[[1, 2, 3, orange]]", "3: row 1 of points: 'orange' is not a colour"),
        ("[[1, 2, 3, 4, 5, 300]]", "3: row 1 of points: a channel of the colour must be from 0 to 255"),
        (str([[1, 2, 3]] * 65), "3: points holds up to 64 rows, not 65"),
    ],
)
def test_a_wrong_row_is_located(rows, message):
    Path("look.yaml").write_text(f"effects:\n  - light:\n      points: {rows}\n")
    with pytest.raises(palettefx.Error, match=f"look.yaml:{message}"):
        palettefx.Chain.load("look.yaml")


@pytest.mark.parametrize(
    ("declaration", "message"),
    [
        ("uniform bool a[2];", "holds numbers, vectors or colours"),
        ("uniform sampler2D a[2];", "holds numbers, vectors or colours"),
        ("uniform int a[2]; // {soft, hard}", "holds numbers, vectors or colours"),
        ("uniform float a[2]; // [0, 1, optional]", "never optional"),
        ("uniform float a[COUNT];", "the length of a is a whole number"),
        ("uniform float a[0];", "the length of a must be from 1 to 192"),
        ("uniform float a[2] = 1.0;", r"is written float\[\]"),
        ("uniform float a[1] = float[](1., 2.);", "holds up to 1 row, not 2"),
        ("uniform float a[1] = float[](2.); // [0, 1]", "must be from 0 to 1"),
        ("uniform vec3 a[2]; // [x, y, color]", "has 3 numbers to name, not 2"),
        ("uniform vec3 a[97]; // [x, y, z, color]", "limit of 192 rows"),
    ],
)
def test_a_wrong_declaration_is_located(declaration, message):
    with pytest.raises(palettefx.Error, match=f"mine.glsl:1: .*{message}"):
        load_effect(showing(declaration))


def test_effects_share_a_pass_only_while_their_arrays_fit(cli):
    for length, draws in ((limits.ARRAY_ROWS // 2, 2), (limits.ARRAY_ROWS, 3)):
        path = showing(f"uniform float more[{length}];", "shown + more[more_size - 1]")
        Path("look.yaml").write_text(f"effects: [{path}: [9, 1], {path}: [2]]")
        assert cli("check", "look.yaml", "--plan")[1].count(" draw ") == draws
        assert palettefx.apply(flat((0, 0, 0), 1, 1), "look.yaml").tolist() == [[[3, 3, 3]]]


_numbers = st.floats(-1e9, 1e9) | st.integers(-999, 999)


@given(st.lists(st.tuples(_numbers, _numbers, _numbers, st.tuples(*[st.integers(0, 255)] * 4)), max_size=4))
def test_rows_survive_being_written(rows):
    parsed = LAMPS.parse(rows)
    assert LAMPS.parse(parse_document(str(portable(LAMPS.to_data(parsed), Path())))) == parsed == tuple(rows)


def test_saving_keeps_the_text_of_rows_that_did_not_change():
    text = "effects:\n  - light:\n      points:\n        - [1, 2, 3, 001122]  # the door\n"
    Path("look.yaml").write_text(text)
    chain = palettefx.Chain.load("look.yaml")
    chain["light"]["ambient"] = 0.25
    chain.save("look.yaml")
    assert text in Path("look.yaml").read_text()
    chain["light"]["points"] = [*chain["light"]["points"], np.array([4.5, 5, 6])]
    chain.save("look.yaml")
    assert "# the door" in Path("look.yaml").read_text()
    assert palettefx.Chain.load("look.yaml")["light"]["points"] == (
        (1, 2, 3, (0, 17, 34, 255)),
        (4.5, 5, 6, (255,) * 4),
    )


def test_the_schema_knows_a_row():
    validator = pytest.importorskip("jsonschema").Draft7Validator(json_schema())
    good, bad = [[], [[1, 2, 3]], [[1, 2, 3, "ffd080"]]], [[1, 2, 3], [[1, 2]], [[1, 2, 3, "warm"]]]
    for rows in good + bad:
        assert validator.is_valid({"effects": [{"light": {"points": rows}}]}) == (rows in good)


def test_the_panel_adds_and_removes_rows(launch):
    look = Path("look.yaml")
    look.write_text("effects:\n  - light: {points: [[1, 2, 3]]}\n")
    app = launch("-m", "palettefx", "chart", "--chain", look.name).wait_for_a_picture()
    app.key("Tab")
    add, remove_first = (1092, 236), (1261, 264)
    app.click(*add)
    app.click(*remove_first)
    app.key("ctrl+s")
    wait_for(lambda: palettefx.Chain.load(look)["light"]["points"] == ((80, 60, 56, (255,) * 4),))


@pytest.mark.parametrize(
    "declaration",
    [
        "#define MOST 3\nuniform float w[MOST];",
        "const int MOST = 3;\nuniform float w[ MOST ];",
        "uniform float[3] w;",
    ],
)
def test_the_usual_ways_to_write_a_length(declaration):
    Path("a.glsl").write_text(declaration + "\nvec4 effect(vec4 c) { return vec4(w[0], w[1], w[2], 1.0); }")
    assert effect(flat((0, 0, 0)), "./a.glsl", {"w": [1, 0.2]})[0, 0].tolist() == [255, 51, 0]
    with pytest.raises(palettefx.Error, match="up to 3 rows"):
        effect(flat((0, 0, 0)), "./a.glsl", {"w": [1] * 4})
