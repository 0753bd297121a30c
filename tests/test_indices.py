"""Indices, tables and chunks are data to a game engine, and come through a conversion."""

import struct
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image, ImageSequence
from PIL.GifImagePlugin import getdata

from palettefx import Chain, Error, Palette
from palettefx.color import unpacked
from palettefx.pictures.numbering import numbered
from palettefx.pictures.picture import Indexed
from tests.support import chunks_of, noise, png_of, put

# Entry 3 repeats entry 1, and entry 4 is unused.
TABLE = [(0, 255, 255), (200, 40, 40), (30, 30, 90), (200, 40, 40), (1, 2, 3), (240, 220, 160)]
NUMBERS = [5, 3, 0, 1, 2]


def put_indexed(name, table=TABLE, numbers=NUMBERS, **options):
    image = Image.fromarray(np.array([numbers] * 2, np.uint8))
    image.putpalette(np.array(table, np.uint8).tobytes())
    image.save(name, optimize=False, **options)
    return image.copy()


@pytest.fixture
def convert(cli):
    def run(source, *options, chain="effects: []", output="out.png"):
        Path("chain.yaml").write_text(chain)
        status, _, errors = cli("convert", source, "-o", output, "--chain", "chain.yaml", *options)
        assert status == 0, errors
        with Image.open(output) as image:
            table = np.reshape(image.getpalette() or [], (-1, 3)).tolist()
            return np.asarray(image)[0].tolist(), list(map(tuple, table)), image.info.get("transparency")

    return run


@pytest.mark.parametrize("hidden", [3, 400])
@pytest.mark.parametrize("chain", ["effects: [snap]", "effects: []"])
def test_hidden_colors_share_the_palettes_transparent_entry(convert, hidden, chain):
    pixels = noise(hidden + 2, 1, 4) * np.uint8([1, 1, 1, 0])
    pixels[0, :2] = (9, 9, 9, 255), (99, 0, 0, 255)
    put("in.png", pixels)
    table = [(99, 0, 0), (0, 255, 0), (9, 9, 9)]
    assert convert("in.png", "--palette", "630000,00ff0000,090909", chain=chain) == (
        [2, 0] + [1] * hidden,
        table,
        1,
    )
    numbers, table, clear = convert("in.png", "--palette", "630000,090909", chain=chain)
    assert (numbers, len(table), clear) == ([1, 0] + [2] * hidden, 3, 2)


@pytest.mark.parametrize("source", [".png", ".gif", ".bmp", ".tga", ".pcx", ".tif"])
@pytest.mark.parametrize("target", [".png", ".gif", ".bmp"])
def test_an_unchanged_picture_keeps_its_indices_and_table(convert, source, target):
    clear = {"transparency": 0} if {source, target} <= {".png", ".gif"} else {}
    put_indexed(f"in{source}", **clear)
    numbers, table, transparent = convert(f"in{source}", "--scale", 2, output=f"out{target}")
    assert (numbers, table[:6], transparent) == (
        np.repeat(NUMBERS, 2).tolist(),
        TABLE,
        clear.get("transparency"),
    )
    assert len(table) == 6 or {source, target} != {".png"}


@pytest.mark.parametrize(
    ("chain", "changed"),
    [
        ("{palette: nes, effects: []}", {}),
        ("{palette: {file: in.png, table: true}, effects: [snap]}", {}),
        ("{palette: [00ffff, c82828, 1e1e5a, c82828, 010203, f0dca0], effects: [snap]}", {}),
        ("{palette: [00ffff, c82828, 1e1e5b, c82828, 010203, f0dca0], effects: [snap]}", {2: (30, 30, 91)}),
        ("effects: [swap: {from: [1e1e5a], to: [00ff00], tolerance: 0}]", {2: (0, 255, 0)}),
        ("effects: [bits: 1]", {1: (255, 0, 0), 2: (0, 0, 0), 3: (255, 0, 0), 5: (255, 255, 255)}),
    ],
)
def test_pixels_keep_their_entries_through_effects(convert, chain, changed):
    put_indexed("in.png", transparency=0)
    table = [changed.get(number, color) for number, color in enumerate(TABLE)]
    assert convert("in.png", chain=chain) == (NUMBERS, table, 0)


def test_an_unused_entry_does_not_undo_the_palettes_order(convert):
    put_indexed("in.png", transparency=0)
    chain = "{palette: gameboy, effects: [snap, outline: {color: '010203', around: sprites}]}"
    assert Palette(convert("in.png", chain=chain)[1][:4]) == Palette.load("gameboy")


@pytest.mark.parametrize("table", [[(0, 0, 0), (255, 255, 255)], [(0, 0, 0), (1, 1, 1), (2, 2, 2)]])
def test_a_bmp_whose_table_is_plain_greys(convert, table):
    put_indexed("in.bmp", table, [0, 1, 1, 0])
    assert convert("in.bmp") == ([0, 1, 1, 0], table, None)


def test_a_palette_that_is_snapped_to_sets_the_order(convert):
    put_indexed("in.png", transparency=0)
    numbers, _, clear = convert("in.png", "--palette", "f0dca0,1e1e5a,c82828", chain="effects: [snap]")
    assert (numbers, clear) == ([0, 2, 3, 2, 1], 3)


@pytest.mark.parametrize("suffix", [".gif", ".png"])
def test_an_animation_keeps_its_indices(convert, suffix):
    rows = [NUMBERS, [2, 1, 0, 3, 3], [5, 2, 2, 3, 0]]
    first, *rest = (put_indexed("frame.png", numbers=row) for row in rows)
    if suffix == ".gif":  # Pillow's writer merges repeated entries, so only its frames are used
        head = b"GIF89a\5\0\2\0\xf2\0\0" + bytes(first.getpalette()).ljust(24, b"\0")
        frames = (part for frame in (first, *rest) for part in getdata(frame, disposal=2, transparency=0))
        Path("in.gif").write_bytes(b"".join([head, *frames, b";"]))
    else:
        first.save("in.png", save_all=True, append_images=rest, transparency=0)
    convert(f"in{suffix}")
    with Image.open("out.png") as image:
        assert [np.asarray(frame)[0].tolist() for frame in ImageSequence.Iterator(image)] == rows


COLORS = st.builds(lambda rgb, alpha: rgb | alpha << 24, st.integers(0, 3), st.sampled_from([0, 9, 255, 255]))
TABLES = st.builds(
    lambda few, more: np.array(few + list(range(0xFF000010, 0xFF000010 + more)), np.uint32),
    st.lists(COLORS, min_size=6, max_size=6),
    st.sampled_from([0, 249, 250]),
)


@given(arrays("<u4", (2, 3, 4), elements=COLORS), st.none() | TABLES, TABLES, st.integers(0, 99))
def test_numbering_never_changes_what_shows(colors, order, table, seed):
    before = np.random.default_rng(seed).integers(0, len(table), colors.shape).astype(np.uint8)
    result = numbered(
        list(unpacked(colors)), None if order is None else unpacked(order), Indexed(table, list(before))
    )

    def shown(values):
        return np.where(values >> 24, values, 0)

    assert len(result.table) <= 256
    assert np.array_equal(shown(result.table[result.frames]), shown(colors))
    is_right = (before < len(result.table)) & (shown(result.table.take(before, mode="clip")) == shown(colors))
    assert np.array_equal(np.array(result.frames)[is_right], before[is_right])


def with_chunks(before, after=()):
    put_indexed("in.png", [*TABLE, *[(0, 0, 0)] * 20])
    header, table, data = chunks_of("in.png")[:3]
    Path("in.png").write_bytes(png_of(header, *before, table[:22], data, *after))


def test_chunks_that_are_safe_to_copy_are_kept_in_their_places(convert):
    safe = [b"tEXtAuthor\0A", b"tEXtSoftware\0B", b"pHYs" + struct.pack(">2IB", 30, 30, 1), b"miNe\1\2"]
    with_chunks([*safe, b"gAMA\0\0\xb1\x8f", b"miNE\1"], [b"iTXtLate\0\0\0\0\0C"])
    for source in ("in.png", "again.png"):
        convert(source)
        header, _, *kept, _, late, _, _ = chunks_of("out.png")
        assert (header[12], kept, late) == (8, safe, b"iTXtLate\0\0\0\0\0C")
        Path("out.png").replace("again.png")


def test_measures_grow_with_the_picture(convert):
    def chunks(times):
        return [
            b"pHYs" + struct.pack(">2IB", 30 * times, 60 * times, 1),
            b"oFFs" + struct.pack(">2iB", -2 * times, 5 * times, 0),
            b"grAb" + struct.pack(">2i", 4 * times, -7 * times),
            b"tEXtTitle\0A",
        ]

    with_chunks(chunks(1))
    convert("in.png", "--scale", 3)
    assert chunks_of("out.png")[2:6] == chunks(3)


def test_a_turned_picture_is_not_turned_again(convert):
    (exif := Image.Exif())[0x0112] = 3
    put_indexed("in.png", exif=exif)
    assert convert("in.png")[0] == NUMBERS[::-1]
    with Image.open("out.png") as image:
        assert not image.getexif()


@pytest.mark.parametrize("suffix", [".png", ".gif", ".pcx", ".tga"])
def test_an_indexed_sprite_gives_its_used_colors_or_its_table(cli, suffix):
    put_indexed(name := f"hero{suffix}")
    assert Palette.load(name) == Palette([TABLE[number] for number in (5, 3, 0, 2)])
    chain = Chain.load({"palette": {"file": name, "table": True}})
    assert Palette(chain.palette.colors[:6]) == Palette(TABLE)
    assert "table: true" in chain.save("look.yaml").read_text()
    assert "#010203" in cli("palette", "show", name, "--table")[1]


def test_a_picture_with_no_table_says_so():
    put("photo.png")
    with pytest.raises(Error, match=r"photo\.png: the image is not indexed"):
        Palette.load({"file": "photo.png", "table": True})
