"""Writing every variant of every file: the command, and the viewer's export."""

import multiprocessing
import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from palettefx import Chain, Palette, apply
from palettefx.batch import conversion
from palettefx.color import unpacked
from palettefx.pictures.numbering import numbered, numbered_alike, without_hidden_colors
from palettefx.pictures.read import read_picture
from palettefx.viewer.export import Export
from tests.support import farm, files_in, flat, noise, put, wait_for
from tests.test_variants import RED, TRADE, replaced

VARIANTS = {"red": RED, "trade": TRADE, "merged": {"63c74d": "3e8948", "265c42": "3e8948"}, "same": {}}
NAMES = ["base", *VARIANTS]
ENDESGA = Palette.load("endesga-32").colors


def look(effects=("snap",), **more):
    chain = Chain.load({"palette": "endesga-32", "effects": list(effects), "variants": VARIANTS, **more})
    chain.save("look.yaml")
    return chain


def sprite(seed=0, is_opaque=False):
    """Every colour of the palette, and a clear corner that hides several."""
    pixels = ENDESGA[np.random.default_rng(seed).permutation(144).reshape(12, 12) % 32]
    pixels[:3, :3, 3] = 255 * is_opaque
    return pixels


def put_art():
    put("art/clear.png", sprite())
    put("art/deep/farm.png", farm()[60:100, 60:120])
    indexed = Image.fromarray(noise(12, 12)[..., 0] % 40)
    indexed.putpalette(np.vstack([ENDESGA[::-1], ENDESGA[8:16]])[:, :3].tobytes())
    indexed.save("art/indexed.png", transparency=3)
    for name, is_opaque in ("walk.gif", False), ("sea.gif", True), ("run.png", False):
        first, second = (Image.fromarray(sprite(seed, is_opaque)) for seed in (1, 2))
        first.save(f"art/{name}", save_all=True, append_images=[second], duration=50)


def assert_right(source, name, chain, scale=1, suffix=None):
    """Returns the file of each look."""
    name = Path(name).with_suffix(suffix or Path(name).suffix)
    pictures = [read_picture(Path("out", variant, name)) for variant in NAMES]
    for variant, picture in zip(NAMES, pictures, strict=True):
        for frame, before in zip(picture.frames, read_picture(source).frames, strict=True):
            wanted = apply(before, chain, np.multiply(before.shape[1::-1], scale), variant=variant)
            assert np.array_equal(without_hidden_colors(frame), without_hidden_colors(wanted)), (
                name,
                variant,
            )
    return pictures


def share_indices(pictures):
    return all(np.array_equal(each.indexed.frames, pictures[0].indexed.frames) for each in pictures)


@pytest.mark.parametrize(
    ("effects", "more", "scale"),
    [
        (["snap"], {}, 1),
        ([], {}, 2),
        ([{"snap": {"palette": "endesga-32", "dither": "bayer4"}}], {"pixel_size": 5}, 2),
        (["snap", {"bits": 1}], {}, 1),  # which merges colours that a variant then parts
        (["snap", "scanlines"], {}, 3),
        (["snap"], {"color_key": "e43b44"}, 1),
    ],
)
def test_every_look_has_the_same_indices_and_the_pixels_of_apply(cli, effects, more, scale):
    put_art()
    chain = look(effects, **more)
    for name in files_in("art"):
        command = "convert", f"art/{name}", "--chain", "look.yaml", "--scale", scale
        assert cli(*command, "-o", "out", "--variants")[::2] == (0, "")
        own = Path(name).name
        pictures = assert_right(Path("art", name), own, chain, scale)
        assert pictures[0].indexed is None or share_indices(pictures)
        assert pictures[0].indexed or (name, effects) == ("deep/farm.png", []) or own.endswith(".gif")
        assert cli(*command, "-o", "one", "--variant", "merged")[::2] == (0, "")
        assert Path("one", own).read_bytes() == Path("out/merged", own).read_bytes()


def test_a_folder_is_read_once_and_each_table_is_the_palette_in_that_variant(cli, monkeypatch):
    put("art/a.png", flat((0, 150, 220)))
    put("art/b/c.png", farm())
    look()
    read = []
    monkeypatch.setattr(conversion, "read_picture", lambda path: read.append(path) or read_picture(path))
    told = "Converted 2 of 2 files to out, as base, red, trade, merged, same\n"
    assert cli("convert", "art", "-o", "out", "--chain", "look.yaml", "--variants") == (0, told, "")
    assert len(read) == 2 and len(files_in("out")) == 10
    for variant, pairs in VARIANTS.items():
        for name in "a.png", "b/c.png":
            table = Image.open(f"out/{variant}/{name}").getpalette()
            assert table == replaced(ENDESGA, pairs)[:, :3].ravel().tolist()
    status, _, said = cli("convert", "art", "-o", "plain", "--chain", "look.yaml")
    assert (status, said) == (0, "palettefx: look.yaml has 4 variants; add --variants to write them too\n")
    assert Path("plain/b/c.png").read_bytes() == Path("out/base/b/c.png").read_bytes()


@pytest.mark.parametrize("kind", ["bmp", "gif", "webp"])
@pytest.mark.parametrize("is_opaque", [False, True])
def test_other_formats(cli, kind, is_opaque):
    put("a.png", sprite(is_opaque=is_opaque))
    chain = look()
    assert (
        cli("convert", "a.png", "-o", "out", "--chain", "look.yaml", "--variants", "--format", kind)[0] == 0
    )
    pictures = assert_right(Path("a.png"), "a", chain, suffix=f".{kind}")
    if kind == "gif" or (kind == "bmp" and is_opaque):
        assert share_indices(pictures)
    else:
        assert np.array_equal(pictures[1].frames[0], apply(sprite(is_opaque=is_opaque), chain, variant="red"))


def test_too_many_colours_for_a_table(cli):
    put("a.png", farm())
    chain = look(["snap", "vignette"])
    assert cli("convert", "a.png", "-o", "out", "--chain", "look.yaml", "--variants")[::2] == (0, "")
    assert assert_right(Path("a.png"), "a.png", chain)[0].indexed is None


def test_fit_comes_before_the_variants(cli):
    put("a.png", farm())
    look()
    assert cli("convert", "a.png", "-o", "out", "--chain", "look.yaml", "--variants", "--fit")[0] == 0
    assert cli("convert", "a.png", "-o", "b.png", "--palette", "endesga-32", "--fit")[0] == 0
    pictures = [read_picture(Path(name)) for name in ("b.png", "out/trade/a.png")]
    assert share_indices(pictures)
    assert np.array_equal(pictures[1].frames[0], replaced(pictures[0].frames[0], TRADE))


@pytest.mark.parametrize("seed", range(30))
def test_any_versions_are_numbered_alike_if_a_table_can_hold_them(seed):
    chance, palette = np.random.default_rng(seed), noise(256 if seed % 2 else 12, 1, 4, seed)[0]
    palette[:, 3] = 255
    versions = [palette[chance.integers(0, 2 + seed // 3, (2, 16, 16))] for _ in range(3)]
    first = numbered(list(versions[0]), palette)
    alike = numbered_alike(first, map(list, versions[1:]), [first.table] * 2)
    assert bool(alike) == (len(np.unique(np.concatenate(versions, -1).reshape(-1, 12), axis=0)) <= 256)
    for indexed, version in zip(alike, versions, strict=False):
        assert np.array_equal(unpacked(indexed.table)[np.array(alike[0].frames)], version)


def test_an_edited_result_stays_and_the_other_variants_are_written(cli):
    put("art/a.png", sprite())
    put("art/red/a.png")
    look()
    command, mine = ("convert", "art", "-o", "art", "--chain", "look.yaml", "--variants"), noise(8, 8)
    status, _, said = cli(*command)
    assert status == 1 and "red/a.png: not replaced" in said.replace(os.sep, "/")
    assert np.array_equal(Image.open("art/red/a.png"), mine)
    assert cli(*command, "--force")[0] == 0
    assert files_in("art") == sorted(["a.png", *(f"{name}/a.png" for name in NAMES)])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("-o b.png --chain look.yaml --variants", "cannot go into the one file b.png"),
        ("-o out --chain c64 --variants", "c64: this chain has no variants"),
        ("-o out --chain look.yaml --variant rde", "look.yaml: unknown variant 'rde'"),
        ("-o out --chain look.yaml --variant red --variants", "but not both"),
    ],
)
def test_refusals(cli, words, message):
    put("a.png")
    look()
    status, _, said = cli("convert", "a.png", *words.split())
    assert status and message in said and files_in(".") == ["a.png", "look.yaml"]


def test_export_writes_what_the_command_does_beside_a_window(cli, open_display):
    put_art()
    Path("art/broken.png").write_text("no picture")
    display = open_display((8, 8), chain := look())
    chain.variant = "red"
    export = Export([Path("art")], Path("exported"), chain)
    chain.variants = {}
    wait_for(lambda: display.flip() or not export.is_running)
    assert (export.done, export.total, export.has_failed) == (7, 7, True)
    count, problem = export.summary.splitlines()
    assert count == "Exported 6 of 7 files to exported, as base and 4 variants" and "broken.png" in problem
    cli("convert", "art", "-o", "out", "--chain", "look.yaml", "--variants")
    assert files_in("exported") == files_in("out") and len(files_in("out")) == 30
    assert all(
        Path("out", name).read_bytes() == Path("exported", name).read_bytes() for name in files_in("out")
    )


def test_export_without_variants_goes_straight_in_and_spares_the_sources():
    put("art/a.png")
    before, chain = Path("art/a.png").read_bytes(), Chain.load({"effects": ["snap"]})
    good, bad, blocked = (Export([Path("art")], Path(name), chain) for name in ("v1.png", "art", "art/a.png"))
    for export in good, bad, blocked:
        export.wait()
    assert (good.summary, good.has_failed, files_in("v1.png")) == (
        "Exported 1 file to v1.png",
        False,
        ["a.png"],
    )
    assert bad.has_failed and "it is an input" in bad.summary and "--force" not in bad.summary
    assert blocked.has_failed and Path("art/a.png").read_bytes() == before


@pytest.mark.parametrize("is_killed", [False, True])
def test_an_export_that_is_stopped_says_so(is_killed):
    put("0.png", sprite())
    for number in range(1, 1000):
        os.link("0.png", f"{number}.png")
    export = Export(list(Path().glob("*.png")), Path("out"), look())
    wait_for(lambda: export.done)
    if is_killed:
        multiprocessing.active_children()[0].kill()
    else:
        export.cancel()
    export.wait()
    assert export.summary.startswith("Stopped after") and export.has_failed == is_killed
    assert not (export.is_running or multiprocessing.active_children())
    assert is_killed or all(
        read_picture(Path("out", name)) and ".part" not in name for name in files_in("out")
    )
