import os
import time
from pathlib import Path

import numpy as np
import pygame
import pytest

import palettefx
from palettefx import Error, Palette, limits
from tests import oracle
from tests.desktop import send
from tests.support import colors_of, live_gl_objects, noise, pixels_of, random_palette, surface_of, wait_for

SNAP = {"effects": ["snap"]}


def shown(display, pixels=None):
    if pixels is not None:
        display.surface.blit(surface_of(pixels), (0, 0))
    display.flip(time=0)
    return pixels_of(display.screenshot())


def test_it_gives_the_pixels_of_apply(open_display):
    pixels, display = noise(40, 30), open_display((40, 30), window=(171, 125))
    for preset in ("default", "arcade-crt", "gameboy-lcd", "gbc"):
        display.chain = preset
        assert np.array_equal(shown(display, pixels), palettefx.apply(pixels, preset, (171, 125)))
        window = np.frombuffer(display.window.ctx.screen.read((171, 125)), np.uint8).reshape(125, 171, 3)[
            ::-1
        ]
        assert np.array_equal(window, pixels_of(display.screenshot()))


def test_a_palette_change_shows_on_the_next_flip_and_compiles_nothing(open_display):
    pixels, display = noise(320, 180), open_display((320, 180), SNAP)
    shown(display, pixels)
    programs = set(display._presenter.pipeline.resources.programs._items)
    for count in (256, 3, 1000):
        display.chain.palette = colors = random_palette(count)
        for _ in range(8):
            result = shown(display)
        assert oracle.count_wrong(pixels, result, colors) == 0
    assert set(display._presenter.pipeline.resources.programs._items) == programs


def test_lookups_stay_within_their_budget(open_display):
    display = open_display((64, 48), SNAP)
    for seed in range(9):
        display.chain.palette = random_palette(300 if seed % 2 else 8, seed)
        display.preload(display.chain)
        shown(display, noise(64, 48, seed=seed))
        assert (
            0
            < sum(cache.total for cache in display._presenter.pipeline.resources._caches)
            < limits.TABLE_BYTES
        )


def test_the_screenshot_is_of_the_last_frame(open_display):
    display = open_display((8, 8), SNAP)
    with pytest.raises(Error, match="no frame"):
        display.screenshot()
    last = shown(display, noise(8, 8))
    display.surface.fill("white")
    display.chain.palette = "gameboy"
    assert np.array_equal(pixels_of(display.screenshot()), last)


def test_ordinary_frames_and_toggles_create_no_gl_object(open_display, monkeypatch):
    display = open_display(
        (32, 32), {"effects": ["adjust", "bits", "snap", "vignette", "scanlines", "lcd"]}, (96, 96)
    )
    display.flip()
    display.flip()
    for kind in ("texture", "framebuffer", "program", "vertex_array", "buffer", "sampler", "scope"):
        monkeypatch.setattr(display.window.ctx, kind, None)
    results = set()
    for frame in range(12):
        display.chain["adjust"]["brightness"] = frame / 12
        display.chain[frame // 2].enabled = bool(frame % 2)
        display.flip()
        results.add(display.window.ctx.screen.read())
    assert len(results) > 5


def test_the_hud_skips_the_color_effects(open_display):
    display = open_display((8, 8), {"palette": "one-bit", "effects": ["snap", {"scanlines": 1}]}, (32, 32))
    display.surface.fill((200, 200, 200))
    display.hud.fill((10, 200, 30), (0, 0, 4, 4))
    assert colors_of(shown(display)) == {
        (10, 200, 30),
        (255, 255, 255),
        (4, 80, 12),
        (102, 102, 102),
        (0, 0, 0),
    }
    display.chain.move("snap", 1)
    assert tuple(shown(display)[0, 0]) == (10, 200, 30)


def test_the_mask_gives_each_object_its_palette(open_display):
    display = open_display((3, 1), {"effects": [{"regions": [["ff0000"], ["0000ff"]]}]})
    display.mask.set_at((1, 0), (1, 1, 1))
    display.mask.fill(2, (2, 0, 1, 1))
    assert shown(display).tolist() == [[[0, 0, 0], [255, 0, 0], [0, 0, 255]]]


def test_the_mouse_follows_the_curved_glass(open_display):
    chain = {
        "effects": [{"crt": {"curvature": 0.2, "scanlines": 0, "mask": "none", "glow": 0, "softness": 0}}]
    }
    display = open_display((40, 30), chain, (400, 320))
    for position in [(0, 0), (39, 29), (7, 22), (20, 15)]:
        display.surface.fill("black")
        display.surface.set_at(position, "white")
        x, y = display.to_window(position)
        assert shown(display)[y, x].min() > 240
        assert display.to_game((x, y)) == position


def test_slow_motion_adds_up_and_events_are_mapped_once(open_display):
    display = open_display((40, 30), window=(160, 120))
    display.events()
    for x in range(1, 9):
        send(pygame.MOUSEMOTION, x, 9, 1, 0)
    events = display.events(pygame.MOUSEMOTION)
    assert (sum(event.rel[0] for event in events), events[-1].pos) == (2, (2, 2))
    pygame.event.post(events[-1])
    assert display.events(pygame.MOUSEMOTION)[0].pos == (2, 2)


@pytest.mark.parametrize("hotkeys", [False, True])
def test_hotkeys_only_when_asked_for(open_display, hotkeys):
    display, chord = (
        open_display((8, 8), {"effects": [{"snap": {"key": "d"}}]}, hotkeys=hotkeys),
        pygame.KMOD_LCTRL | pygame.KMOD_LSHIFT,
    )
    for key, modifiers in (
        (pygame.K_d, 0),
        (pygame.K_PAGEDOWN, chord),
        (pygame.K_d, chord),
        (pygame.K_q, chord),
    ):
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key, mod=modifiers))
    assert len(display.events(pygame.KEYDOWN)) == (2 if hotkeys else 4)
    assert (display.chain["snap"].enabled, display.chain.palette.name == "PICO-8") == (
        not hotkeys,
        not hotkeys,
    )


def test_a_broken_chain_is_refused_at_the_assignment(open_display):
    display = open_display((8, 8), SNAP)
    Path("bad.glsl").write_text("vec4 effect(vec4 color) { return nothing; }")
    with pytest.raises(Error, match=r"bad\.glsl:1"):
        display.chain = {"effects": ["./bad.glsl"]}
    with pytest.raises(Error, match=r"bad\.glsl:1"):
        display.chain.add("./bad.glsl")
    assert colors_of(shown(display)) == {(0, 0, 0)}


def test_a_shader_that_stays_broken_leaks_nothing_more(open_display):
    display, counts = open_display((8, 8)), []
    Path("bad.glsl").write_text("vec4 effect(vec4 color) { return nothing; }")
    for _ in range(3):
        with pytest.raises(Error, match=r"bad\.glsl:1"):
            display.chain.add("./bad.glsl")
        counts.append(live_gl_objects())
    assert len(set(counts)) == 1


def test_closing_and_reopening(open_display):
    first = open_display((8, 8), "gameboy")
    expected = shown(first)
    second = open_display((8, 8), "gameboy")
    with pytest.raises(Error, match="closed"):
        first.flip()
    first.close()
    assert np.array_equal(shown(second), expected)
    pygame.quit()
    third = open_display((8, 8), "gameboy")
    second.close()
    assert np.array_equal(shown(third), expected)


def test_it_frees_all_that_it_allocated(open_display):
    display = open_display((320, 180), {"effects": [{"snap": {"dither": "blue-noise"}}, "bloom", "lcd"]})
    for _ in range(8):
        shown(display)
    assert live_gl_objects() > 10
    display._release()
    assert live_gl_objects() == 0
    display.window.close()


def save(name, text):
    """By rename, as many editors do."""
    Path("draft").write_text(text)
    os.replace("draft", name)


def test_hot_reload_of_the_chain_its_palette_and_its_shaders(open_display):
    save("mine.hex", "ff0000")
    save("part.glsl", "const float GAIN = 1.0;")
    save("dim.glsl", '#include "part.glsl"\nvec4 effect(vec4 color) { return color * GAIN; }')
    save("look.yaml", "palette: mine.hex\neffects: [snap, ./dim.glsl]")
    display = open_display((1, 1), "look.yaml", watch=True)
    step = display.chain["snap"]

    def becomes(color):
        wait_for(lambda: shown(display)[0, 0].tolist() == color)

    becomes([255, 0, 0])
    save("mine.hex", "00ff00")
    becomes([0, 255, 0])
    save("part.glsl", "\nconst float GAIN = oops;")
    wait_for(lambda: shown(display).any() and display.error)
    assert "part.glsl:2" in str(display.error)
    save("part.glsl", "const float GAIN = 0.2;")
    becomes([0, 51, 0])
    save("look.yaml", "palette: later.hex\neffects: [snap]")
    wait_for(lambda: shown(display).any() and display.error)
    save("later.hex", "0000ff")
    becomes([0, 0, 255])
    assert (display.error, display.chain["snap"]) == (None, step)


def test_a_reload_keeps_a_palette_chosen_in_code(open_display):
    save("look.yaml", "effects: [snap]")
    display = open_display((1, 1), "look.yaml", watch=True)
    display.chain.palette = "nes"
    time.sleep(0.02)
    save("look.yaml", "effects: [snap, bits]")
    wait_for(display.reload)
    assert (len(display.chain), display.chain.palette) == (2, Palette.load("nes"))


def test_a_preset_on_show_leaves_the_games_chain_its_own(open_display):
    display = open_display((8, 8), "c64", hotkeys=True)
    chain, own = display.chain, shown(display, noise(8, 8))
    for key, is_own in ((pygame.K_END, False), (pygame.K_HOME, True)):
        pygame.event.post(
            pygame.event.Event(pygame.KEYDOWN, key=key, mod=pygame.KMOD_CTRL | pygame.KMOD_SHIFT)
        )
        display.events()
        assert display.chain is chain
        assert np.array_equal(shown(display), own) == is_own


def test_the_hud_keeps_fine_lines_and_follows_the_glass(open_display):
    display = open_display((60, 60), {"pixel_size": 3, "effects": [{"crt": 0.3}, "snap"]}, (240, 240))
    display.hud.set_at((6, 9), (10, 200, 30))
    x, y = display.to_window((6, 9))
    assert shown(display)[y, x].tolist() == [10, 200, 30]


GAME = """import pygame, palettefx
chain = {"palette": ["ff0000"], "effects": ["snap"]}
with palettefx.Display((320, 180), chain, window=(640, 400)) as display:
    while True:
        for event in display.events():
            if event.type == pygame.MOUSEBUTTONDOWN:
                print("click", event.pos, event.inside, display.mouse_pos, display.mouse_inside)
            if event.type == pygame.KEYDOWN:
                display.fullscreen = not display.fullscreen
        display.flip()
        pygame.time.wait(15)
"""


def test_clicks_resizing_and_fullscreen_in_a_real_window(launch):
    app = launch("-c", GAME)

    def shows(window, picture):
        def check():
            red = (app.picture() == (255, 0, 0)).all(-1)
            return red.shape[::-1] == window and red.sum() == picture[0] * picture[1]

        wait_for(check)

    shows((640, 400), (640, 360))
    app.click(321, 201)
    app.click(5, 5)
    wait_for(lambda: "click (2, -8) False (2, -8) False" in app.output)
    assert "click (160, 90) True (160, 90) True" in app.output
    app.tool("windowsize", app.window, 1000, 600)
    shows((1000, 600), (960, 540))
    app.key("f")
    shows((1600, 1000), (1600, 900))
    app.key("f")
    shows((1000, 600), (960, 540))
