"""Shockwaves, haze, eased flashes and colour correction, beside float64 versions."""

import math

import numpy as np
import pytest

from palettefx import Palette, apply
from palettefx.vision import visions
from tests import oracle
from tests.support import colors_of, effect, farm, flat, noise, pixels_of, surface_of
from tests.test_palette_editing import dichromat

WIDTH, HEIGHT = 72, 50
Y, X = np.mgrid[:HEIGHT, :WIDTH]
# Each pixel's colour says where it came from.
PLACES = np.stack([X, Y, 0 * X], -1).astype(np.uint8)
WEEK = 7 * 24 * 60 * 60
MOVERS = [("shockwave", {"strength": 6}), ("haze", {"strength": 3}), ("haze", {"top": 5})]
CAMERAS = [(5, 3), (-7, -130), (123_456_789, -987_654_321)]


def mirrored(place, last):
    return np.where(place < 0, -place, np.where(place > last, 2 * last - place, place))


def assert_moved(result, across, down, border=mirrored):
    """By the nearest whole number of pixels."""
    assert abs(result[..., 0] - border(X - across, WIDTH - 1)).max() < 0.505
    assert abs(result[..., 1] - border(Y - down, HEIGHT - 1)).max() < 0.505


def shown(display, pixels, camera, time=0.3):
    display.camera = camera
    display.surface.blit(surface_of(pixels), (0, 0))
    display.flip(time=time)
    return pixels_of(display.screenshot())


@pytest.mark.parametrize(("name", "settings"), MOVERS)
def test_moved_pixels_keep_their_colours_and_the_grid(name, settings):
    pixels = noise(WIDTH, HEIGHT, 4)
    result = effect(pixels, name, settings, time=0.3)
    assert not np.array_equal(result, pixels)
    assert colors_of(result) <= colors_of(pixels)  # with their alpha, so what was hidden stays hidden
    enlarged = effect(pixels, name, settings, time=0.3, size=(3 * WIDTH, 3 * HEIGHT))
    assert np.array_equal(enlarged, result.repeat(3, 0).repeat(3, 1))
    assert np.array_equal(effect(pixels, name, settings | {"strength": 0}, time=0.3), pixels)


@pytest.mark.parametrize("name", ["shockwave", "haze"])
def test_after_the_upscale_whole_game_pixels_still_move(name):
    pixels, size = noise(WIDTH, HEIGHT), (3 * WIDTH, 3 * HEIGHT)
    orders = [name, "scanlines"], ["scanlines", name]
    assert np.array_equal(*(apply(pixels, {"effects": order}, size) for order in orders))


@pytest.mark.parametrize("name", ["shockwave", "haze"])
@pytest.mark.parametrize("size", [(16, 16), (400, 300)])
def test_the_defaults_show_at_any_size(name, size):
    pixels = noise(*size)
    assert (effect(pixels, name) != pixels).any(-1).sum() > 40


# Shockwave


def ring(center, radius, width, strength):
    away = np.hypot(X - center[0], Y - center[1])
    hump = np.maximum(1 - ((away - radius) / (width / 2)) ** 2, 0) ** 2
    push, angle = np.minimum(strength * hump, away / 2), np.arctan2(Y - center[1], X - center[0])
    return push * np.cos(angle), push * np.sin(angle)


@pytest.mark.parametrize("seed", range(12))
def test_a_shockwave_pushes_only_its_ring(seed):
    x, y, radius, width, strength = np.random.default_rng(seed).uniform(
        (-20, -20, 0, 1, 1), (90, 70, 60, 40, 20)
    )
    result = effect(
        PLACES, "shockwave", {"center": [x, y], "radius": radius, "width": width, "strength": strength}
    )
    assert_moved(result, *ring((x, y), radius, width, strength))
    outside = abs(np.hypot(X - x, Y - y) - radius) >= width / 2
    assert np.array_equal(result[outside], PLACES[outside])


def test_a_shockwave_starts_from_the_middle_or_from_one_pixel():
    middle = (WIDTH - 1) / 2, (HEIGHT - 1) / 2
    assert_moved(effect(PLACES, "shockwave", 15), *ring(middle, 15, 20, 4))
    assert_moved(effect(PLACES, "shockwave", {"center": [9, 7], "radius": 0}), *ring((9, 7), 0, 20, 4))


@pytest.mark.parametrize("start", [2, WEEK + 0.01])
def test_a_shockwave_can_grow_by_the_clock(start):
    settings = {"center": [30, 20], "radius": 2, "speed": 100, "start": start}
    assert_moved(effect(PLACES, "shockwave", settings, time=start + 0.155), *ring((30, 20), 17.5, 20, 4))
    for time in (start - 0.001, start + 5):
        assert np.array_equal(effect(PLACES, "shockwave", settings, time=time), PLACES)


# Haze


def sway(beats, wavelength=16, camera=(0, 0)):
    def ripple(across, down, rate):
        steps = [round(crests * 4096 / wavelength) / 4096 for crests in (across, down)]
        turns = (X + camera[0]) * steps[0] % 1 + (Y + camera[1]) * steps[1] % 1 + beats * rate
        return np.cos(math.tau * turns)

    return 0.7 * ripple(1 / 8, 1, 1) + 0.3 * ripple(-1 / 4, 13 / 8, 5 / 8)


@pytest.mark.parametrize("time", [0, 0.3, 11.9, WEEK + 1 / 60, WEEK + 2 / 60])
@pytest.mark.parametrize(("speed", "wavelength"), [(1, 16), (-3.7, 9.5)])
def test_haze_follows_its_waves_for_a_week(time, speed, wavelength):
    result = effect(PLACES, "haze", {"strength": 5, "speed": speed, "wavelength": wavelength}, time=time)
    assert_moved(result, 5 * sway(time * speed, wavelength), 0)


@pytest.mark.parametrize("camera", CAMERAS)
def test_haze_sticks_to_the_world(open_display, camera):
    display = open_display((WIDTH, HEIGHT), {"effects": [{"haze": {"strength": 5, "wavelength": 11}}]})
    assert_moved(shown(display, PLACES, camera), 5 * sway(0.3, 11, camera), 0)


POND = (X - 30) ** 2 + (Y - 25) ** 2 < 300
ZONES = np.repeat(np.where(POND, 2, X > 55)[..., None], 3, -1).astype(np.uint8)


def confined(inside):
    """Nothing enters or leaves."""
    free = effect(PLACES, "haze", 4, time=0.3)
    return np.where((inside & inside[Y, free[..., 0]])[..., None], free, PLACES)


@pytest.mark.parametrize(
    ("settings", "inside"),
    [
        ({"top": 10, "bottom": 20}, abs(Y - 15) <= 5),
        ({"top": -300, "bottom": -1}, Y < 0),
        ({"mask": ZONES}, POND | (X > 55)),
        ({"mask": ZONES, "region": 2}, POND),
        ({"mask": ZONES, "region": 2, "top": 25}, POND & (Y >= 25)),
    ],
)
def test_haze_can_be_confined(settings, inside):
    assert np.array_equal(effect(PLACES, "haze", {"strength": 4, **settings}, time=0.3), confined(inside))


def test_haze_heeds_the_games_mask_only_for_a_region(open_display):
    display = open_display((WIDTH, HEIGHT), {"effects": [{"haze": 4}]})
    display.mask.blit(surface_of(ZONES), (0, 0))
    assert np.array_equal(shown(display, PLACES, (0, 0)), confined(X >= 0))
    display.chain["haze"]["region"] = 2
    assert np.array_equal(shown(display, PLACES, (0, 0)), confined(POND))


# Regions

FLASH = {"palettes": {2: ["ffffff", "ff0040"]}, "mask": ZONES}


@pytest.mark.parametrize("amount", [0, 0.3, 1])
def test_a_flash_blends_by_its_amount(amount):
    pixels, colors = noise(WIDTH, HEIGHT, 4), np.array([[255, 255, 255], [255, 0, 64]])
    gaps = oracle.oklab(pixels[..., None, :3]) - oracle.oklab(colors)
    wanted = pixels.astype(float)
    wanted[POND, :3] += amount * (colors[(gaps**2).sum(-1).argmin(-1)] - wanted[..., :3])[POND]
    assert abs(effect(pixels, "regions", FLASH | {"amount": amount}) - wanted).max() < 0.501


@pytest.mark.parametrize("dither", ["bayer4", "blue-noise"])
def test_a_dithered_flash_gains_pixels_and_no_colours(dither):
    pixels, earlier = flat((200, 200, 200), WIDTH, HEIGHT), np.zeros_like(POND)
    for amount in (0, 0.25, 0.5, 0.75, 1):
        result = effect(pixels, "regions", FLASH | {"amount": amount, "dither": dither})
        assert colors_of(result) <= {(200, 200, 200), (255, 255, 255)}
        lit = result[..., 0] == 255
        assert lit.sum() / POND.sum() == pytest.approx(amount, abs=0.02 if 0 < amount < 1 else 0)
        assert (lit >= earlier).all()
        earlier = lit


# Colour correction

SHIFTS = [
    np.array([[0, 0, 0], [0.7, 1, 0], [0.7, 0, 1]]) / 2,
    np.array([[0, 0, 0], [0.7, 1, 0], [0.7, 0, 1]]),
    np.array([[1, 0, 0.7], [0, 1, 0.7], [0, 0, 0]]),
]


def corrected(pixels, missing, severity=1):
    settings = {"deficiency": visions()[missing], "mode": "correct", "severity": severity}
    return effect(pixels, "colorblind", settings)


def decoded(codes):
    return np.where(codes <= 10.31475, codes / 255 / 12.92, ((codes / 255 + 0.055) / 1.055) ** 2.4)


@pytest.mark.parametrize("missing", range(3), ids=visions())
@pytest.mark.parametrize("severity", [1, 0.4, 0])
def test_the_correction_matches_the_published_model(missing, severity):
    pixels = noise(64, 64, 4)
    pixels[0, :, :3] = np.arange(0, 256, 4)[:, None]
    result = corrected(pixels, missing, severity)
    light, seen = oracle.linear(pixels[..., :3]), dichromat(pixels[..., :3], missing)
    wanted = np.clip(light + severity * (light - decoded(seen)) @ SHIFTS[missing].T, 0, 1)
    is_unclipped = ((seen > 0) & (seen < 254.9)).all(-1)
    codes = result[..., :3][is_unclipped].astype(float)
    assert is_unclipped.mean() > 0.6
    assert (decoded(codes - 0.6) - 2e-4 < wanted[is_unclipped]).all()
    assert (decoded(codes + 0.6) + 2e-4 > wanted[is_unclipped]).all()
    assert np.array_equal(result[0], pixels[0])
    assert np.array_equal(result[..., 3], pixels[..., 3])


def gaps_between(colors):
    lab = oracle.oklab(np.rint(colors).astype(np.uint8))
    return np.linalg.norm(lab[:, None] - lab, axis=-1)


@pytest.mark.parametrize("missing", range(3), ids=visions())
def test_the_correction_parts_colours_that_were_confused(missing):
    colors = np.vstack([Palette.load(name).colors[:, :3] for name in ("endesga-32", "pico-8", "nes")])
    before = gaps_between(dichromat(colors, missing))
    after = gaps_between(dichromat(corrected(colors[None], missing)[0], missing))
    confused = (gaps_between(colors) > 0.1) & (before < 0.04)
    assert confused.sum() > 40
    assert (after > before)[confused].mean() > 0.9
    assert np.median(after[confused]) > 3 * np.median(before[confused])


# Pixelate


@pytest.mark.parametrize("camera", [(0, 0), *CAMERAS])
@pytest.mark.parametrize("size", [3, 4, 7])
def test_blocks_stick_to_the_world(open_display, camera, size):
    display = open_display((WIDTH, HEIGHT), {"effects": [{"pixelate": size}]})
    offsets = [(place + start) % size - size // 2 for place, start in zip((X, Y), camera, strict=True)]
    assert_moved(shown(display, PLACES, camera), *offsets, lambda place, last: place.clip(0, last))


def test_averaged_blocks_scroll_with_the_art(open_display):
    display = open_display((WIDTH, HEIGHT), {"effects": [{"pixelate": {"size": 4, "average": True}}]})
    first, second = (shown(display, farm()[50:, 100 + x :][:HEIGHT, :WIDTH], (x - 9, -2)) for x in (0, 3))
    assert np.array_equal(first[:, 7:-4], second[:, 4:-7])


@pytest.mark.parametrize("name", ["haze", "pixelate", "shockwave"])
def test_a_smooth_camera_only_shifts_the_result(open_display, name):
    size, chain = (WIDTH - 1, HEIGHT - 1), {"effects": [name]}
    whole = shown(open_display((WIDTH, HEIGHT), chain), PLACES, (-11, 3)).repeat(4, 0).repeat(4, 1)
    display = open_display(size, chain, (4 * size[0], 4 * size[1]), smooth_camera=True)
    assert np.array_equal(shown(display, PLACES, (-10.75, 3.5)), whole[2:-2, 1:-3])
