"""Palette files: each format, files as people save them, damage, limits and writing."""

import json
import struct
import subprocess
import sys
import time
import zipfile
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from palettefx import Error, limits
from palettefx.color import parse_color, to_hex
from palettefx.palette.formats import READ_SUFFIXES, WRITE_SUFFIXES, PaletteFile, read_palette, write_palette
from palettefx.palette.formats.reading import parse_palette

REAL_FILES = Path(__file__).parents[2] / "shared" / "palette-files"
PAIR = ["2c2137", "087809"]
RGB = bytes.fromhex("".join(PAIR))
quick = settings(derandomize=True, deadline=None, database=None, max_examples=40)


def pixels(*colors):
    return np.array([parse_color(color) for color in colors], np.uint8)


def read(content, suffix, row=None):
    content = content.encode() if isinstance(content, str) else content
    return [to_hex(color) for color in parse_palette(content, suffix, row).colors]


def image_file(rows, scale=1, kind="PNG"):
    array = np.array([pixels(*row) for row in rows]).repeat(scale, 0).repeat(scale, 1)
    Image.fromarray(array).save(buffer := BytesIO(), kind)
    return buffer.getvalue()


def riff(before=b""):
    body = b"PAL " + before + b"data" + struct.pack("<I2H", 12, 0x300, 2) + RGB[:3] + b"\0" + RGB[3:] + b"\4"
    return b"RIFF" + struct.pack("<I", len(body)) + body


def ase(*swatches):
    name = "é🎨\0".encode("utf-16-be")
    name = struct.pack(">H", len(name) // 2) + name
    colors = [
        (1, name + struct.pack(f">4s{len(values)}fH", model, *values, 2)) for model, *values in swatches
    ]
    blocks = [(0xC001, name), *colors, (0xC002, b"")]
    body = b"".join(struct.pack(">HI", kind, len(data)) + data for kind, data in blocks)
    return b"ASEF" + struct.pack(">2HI", 1, 0, len(blocks)) + body


def aco(version, *swatches):
    name = struct.pack(">I", 2) + "é\0".encode("utf-16-be") if version == 2 else b""
    body = b"".join(struct.pack(">5H", *swatch) + name for swatch in swatches)
    return struct.pack(">2H", version, len(swatches)) + body


def aseprite(*chunks):
    body = b"".join(struct.pack("<IH", len(data) + 6, kind) + data for kind, data in chunks)
    frame = struct.pack("<I2H4xI", len(body) + 16, 0xF1FA, len(chunks), 0) + body
    return struct.pack("<IH122x", len(frame) + 128, 0xA5E0) + frame


def kpl(xml, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := BytesIO(), "w", method) as archive:
        archive.writestr("colorset.xml", xml)
    return buffer.getvalue()


def entry(color, row=0, column=0):
    return f'<ColorSetEntry>{color}<Position row="{row}" column="{column}"/></ColorSetEntry>'


ACO_PAIR = [(0, 44 * 257, 33 * 257, 55 * 257, 0), (0, 8 * 256, 120 * 256, 9 * 256, 0)]
OLD_CHUNK = (0x0004, b"\1\0\0\2" + RGB)
NEW_CHUNK = (
    0x2019,
    struct.pack("<3I8x", 2, 0, 1) + b"\1\0" + RGB[:3] + b"\xff\2\0hi\0\0" + RGB[3:] + b"\xff",
)
KPL_PAIR = entry('<RGB r="0.0314" g="0.4706" b="0.0353"/>', 1) + entry(
    '<sRGB r="0.1725" g="0.1294" b="0.2157"/>'
)
SAMPLES = {
    "gimp.gpl": b"GIMP Palette\nName: Two\n# note\n44 33 55 123456\n8 120 9\n",
    "lospec.hex": b"2c2137\n087809\n",
    "paint.txt": b"; note\nFF2C2137\nFF087809\n",
    "jasc.pal": b"JASC-PAL\n0100\n2\n44 33 55\n8 120 9",
    "riff.pal": riff(),
    "riff-with-info.pal": riff(b"LIST\3\0\0\0abc\0"),
    "table.act": RGB.ljust(768, b"\0") + b"\0\2\xff",
    "adobe.ase": ase((b"RGB ", 44 / 255, 33 / 255, 55 / 255), (b"rgb ", 8 / 255, 120 / 255, 9 / 255)),
    "old.aseprite": aseprite((0x2007, bytes(16)), OLD_CHUNK),
    "new.ase": aseprite(NEW_CHUNK, (0x0004, b"\1\0\0\1abc")),
    "one.aco": aco(1, *ACO_PAIR),
    "two.aco": aco(2, *ACO_PAIR),
    "both.aco": aco(1, *ACO_PAIR) + aco(2, *ACO_PAIR),
    "krita.kpl": kpl(f"<ColorSet>{KPL_PAIR}</ColorSet>"),
    "lospec.json": b'{"name": "Two", "colors": ["2c2137", "087809"]}',
    "pixelorama.json": b'{"colors": [{"color": "(0.0314, 0.4706, 0.0353, 1)", "index": 5},'
    b' {"color": "(0.1725, 0.1294, 0.2157, 1)", "index": 0}]}',
    "pixelorama-2020.json": b'{"colors": [{"data": "ff2c2137"}, {"data": "ff087809"}]}',
    "strip.png": image_file([PAIR], 3),
    "strip.gif": image_file([PAIR], kind="GIF"),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_each_format_is_read(name):
    assert read(SAMPLES[name], Path(name).suffix) == PAIR
    assert Path(name).suffix in READ_SUFFIXES


@pytest.mark.parametrize("name", [name for name in SAMPLES if not name.endswith((".act", ".aco"))])
def test_content_decides_over_a_wrong_suffix(name):
    assert read(SAMPLES[name], ".txt") == PAIR


@pytest.mark.skipif(not REAL_FILES.is_dir(), reason="the collection of real files is not beside the checkout")
def test_real_files():
    for name, case in json.loads((REAL_FILES / "expected.json").read_text(encoding="utf-8")).items():
        colors, wanted = read_palette(REAL_FILES / name).colors, pixels(*case["colors"]).astype(int)
        assert colors.shape == wanted.shape, name
        assert abs(wanted - colors)[wanted[:, 3] > 0].max() <= case["tolerance"], name


@pytest.mark.parametrize("gap", [" ", "\t", "   "])
@pytest.mark.parametrize("ending", ["\n", "\r\n", " \r\n\r\n", "\r"])
@pytest.mark.parametrize("name", ["", " dark 2", "\t123456"])
def test_palette_file_whitespace(gap, ending, name):
    lines = ["\ufeffGIMP Palette", f"{gap}44{gap}33{gap}55{name}", f"8{gap}120{gap}9{name}"]
    assert read(ending.join(lines), ".gpl") == PAIR


@pytest.mark.parametrize(
    ("text", "suffix"),
    [
        ("My night palette\n\n#2C2137,\n0x087809,,\n", ".hex"),
        ('# darks\n"2c2137", "087809" // both\n', ".hex"),
        ("2c2137 ; plum\n087809", ".txt"),
        ("2c2137\n087809\n", ".pal"),
        ("2c2137\n087809\n", ""),
        ("My night palette\ngimp palette\nNAME: x\n44,33,55,\n008 120 009", ".gpl"),
        ("\ufeffjasc-pal\r\n0100\r\n\r\n2\r\n44\t33\t55 255\r\n8 120 9\r\n\x1a", ".pal"),
        ('\ufeff{"Colours": ["#2C2137", [8, 120, 9]]}', ".json"),
    ],
)
def test_text_as_people_save_it(text, suffix):
    assert read(text, suffix) == PAIR


@pytest.mark.parametrize(
    "typo",
    [
        "2c213",
        "2c213g",
        "oooooo",
        "zzzzzz",
        "#2c21",
        "# 2c2137",
        "2c 21 37",
        "ff00 0g",
        "red",
        "2c213g night sky",
    ],
)
def test_a_mistyped_colour_is_never_taken_for_a_title(typo):
    with pytest.raises(Error, match="is not a colour") as raised:
        read(f"{typo}\n087809\n", ".hex")
    assert raised.value.line == 1


def test_alpha():
    assert read("11223344\n", ".hex") == read("44112233\n", ".txt") == ["11223344"]
    assert read("GIMP Palette\nChannels: RGBA\n17 34 51 68 x\n", ".gpl") == ["11223344"]
    assert read("GIMP Palette\n17 34 51 68\n", ".gpl") == ["112233"]


def test_colour_models():
    swatches = [(b"CMYK", 1, 0, 0, 0.5), (b"LAB ", 0.5429, 80.8, 69.89), (b"Gray", 1)]
    assert read(ase(*swatches), ".ase") == ["008080", "ff0000", "ffffff"]
    swatches = [
        (1, 21845, 65535, 65535, 0),
        (2, 0, 65535, 65535, 65535),
        (7, 10000, 0, 0, 0),
        (8, 10000, 0, 0, 0),
    ]
    assert read(aco(1, *swatches), ".aco") == ["00ff00", "00ffff", "ffffff", "000000"]
    grouped = f"""<Group>{entry('<Lab L="100" a="0" b="0"/>')}</Group>{entry('<Gray g="0"/>', 3)}"""
    assert read(kpl(f'<ColorSet version="2.0">{grouped}</ColorSet>'), ".kpl") == ["000000", "ffffff"]


def test_tables():
    assert read(bytes([63, 32, 0]) * 256, ".pal") == ["ff8200"] * 256
    assert read(b"\xff\xd8\xff" * 64, ".pal") == ["ffd8ff"] * 64  # a JPEG begins the same way
    assert read(RGB * 128, ".act") == PAIR * 128
    assert read(RGB * 128 + b"\0\2\0\0 more", ".act") == PAIR
    assert read(aseprite((0x0011, b"\1\0\1\1\x3f\0\0")), ".ase") == ["000000", "ff0000"]


def test_names_and_authors():
    for content, suffix in [
        ("GIMP Palette\nName: Été\n# Author: Zoë\n0 0 0", ".gpl"),
        ("GIMP Palette\n#Palette Name: Été\n#Author: Zoë\n0 0 0", ".gpl"),
        ('{"name": "Été\\n", "author": "Zoë", "colors": ["000000"]}', ".json"),
    ]:
        palette = parse_palette(content.encode(), suffix)
        assert (palette.name, palette.author) == ("Été", "Zoë")


@pytest.mark.parametrize("scale", [1, 5])
def test_strips_and_sheets(scale):
    strip = ["ff0000", "ff0000", "00000000", "0000ff80"]
    assert read(image_file([strip], scale), ".png") == strip
    assert read(image_file([[color] for color in strip], scale), ".png") == strip
    sheet = image_file([strip, PAIR * 2, PAIR * 2], scale)
    assert [read(sheet, ".png", row) for row in range(3)] == [strip, PAIR * 2, PAIR * 2]
    assert read(sheet, ".png") == [*strip[1:], *PAIR]
    for row in (-1, 3):
        with pytest.raises(Error, match="rows 0 to 2"):
            read(sheet, ".png", row)
    with pytest.raises(Error, match="not an image"):
        read(SAMPLES["gimp.gpl"], ".gpl", 0)


def test_the_transparent_pixels_of_a_picture_are_one_entry():
    assert read(image_file([["ff000000", "2c2137"], ["087809", "00ff0000"]]), ".png") == ["00000000", *PAIR]


def huge_png():
    Image.new("1", (5000, 5000)).save(buffer := BytesIO(), "PNG")
    return buffer.getvalue()


REFUSED = [
    (".gpl", "is empty", lambda: b""),
    (".gpl", "no colours", lambda: "GIMP Palette\n"),
    (".gpl", "must begin", lambda: "44 33 55\n"),
    (".gpl", "from 0 to 255", lambda: "GIMP Palette\n44 33 256\n"),
    (".gpl", "from 0 to 255", lambda: "GIMP Palette\n44 33 5.5\n"),
    (".gpl", "UTF-8", lambda: "GIMP Palette\n44 33 55\n".encode("utf-16")),
    (".pal", "UTF-8", lambda: "JASC-PAL\n0100\n1\n44 33 55\n".encode("utf-16")),
    (".hex", "cut short", lambda: "11223344\n112233"),
    (".hex", "65,536 colours", lambda: "000000\n" * 65_537),
    (".hex", "200,000 lines", lambda: "\n" * 300_000),
    (".hex", "4 MB", lambda: ";" * (limits.PALETTE_TEXT_BYTES + 1)),
    (".pal", "promises 999999999", lambda: "JASC-PAL\n0100\n999999999\n0 0 0\n"),
    (".pal", "192, 768 or 1536", lambda: bytes(300)),
    (".act", "no Adobe Color Table", lambda: b"\x80" * 900),
    (".bin", "not a palette", lambda: b"\0\1\2"),
    (".ase", "nan", lambda: ase((b"RGB ", float("nan"), 0, 0))),
    (".ase", "colour model 'HSV '", lambda: ase((b"HSV ", 0, 0, 0))),
    (".ase", "200,000 blocks", lambda: b"ASEF\0\1\0\0\xff\xff\xff\xff"),
    (".ase", "65,536 colours", lambda: aseprite((0x2019, struct.pack("<3I8x", 2**32 - 1, 0, 0)))),
    (".aco", "colour space 3", lambda: aco(1, (3, 0, 0, 0, 0))),
    (".json", "no palette", lambda: '{"a": 1}'),
    (".json", "entry 1", lambda: '["2c2137", 112233]'),
    (".json", "entry 0", lambda: '[{"color": "(nan, 0, 0, 1)"}]'),
    (".json", "comma", lambda: '["2c2137",\n]'),
    (".json", "nested too deeply|cut short", lambda: "[" * 150_000),
    (".kpl", "expands past", lambda: kpl(bytes(limits.ARCHIVE_MEMBER_BYTES + 1))),
    (".kpl", "entities", lambda: kpl('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>')),
    (".kpl", "compressed in a way", lambda: kpl("<a/>", zipfile.ZIP_BZIP2)),
    (".kpl", "has no colour", lambda: kpl(f"<ColorSet>{entry('')}</ColorSet>")),
    (".kpl", "impossible value", lambda: kpl("<ColorSet>" + entry('<Gray g="inf"/>') + "</ColorSet>")),
    (".png", "palettefx palette extract", lambda: image_file([range(4097)])),
    (".png", "5000x5000.*extract", huge_png),
    (".png", "32 scans or text chunks", lambda: SAMPLES["strip.png"] + b"iCCP" * 33),
    (".gif", "200,000 pieces", lambda: b"GIF89a\1\0\1\0" + bytes(300_000)),
]


@pytest.mark.parametrize(("suffix", "cause", "content"), REFUSED)
def test_refusals_are_quick_and_name_the_cause(suffix, cause, content):
    content, start = content(), time.process_time()
    with pytest.raises(Error, match=cause):
        read(content, suffix)
    assert time.process_time() - start < 1


def test_errors_name_the_file_and_the_line(tmp_path):
    path = tmp_path / "bad.GPL"
    with pytest.raises(Error, match=r"bad\.GPL: cannot read"):
        read_palette(path)
    path.write_text("GIMP Palette\n\n1 2\n")
    with pytest.raises(Error, match=r"bad\.GPL:3: '1 2'"):
        read_palette(path)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_truncated_file_is_never_half_read(name):
    content, suffix = SAMPLES[name], Path(name).suffix
    for size in range(len(content)):
        with suppress(Error):
            colors = read(content[:size], suffix)
            # These state no count, and a colour table is whole without one.
            if suffix not in (".gpl", ".hex", ".txt") and (suffix, size) != (".act", 768):
                assert colors == PAIR


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", SAMPLES)
@quick
@given(st.integers(0, 1000), st.integers(0, 4), st.binary(max_size=8))
def test_any_damage_gives_colours_or_an_error(name, place, removed, added):
    content = bytearray(SAMPLES[name])
    place %= len(content)
    content[place : place + removed] = added
    with suppress(Error):
        assert read(bytes(content), Path(name).suffix)


@quick
@given(st.binary(max_size=900))
def test_any_bytes_give_colours_or_an_error(content):
    for suffix in READ_SUFFIXES:
        with suppress(Error):
            assert read(content, suffix)


@pytest.mark.parametrize("suffix", sorted(WRITE_SUFFIXES))
@quick
@given(st.lists(st.binary(min_size=4, max_size=4), min_size=1, max_size=20), st.booleans(), st.text())
def test_what_is_written_reads_back_equal(tmp_path_factory, suffix, entries, opaque, name):
    path = tmp_path_factory.getbasetemp() / f"round-trip{suffix}"
    colors = pixels(*(color.hex() for color in entries))
    if opaque or suffix in (".pal", ".act"):
        colors[:, 3] = 255
    write_palette(path, PaletteFile(colors, name, name))
    assert np.array_equal(read_palette(path).colors, colors)


@pytest.mark.parametrize("suffix", [".gpl", ".json"])
def test_names_stay_text(tmp_path, suffix):
    write_palette(path := tmp_path / f"a{suffix}", PaletteFile(pixels(*PAIR), "Été\n1 2 3", "Zoë\r4 5 6"))
    palette = read_palette(path)
    assert (len(palette.colors), palette.name, palette.author) == (2, "Été 1 2 3", "Zoë 4 5 6")


@pytest.mark.parametrize(
    ("suffix", "colors", "cause"),
    [
        (".pal", ["11223344"], "cannot hold transparency"),
        (".act", ["11223344"], "cannot hold transparency"),
        (".act", range(257), "more than 256"),
        (".act", ["415345", "460000"], "taken for another format"),
        (".png", range(4097), "more than 4,096"),
        (".aco", PAIR, r"one of \.gpl"),
        (".gpl", [], "at least one"),
    ],
)
def test_a_refused_write_leaves_the_earlier_file(tmp_path, suffix, colors, cause):
    (path := tmp_path / f"a{suffix}").write_text("earlier")
    with pytest.raises(Error, match=cause):
        write_palette(path, PaletteFile(pixels(*colors)))
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]


def test_reading_text_imports_no_heavy_library(tmp_path):
    (path := tmp_path / "a.gpl").write_bytes(SAMPLES["gimp.gpl"])
    code = (
        "import pathlib, sys; from palettefx.palette.formats import read_palette;"
        "read_palette(pathlib.Path(sys.argv[1]));"
        "assert not {'PIL', 'xml', 'pygame', 'moderngl'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code, path], check=True)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "#ff000080\n"),
        ("a.txt", "80ff0000\n"),
        *(
            (name, ";paint.net Palette File\r\n;Colors: 1\r\n80FF0000\r\n")
            for name in ("a.pal", "a.hex", "a.gpl")
        ),
        ("a.pal", "\ufeff; Paint.NET-Palettendatei für mich\n80FF0000\n"),
        ("a.hex", "ff000080\n; paint.net palette, converted\n"),
        ("a.hex", "; not from Paint.NET\nff000080\n"),
    ],
)
def test_which_end_holds_the_alpha(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    assert read_palette(tmp_path / name).colors.tolist() == [[255, 0, 0, 128]]
