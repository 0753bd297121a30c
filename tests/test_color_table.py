"""The viewer's colour table, its marks and its variant tools, apart from the panel."""

import threading
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from palettefx import Chain, Error, Palette, apply, fit, refit
from palettefx.chain.presets import library_chain
from palettefx.color import to_hex
from palettefx.palette.drawing import Drawing
from palettefx.palette.lights import is_light
from palettefx.recolor import PaletteEdit
from palettefx.remap import ColorTable, pin, unpin
from palettefx.viewer import marks, variant_editing
from palettefx.viewer.app import Viewer
from palettefx.viewer.scenes import load_scene
from tests import oracle
from tests.support import colors_of, farm

FARM = np.dstack([farm(), np.full(farm().shape[:2], 255, np.uint8)])
DRAWING = Drawing.of([FARM])
ENDESGA = Palette.load("endesga-32")
PINK = (0xFF, 0x00, 0x44, 0xFF)


def snapped():
    return Chain.load({"palette": "endesga-32", "effects": ["snap"]})


def fitted():
    return fit(FARM, "endesga-32").chain


def edited():
    PaletteEdit(chain := snapped()).set_color(13, (200, 0, 200))
    return chain


def lightness(colors):
    return oracle.oklab(Palette(list(colors)).colors[:, :3])[:, 0]


@pytest.fixture
def bench(open_display):
    Image.fromarray(farm()).save("farm.png")
    viewer = Viewer(open_display((64, 64)).window, load_scene("farm.png"), fitted(), True)
    yield viewer.bench
    viewer.bench.tables.close()


@pytest.fixture
def gate(monkeypatch):
    """Fits wait for it."""
    gate, real = threading.Event(), refit.fit_pairs
    monkeypatch.setattr(refit, "fit_pairs", lambda *terms: gate.wait(20) and real(*terms))
    yield gate
    gate.set()


@pytest.mark.parametrize("make", [snapped, fitted, edited])
def test_rows_say_what_is_drawn_in_order_of_use(make):
    table, uses = ColorTable.of(DRAWING, chain := make()), Counter(map(tuple, FARM.reshape(-1, 4).tolist()))
    counts = [uses[tuple(source)] for source in table.sources.tolist()]
    assert counts == sorted(uses.values(), reverse=True)
    assert np.allclose(table.shares, np.array(counts) / (320 * 180))
    assert np.array_equal(table.targets, apply(table.sources[None], chain)[0])


@pytest.mark.parametrize("make", [snapped, fitted, edited])
def test_a_pin_moves_one_colour_and_can_be_taken_out(make):
    table, before = ColorTable.of(DRAWING, chain := make()), apply(FARM, make())
    source = tuple(table.sources[3].tolist())
    pin(chain, source, PINK, table)
    assert np.array_equal(apply(FARM, chain), np.where((source == FARM).all(-1)[..., None], PINK, before))
    assert ColorTable.of(DRAWING, chain).is_pinned.nonzero()[0].tolist() == [3]
    unpin(chain, source)
    assert np.array_equal(apply(FARM, chain), before)


def test_fit_works_round_pins_saves_as_the_command_does_and_undoes(bench, cli):
    table, states = ColorTable.of(DRAWING, bench.chain), [bench.chain.copy()]
    for change in (lambda: pin(bench.chain, tuple(table.sources[0]), PINK, table), bench.fit):
        change()
        bench.settle()
        bench.record()
        states.append(bench.chain.copy())
    bench.save()
    pinned = f"{to_hex(table.sources[0])}=ff0044"
    assert cli("fit", "farm.png", "--palette", "endesga-32", "--pin", pinned, "-o", "fit.yaml")[0] == 0
    assert Chain.load("look.yaml").looks_like(Chain.load("fit.yaml"))
    for state in states[-2::-1]:
        assert not bench.chain.looks_like(state)
        bench.undo()
        assert bench.chain.looks_like(state)


def test_a_slow_fit_holds_nothing_up_and_is_undone_with_its_palette(bench, gate):
    bench.choose_palette(Palette.load("aap-64"))
    bench.record()
    assert bench.fits.is_running and not bench.settle(0)
    assert np.array_equal(apply(FARM, bench.chain), apply(FARM, {"palette": "aap-64", "effects": ["snap"]}))
    gate.set()
    assert bench.settle()
    assert bench.chain.looks_like(fit(FARM, "aap-64").chain)
    bench.undo()
    assert bench.chain.looks_like(fitted())
    bench.undo(1)
    assert bench.chain.looks_like(fit(FARM, "aap-64").chain)


def test_a_pin_made_during_a_fit_is_fitted_round(bench, gate):
    bench.fit()
    table = ColorTable.of(DRAWING, bench.chain)
    pin(bench.chain, tuple(table.sources[0]), PINK, table)
    gate.set()
    bench.save()
    assert Chain.load("look.yaml").looks_like(fit(FARM, "endesga-32", pins=bench.chain["swap"]["pins"]).chain)


def test_a_fit_does_not_land_in_another_chain(bench, gate):
    bench.choose_palette(Palette.load("aap-64"))
    bench.open_chain(other := fit(FARM[:20], "aap-64").chain)
    gate.set()
    bench.settle()
    assert other.looks_like(fit(FARM[:20], "aap-64").chain)


def test_the_table_lists_colours_as_earlier_effects_leave_them(bench):
    bench.chain.add("bits", 2, index=0)
    bench.survey.table(bench.chain)
    bench.tables.drawing(bench.chain).result()
    listed = set(map(tuple, bench.survey.table(bench.chain).sources[:, :3].tolist()))
    assert listed == colors_of(apply(farm(), {"effects": [{"bits": 2}]}))


def test_every_lost_edge_has_a_mark_and_every_mark_a_lost_edge():
    after = apply(FARM, {"palette": "gameboy", "effects": ["snap"]})
    marked, points, beside = marks.lost_edges(FARM, after), oracle.oklab(farm()), np.zeros((180, 320), bool)
    for one, other in ((np.s_[:, 1:], np.s_[:, :-1]), (np.s_[1:], np.s_[:-1])):
        is_plain = np.linalg.norm(points[one] - points[other], axis=-1) >= 0.02
        is_lost = is_plain & (after[one] == after[other]).all(-1)
        assert is_lost.any() and (marked[one] | marked[other])[is_lost].all()
        beside[one] |= is_lost
        beside[other] |= is_lost
    assert beside[marked].all()


def test_a_lost_dot_is_marked_and_not_its_surroundings():
    before = np.full((5, 5, 4), 255, np.uint8)
    before[2, 2, :3] = 200
    assert np.argwhere(marks.lost_edges(before, np.full_like(before, 255))).tolist() == [[2, 2]]


def test_one_lit_pixel_still_shows_on_a_shrunk_sheet():
    pixels = np.full((40, 40, 4), (200, 100, 40, 255), np.uint8)
    pixels[13, 22], pixels[0, 0] = (1, 2, 3, 255), (1, 2, 3, 0)
    lit = marks.lit(*marks.thinned(pixels, marks.having(pixels, [(1, 2, 3)]), 4), ring=1)
    expected = np.full((10, 10, 4), (50, 25, 10, 255), np.uint8)
    expected[2:5, 4:7], expected[3, 5], expected[0, 0] = 255, (1, 2, 3, 255), 0
    assert np.array_equal(lit, expected)


def test_a_shirts_shades_move_to_another_ramp_and_name_the_team():
    chain, blues = snapped(), ["0099db", "124e89"]
    name = variant_editing.add(chain, "team", {})
    for color, expected, word in (("e43b44", "a22633", "red-team"), ("63c74d", "3e8948", "green-team")):
        pairs = variant_editing.onto_ramp(blues, ENDESGA, entry := ENDESGA.hex.index(color))
        variant_editing.change(chain, name, pairs)
        name = variant_editing.name_after(chain, name, ENDESGA.colors[entry])
        assert chain.variants == {word: {"0099db": color, "124e89": expected}}
    name = variant_editing.rename(chain, name, " the elves ")
    assert variant_editing.name_after(chain, name, ENDESGA.colors[0]) == "the-elves"
    with pytest.raises(Error, match="already a variant"):
        variant_editing.rename(chain, variant_editing.add(chain, "team", {}), "The_Elves")


@given(st.sets(st.sampled_from(ENDESGA.hex), min_size=1, max_size=5), st.integers(0, 31))
def test_shades_keep_their_order_on_any_ramp(colors, entry):
    pairs = variant_editing.onto_ramp(colors, ENDESGA, entry)
    assert pairs.keys() == colors and ENDESGA.hex[entry] in pairs.values()
    assert (np.diff(lightness(pairs.values())[np.argsort(lightness(pairs))]) >= 0).all()


@pytest.mark.parametrize("keeps_to_palette", [False, True])
def test_night_is_darker_and_bluer(keeps_to_palette):
    day = apply(FARM, chain := fitted())
    chain.variants = {
        "night": variant_editing.under_light("night", Drawing.of([day]), ENDESGA, keeps_to_palette)
    }
    night = apply(FARM, chain, variant="night")[..., :3]
    darker, _, yellower = (oracle.oklab(night) - oracle.oklab(day[..., :3])).mean((0, 1))
    assert darker < -0.1 and yellower < -0.01
    assert is_light(chain.variant_pairs[0][1], ENDESGA)
    assert (colors_of(night) <= colors_of(ENDESGA.colors[None, :, :3])) == keeps_to_palette


def with_team_and_night(chain):
    day, night = apply(FARM, chain), Chain.load(library_chain("night"))
    shirt = Counter(map(to_hex, day.reshape(-1, 4))).most_common()[2][0]
    light = variant_editing.under_light("night", Drawing.of([day]), chain.palette, False)
    chain.variants = {"team": {shirt: "ff0044"}, "night": light}
    return (day[..., :3] == Palette([shirt]).colors[0, :3]).all(-1), night


def is_night(chain, night):
    return abs(apply(FARM, chain, variant="night").astype(int) - apply(apply(FARM, chain), night)).max() <= 1


def test_pins_and_variants_go_along_to_other_palettes_and_come_back_whole(bench):
    table = ColorTable.of(DRAWING, bench.chain)
    pin(bench.chain, tuple(table.sources[9]), PINK, table)
    is_shirt, night = with_team_and_night(bench.chain)
    first = bench.chain.copy()
    for name in ("gameboy", "pico-8", "aap-64"):
        bench.choose_palette(palette := Palette.load(name))
        bench.settle()
        red = palette.colors[oracle.nearest(np.array([[PINK[:3]]]), palette.colors[:, :3])[0, 0]]
        assert bench.chain["swap"]["pins"] == {to_hex(table.sources[9]): to_hex(red)}
        assert (apply(FARM, bench.chain, variant="team")[is_shirt] == red).all(-1).mean() > 0.5
        assert is_night(bench.chain, night)
    bench.choose_palette(ENDESGA)
    bench.settle()
    assert bench.chain.looks_like(first)


def test_night_falls_on_new_and_edited_entries():
    night = with_team_and_night(chain := fitted())[1]
    edit = PaletteEdit(chain)
    edit.set_color(12, (70, 40, 24))
    edit.insert(32, ColorTable.of(DRAWING, chain).sources[:2])
    assert is_night(chain, night) and is_night(fit(FARM, chain=chain).chain, night)


def test_palettes_that_are_passed_through_leave_no_table_and_no_step(bench, gate):
    for name in ("pico-8", "nes", "c64"):
        bench.choose_palette(Palette.load(name))
        bench.record()
    gate.set()
    bench.undo()
    assert bench.chain.looks_like(fitted())
    for name in ("nes", "pico-8"):
        bench.choose_palette(Palette.load(name))
        bench.settle()
        assert bench.chain.looks_like(fit(FARM, name).chain)


def test_a_saved_chain_is_fitted_to_the_art_that_is_open_now(bench):
    bench.save()
    Image.fromarray(other := farm()[..., ::-1]).save("other.png")
    for name in ("pico-8", "nes"):
        bench.choose_palette(Palette.load(name))
        bench.settle()
    bench.show_scene(load_scene("other.png"))
    bench.choose_palette(Palette.load("pico-8"))
    bench.settle()
    assert np.array_equal(apply(other, bench.chain), apply(other, fit(other, "pico-8").chain))


def test_art_that_is_opened_after_the_demo_keeps_only_the_palette_that_was_tried(open_display):
    Image.fromarray(farm()).save("farm.png")
    bench = Viewer(open_display((64, 64)).window, load_scene("chart"), Chain.load("default"), False).bench
    bench.choose_palette(ENDESGA)
    bench.record()
    bench.show_scene(load_scene("farm.png"))
    assert bench.chain.looks_like(fitted()) and not bench.ledger.unsaved
