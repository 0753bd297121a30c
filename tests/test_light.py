"""The `light` effect: its pools beside a float64 version, and what it promises about colours."""

import shutil

import numpy as np
import pytest
from PIL import Image

import palettefx
from palettefx import Palette, limits
from palettefx.palette.lighting import lit_shades
from tests import oracle
from tests.support import ROOT, Way, colors_of, effect, farm, flat, fresh_pipeline, noise, random_palette
from tests.support import surface_of as surface

PALETTES = ["endesga-32", "resurrect-64", "dawnbringer-32", "aap-64", "pico-8", "sweetie-16", "gameboy"]
COLORS = ["ffffff", "ffd080", "ff9040", "60a0ff", "60ff80", "c060ff"]
SAND, STONE = (234, 204, 150), (140, 146, 165)
WIDTH, HEIGHT = 123, 77
BAYER = np.array([[0, 2], [3, 1]]) / 4 - 0.375


def lit(pixels, palette="endesga-32", **settings):
    return effect(pixels, "light", settings, palette=palette)


def entries(palette):
    return Palette.load(palette).colors[:, :3]


def stripes(palette, width=48):
    """A row for each colour."""
    return np.repeat(entries(palette)[:, None], width, 1)


def bands_of(points, bands, seam, camera=(0, 0)):
    """Each pixel's band, with every light tried at every pixel, and whether it is clear of the next band."""
    y, x = np.mgrid[:HEIGHT, :WIDTH]
    total, slope = np.zeros((2, HEIGHT, WIDTH))
    for left, top, radius, color in points:
        share = np.maximum(1 - ((x + 0.5 - left) ** 2 + (y + 0.5 - top) ** 2) / radius**2, 0) ** 2
        total += share * max(color) / 255
        slope += share * max(color) / 255 / radius
    nudge = BAYER[(y + camera[1]) % 2, (x + camera[0]) % 2] * seam * slope / np.maximum(total, 1e-9)
    place = (total + np.sqrt(total)) / 2 * bands + np.clip(nudge * bands, -0.45, 0.45) + 0.5
    return np.minimum(place // 1, bands).astype(int), abs(place - np.rint(place)) > 1e-3


@pytest.mark.parametrize(("count", "bands", "seam"), [(1, 4, 4), (16, 2, 0), (33, 4, 3), (64, 8, 6)])
def test_pools_lie_where_the_oracle_has_them(count, bands, seam):
    random, white = np.random.default_rng(count), flat((255,) * 3, WIDTH, HEIGHT)
    places = random.uniform((-9, -9, 1), (WIDTH + 9, HEIGHT + 9, 14 + 60 / count), (count, 3))
    points = [
        (*place, (int(grey),) * 3)
        for place, grey in zip(places, random.integers(90, 256, count), strict=True)
    ]
    shades = np.array([lit(white[:1, :1], ambient=band / bands)[0, 0] for band in range(bands + 1)])
    wanted, is_clear = bands_of(points, bands, seam)
    result = lit(white, ambient=0, points=points, bands=bands, seam=seam)
    assert wanted.any() and np.array_equal(result[is_clear], shades[wanted][is_clear])


def test_the_seam_scrolls_with_the_camera(open_display):
    display = open_display((64, 64), {"effects": [{"light": 0.2}]}, (64, 64))
    display.surface.fill("white")
    frames = []
    for x, y in ((0, 0), (3, 2)):
        display.camera, display.chain["light"]["points"] = (x, y), [(34 - x, 34 - y, 28)]
        display.flip()
        frames.append(
            np.frombuffer(display.window.ctx.screen.read((0, 0, 64, 64)), np.uint8).reshape(64, 64, 3)[::-1]
        )
    assert len(colors_of(frames[0])) > 2 and np.array_equal(frames[0][2:, 3:], frames[1][:-2, :-3])


@pytest.mark.parametrize("palette", PALETTES)
def test_pixels_count_as_their_nearest_entry_and_never_leave_the_palette(palette):
    pixels, colors = noise(64, 48, 4), entries(palette)
    settings = {"ambient": 0.3, "points": [(10 * n, 8 * n, 20, color) for n, color in enumerate(COLORS)]}
    result = lit(pixels, palette, **settings)
    assert colors_of(result[..., :3]) <= colors_of(colors)
    assert np.array_equal(result[..., 3], pixels[..., 3])
    assert np.array_equal(result[..., :3], lit(colors[oracle.nearest(pixels, colors)], palette, **settings))
    assert np.array_equal(
        lit(pixels, palette, **settings | {"ambient": 1, "ambient_color": "2040ff"}), pixels
    )


@pytest.mark.parametrize("palette", PALETTES)
@pytest.mark.parametrize(("ambient", "ambient_color"), [(0, "ffffff"), (0.4, "6080ff")])
def test_every_colour_darkens_away_from_a_light(palette, ambient, ambient_color):
    colors = entries(palette)
    for color in COLORS:
        # So far from its centre, the pool's edge is as good as straight, and all rows are lit alike.
        picture = np.repeat(colors[:, None], 2048, 1)
        settings = {"ambient": ambient, "ambient_color": ambient_color, "seam": 0, "bands": 8}
        result = lit(picture, palette, points=[(0, 0, 2000, color)], **settings)[:, ::32]
        lightness = oracle.oklab(result)[..., 0]
        assert color != "ffffff" or np.array_equal(result[:, 0], colors)
        assert (np.diff(lightness) <= 0).all()
        assert ambient or (lightness[:, -1] == oracle.oklab(colors)[:, 0].min()).all()


@pytest.mark.parametrize("palette", PALETTES)
def test_white_light_keeps_each_colour_on_its_ramp(palette):
    ramps = np.stack([Palette.load(palette).shifted(-steps).colors[:, :3] for steps in range(24)], 1)
    for ambient in (0.2, 0.5, 0.8):
        assert (ramps == lit(stripes(palette, 1), palette, ambient=ambient)).all(-1).any(-1).all()


@pytest.mark.parametrize("palette", PALETTES[:-1])
@pytest.mark.parametrize("color", ["ffffff", "fff0c0", "ffd080", "ff9040", "60a0ff"])
def test_sand_never_turns_green(palette, color):
    _, a, b = oracle.oklab(lit(flat(SAND, 64, 1), palette, ambient=0, bands=16, points=[(0, 0, 64, color)]))[
        0
    ].T
    assert not ((a < -0.02) & (b > 0.02)).any()


@pytest.mark.parametrize("palette", PALETTES[:4])
@pytest.mark.parametrize("ground", [SAND, STONE])
def test_a_torch_is_warmer_than_a_crystal(palette, ground):
    def yellowness(**settings):
        return oracle.oklab(lit(flat(ground, 32, 32), palette, **settings))[..., 2].mean()

    for way in (
        lambda color: {"ambient": 0.3, "points": [(16, 16, 24, color)]},
        lambda color: {"ambient": 0.1, "map": flat(color, 2, 2)},
        lambda color: {"ambient": 0.6, "ambient_color": color},
    ):
        assert yellowness(**way((255, 144, 64))) > yellowness(**way((96, 160, 255))) + 0.025


@pytest.mark.parametrize("palette", PALETTES[:4])
def test_the_drawing_survives_in_half_light(palette):
    art = effect(farm(), "snap", palette=palette)
    kept = oracle.drawing_kept(art, lit(art, palette, ambient=0.5))
    assert kept["lost"] < 25 and kept["broken"] == 0


@pytest.mark.parametrize("palette", PALETTES[:4])
def test_the_middle_of_a_pool_has_its_lights_colour(palette):
    def middle(color, **more):
        return lit(flat(SAND, 1, 1), palette, **{"ambient": 0.3, "points": [(0, 0, 99, color)]} | more)

    drawn = effect(flat(SAND, 1, 1), "snap", palette=palette)
    assert oracle.oklab(middle("60a0ff"))[0, 0, 2] < 0.01 < oracle.oklab(drawn)[0, 0, 2]
    for unchanged in (
        middle("ffd080"),
        middle("60a0ff", ambient=0.95),
        middle("60a0ff", map=flat((255,) * 3)),
    ):
        assert np.array_equal(unchanged, drawn)


def test_even_light_is_never_dithered():
    for grey in range(0, 256, 5):
        settings = {"ambient": grey / 999, "map": flat((grey, grey // 2, 40), 3, 2), "seam": 16}
        assert len(colors_of(lit(flat(SAND), **settings))) == 1


def test_the_seam_is_narrow():
    plain, seamed = (lit(flat(SAND, 200, 2), points=[(0, 1, 200)], ambient=0, seam=seam) for seam in (0, 4))
    edges = np.flatnonzero(np.diff(plain[0], axis=0).any(1))
    changed = np.flatnonzero((plain != seamed).any((0, 2)))
    assert len(changed) and abs(changed[:, None] - edges - 0.5).min(1).max() <= 2.5


def test_a_map_is_stretched_over_the_picture_and_adds_to_the_rest():
    art, painted = stripes("endesga-32", 64), np.zeros((8, 16, 3), np.uint8)
    painted[:4, :8] = 255
    Image.fromarray(painted).save("map.png")
    points = [(48, 24, 6)]
    for given in (painted, surface(painted), "map.png"):
        result = lit(art, ambient=0.3, map=given, points=points)
        assert np.array_equal(result[:14, :30], art[:14, :30])
        assert np.array_equal(result[:, 36:], lit(art, ambient=0.3, points=points)[:, 36:])
        assert np.array_equal(result[20:], lit(art, ambient=0.3, points=points)[20:])
    assert np.array_equal(lit(art, ambient=0.5, map=flat((128,) * 3)), art)
    assert np.array_equal(lit(art, map=flat((255, 255, 255, 0))), lit(art))


def test_a_light_with_no_radius_or_no_colour_gives_none():
    points = [(4.5, 4.5, 9, "000000"), (4.5, 4.5, 0), (8, 8, -9), (2e9, -2e9, 5)]
    assert np.array_equal(lit(flat(SAND), points=points), lit(flat(SAND)))


def test_new_lights_and_palettes_compile_nothing():
    with fresh_pipeline(Way.BY_COLOR) as draw:
        counts = set()
        for count, palette in ((0, "pico-8"), (1, "pico-8"), (64, "sweetie-16")):
            draw(
                {"palette": palette, "effects": [{"light": {"points": [(count, 4, 9)] * count}}]},
                noise(16, 16),
            )
            counts.add(len(draw.pipeline.resources.programs))
        assert len(counts) == 1


@pytest.mark.parametrize(
    "palette", [["336699"], ["00000000", "ffffff", "808080", "808080"], random_palette(300)], ids=len
)
def test_odd_palettes(palette):
    visible = Palette.load(palette).visible.colors[:, :3]
    art = np.repeat(visible[:, None], 16, 1)
    assert colors_of(lit(art, palette, points=[(0, 0, 12, "ff9040")])) <= colors_of(visible)
    assert np.array_equal(lit(art, palette, points=[(0, 0, 9999)]), art)


def test_too_long_a_palette_is_refused():
    with pytest.raises(palettefx.Error, match="light works on up to 1,024 colours, not 1,025"):
        lit(noise(4, 4), random_palette(limits.LIT_COLORS + 1))


@pytest.mark.parametrize("seed", range(12))
def test_any_palette_falls_from_itself_to_its_darkest(seed):
    shades = Palette(random_palette(2 + seed**2 // 2, seed)).shades.colors
    lightness = oracle.oklab(shades)[lit_shades(shades), 0]
    assert (np.diff(lightness) >= 0).all() and (lightness[..., 0] == lightness.min()).all()
    assert (lightness[..., -1].max(1) == oracle.oklab(shades)[:, 0]).all()


def test_a_copy_works_as_a_users_effect():
    shutil.copy(ROOT / "shaders/light.glsl", "lamp.glsl")
    settings = {"points": [(90, 90, 70, "ffd080")]}
    assert np.array_equal(effect(farm(), "./lamp.glsl", settings), effect(farm(), "light", settings))
