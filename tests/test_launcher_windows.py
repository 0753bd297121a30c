"""The launcher's choice of window, and games that make their own."""

from pathlib import Path

import numpy as np
import pygame
import pytest

import palettefx
from palettefx import Error
from tests.conftest import require
from tests.desktop import App, virtual_desktop
from tests.support import colors_of, python, wait_for
from tests.test_launcher import GAME, GREENS, RUN, is_green
from tests.test_patching import NO_OPENGL

needs_ce = pytest.mark.skipif(not hasattr(pygame, "IS_CE"), reason="only pygame-ce draws on a Window")

# `look` gives the size of the real window, and that of the picture in it.
WATCHING = """import warnings, pygame, palettefx
from pygame import FULLSCREEN, RESIZABLE, SCALED, Surface
from palettefx.window.patches import Patches
pygame.init()
def look(surface, flip=pygame.display.flip):
    for _ in range(4):
        pygame.time.wait(20), pygame.event.get(), surface.fill("white"), flip()
    with Patches.in_force.display._borrowed_context():
        shot = Patches.in_force.display.screenshot()
    shot.set_colorkey("black")
    return shot.get_size(), shot.get_bounding_rect().size
"""


@pytest.fixture(scope="module")
def two_monitors():
    require("Xvfb", "xdotool", "openbox", "xwininfo")
    with virtual_desktop([(1920, 1080), (1024, 768)]) as env:
        yield env


def run(code, env, *options):
    Path("game.py").write_text(code)
    done = python(*RUN, *options, "game.py", env=env)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines(), [line for line in done.stderr.splitlines() if "Ctrl+Shift" not in line]


def test_a_scaled_game_fills_the_screen_as_it_does_alone(two_monitors, tmp_path, monkeypatch):
    monkeypatch.delenv("MESA_GL_VERSION_OVERRIDE", raising=False)  # pygame's own scaling needs the old OpenGL
    Path("game.py").write_text(GAME.replace("160, 90", "800, 600"))
    for start in ((), RUN):
        app = App(two_monitors, (*start, "game.py", "pygame.FULLSCREEN | pygame.SCALED"), tmp_path)
        try:
            lit = np.zeros((1080, 1920), bool)
            lit[:, 240:1680] = True
            wait_for(lambda: np.array_equal(app.picture().any(-1), lit))  # noqa: B023
        finally:
            app.kill()


def test_later_calls_of_set_mode_are_applied(two_monitors):
    code = """
from pygame._sdl2 import Window
from pygame.display import set_mode
from palettefx.window import window
warnings.simplefilter("ignore")
asked, real = [], window.set_mode
window.set_mode = lambda *words, **more: asked.append(more.get("vsync")) or real(*words, **more)
screen = set_mode((400, 300))
pygame.display.set_caption("mine")
assert 1 not in asked and set_mode((400, 300), SCALED, vsync=1) is screen and 1 in asked
print(look(screen), pygame.display.get_caption()[0])
asked.clear(), set_mode((400, 300), SCALED, vsync=1)
assert not asked
look(set_mode((400, 300), display=1))
print([round(side, -2) for side in Window.from_display_module().position])
presenter = Patches.in_force.display._presenter
look(set_mode((500, 300)))
assert Patches.in_force.display._presenter is presenter, "a resize lost the context"
print(set_mode((0, 0), FULLSCREEN, display=1).get_size())
palettefx.install({"scale": "integer"})
print(look(set_mode((400, 300), FULLSCREEN, display=0)))
try:
    set_mode((400, 300), display=2)
except pygame.error as error:
    print(error)"""
    assert run(WATCHING + code, two_monitors) == (
        [
            "((800, 600), (800, 600)) mine",
            "[300, 200]",  # centred by the second monitor's size; Xvfb gives both the same origin
            "(1024, 768)",
            "((1920, 1080), (1200, 900))",
            "displayIndex must be in the range 0 - 1",
        ],
        [],
    )


MODES = """
for size, flags in [((160, 90), RESIZABLE), ((200, 100), FULLSCREEN), ((160, 90), SCALED)]:
    screen = pygame.display.set_mode(size, flags)
    print(*look(screen))
    assert (screen.get_size(), screen.get_flags() & (FULLSCREEN | RESIZABLE)) == (size, flags & ~SCALED)
    assert flags == SCALED or pygame.display.get_window_size() == size
    assert pygame.display.is_fullscreen() == (flags == FULLSCREEN)
pygame.display.toggle_fullscreen(), pygame.quit(), pygame.init()
print(*look(pygame.display.set_mode((160, 90))))"""
FRAMINGS = {
    "--scale 3": ("(480, 270) (480, 270)", "(600, 300) (600, 300)"),
    "--window 400x400": ("(400, 400) (400, 225)", "(400, 400) (400, 200)"),
    "--fullscreen": ("(1600, 1000) (1600, 900)", "(1600, 1000) (1600, 800)"),
}


@pytest.mark.parametrize(
    ("option", "env"), [*((option, {}) for option in FRAMINGS), ("--window 400x400", NO_OPENGL)]
)
def test_the_chosen_window_holds(desktop, option, env):
    lines, said = run(WATCHING + MODES, desktop | env, *option.split())
    usual, other = FRAMINGS[option]
    assert lines == [usual, other, usual, usual]
    assert ["without effects" in line for line in said] == [True] * len(env)


def test_an_enlarged_game_is_resized_in_its_own_pixels(launch):
    Path("game.py").write_text(GAME)
    app = launch(*RUN, "--scale", 4, "game.py", "pygame.RESIZABLE")
    wait_for(lambda: is_green(app))
    app.tool("windowsize", app.window, 802, 400)
    wait_for(lambda: "resized (200, 100) (200, 100)" in app.output)
    app.click(401, 200)
    wait_for(lambda: "click (100, 50) (100, 50)" in app.output)


def test_bad_choices_are_refused(cli):
    Path("game.py").write_text("raise SystemExit('it ran')")
    for options, problem in [
        ("--scale 2 --fullscreen", "not allowed with"),
        ("--scale 0", "whole number"),
        ("--scale 65", "from 1 to 64"),
        ("--window 640", "1280x720"),
    ]:
        status, _, errors = cli("run", *options.split(), "game.py")
        assert status and problem in errors
    for options, problem in [
        ({"scale": 2, "window": (64, 64)}, "only one"),
        ({"scale": 1.5}, "whole number"),
        ({"window": (64, 20000)}, "at most 16384"),
        ({"fullscreen": "maybe"}, "true or false"),
    ]:
        with pytest.raises(Error, match=problem):
            palettefx.install(**options)


@pytest.mark.parametrize("patch_pygame", [False, True])
def test_a_game_with_its_own_display_keeps_it(patch_pygame):
    code = f"""import pygame, palettefx
from pygame.display import get_surface
pygame.display.set_mode((9, 9))
with palettefx.Display((8, 8), window=(32, 32), patch_pygame={patch_pygame}) as display:
    display.surface.fill("red"), pygame.event.get(), display.flip()
    print(display.screenshot().get_at((5, 5))[:3], get_surface() is display.surface)
print(type(pygame.display.set_mode).__name__)"""
    lines, (said,) = run(code, {})
    assert lines == [f"(255, 0, 0) {patch_pygame}", "builtin_function_or_method"]
    assert "its own Display" in said


PROBE = """import pygame
pygame.init()
class Game(pygame.Window):
    def __init__(self):
        super().__init__("mine", (200, 100), position=(300, 200), resizable=True)
        self.display = "its own name"
def settle():
    pygame.time.wait(80)
    return pygame.event.get()
window = Game()
number, window.title, window.minimum_size = window.id, "renamed", (50, 40)
surface = window.get_surface()
print(surface is window.get_surface(), surface.get_size(), window.size, pygame.display.get_surface())
print(window.title, window.resizable, window.borderless, window.opengl, window.minimum_size, window.display)
print(pygame.Surface((1, 1), 0, 8).convert().get_masks(), surface.convert_alpha().get_masks())
print(number == window.id)
print(all(event.window is window for event in settle() if hasattr(event, "window")), window.position)
window.size, window.position = (240, 120), (100, 150)
print([(event.x, event.y) for event in settle() if event.type == pygame.WINDOWSIZECHANGED][-1:])
window.flip()
print(window.size, surface.get_size(), window.position)
pygame.mouse.set_pos(30, 20), settle()
window.destroy()
again = pygame.Window(size=(64, 48))
print(again.get_surface().get_size(), again.flip())
pygame.quit(), pygame.init()
del again
"""


@needs_ce
def test_a_window_is_what_it_would_have_been(desktop):
    alone = python("-c", PROBE, env=desktop)
    assert alone.returncode == 0, alone.stderr
    for options in ((), ("--scale", 3)):
        assert run(PROBE, desktop, *options) == (alone.stdout.splitlines(), [])


@needs_ce
@pytest.mark.parametrize(("option", "env"), [("--fullscreen", {}), ("--scale 3", NO_OPENGL)])
def test_the_chosen_window_holds_for_a_window(desktop, option, env):
    code = """
pygame.display.set_mode((1, 1), pygame.HIDDEN)
window = pygame.Window(size=(160, 90))
print(*look(window.get_surface(), window.flip))
window.set_windowed(), window.set_fullscreen(True)
window.size = 200, 100
print(*look(window.get_surface(), window.flip))"""
    lines, said = run(WATCHING + code, desktop | env, *option.split())
    assert (tuple(lines), len(said)) == (FRAMINGS[option], len(env))


TWO_WINDOWS = """import pygame
pygame.init()
second = pygame.Window("second", (160, 90), position=(1200, 100))
first = pygame.Window("first", (160, 90), position=(100, 100))
first.get_surface(), second.get_surface(), first.focus()
windows = [first, second]
while True:
    for event in pygame.event.get():
        if event.type == pygame.MOUSEBUTTONDOWN:
            print(event.window.title, event.pos, pygame.mouse.get_pos())
        if event.type == pygame.WINDOWCLOSE:
            print("closing", event.window.title)
            if event.window is second:
                windows.pop().destroy()
        if event.type == pygame.QUIT:
            raise SystemExit(7)
    for window in windows:
        window.get_surface().fill((90, 120, 150)), window.flip()
    pygame.time.wait(30)
"""


@needs_ce
def test_the_first_of_two_windows_has_the_effects(launch):
    Path("game.py").write_text(TWO_WINDOWS)
    app = launch(*RUN, "--scale", 4, "game.py")
    wait_for(lambda: is_green(app) and app.picture().shape[:2] == (360, 640))
    app.click(400, 200)
    app.tool("mousemove", 1280, 170, "click", 1)
    wait_for(lambda: colors_of(app.picture()) == {(90, 120, 150)})
    app.click(100, 60)
    app.tool("key", "alt+F4")
    wait_for(lambda: "closing second" in app.output and colors_of(app.picture()) <= GREENS)
    app.tool("key", "alt+F4")
    assert app.finish() == 7
    assert "first (100, 50) (100, 50)" in app.output and "second (100, 60) (100, 60)" in app.output
    assert app.output.count("without effects") == 1 and "closing first" in app.output


def test_windows_that_cannot_have_effects_work_and_say_so(desktop):
    code = """
from pygame._sdl2 import Renderer, Texture, Window
screen = pygame.display.set_mode((160, 90))
renderer = Renderer(Window("drawn", (16, 16)))
for _ in range(2):
    renderer.draw_color = (255, 0, 0, 255)
    renderer.clear(), Texture.from_surface(renderer, Surface((4, 4))).draw(dstrect=(0, 0, 4, 4))
    print(look(screen), renderer.to_surface().get_at((9, 9))[:3])
    renderer.present()
Window("its own", (16, 16), opengl=True)
print(Patches.in_force.display.has_effects)"""
    lines, said = run(WATCHING + code, desktop)
    assert lines == ["((160, 90), (160, 90)) (255, 0, 0)"] * 2 + ["True"]
    assert ["Renderer" in said[0], "OpenGL" in said[1], len(said)] == [True, True, 2]


def test_a_scaled_game_hears_of_a_resize(launch):
    Path("game.py").write_text(GAME)
    app = launch(*RUN, "game.py", "pygame.SCALED | pygame.RESIZABLE")
    wait_for(lambda: is_green(app))
    app.tool("windowsize", app.window, 700, 500)
    wait_for(lambda: "resized (700, 500) (160, 90)" in app.output)


def test_installing_while_a_display_has_patched_pygame():
    code = """import pygame, palettefx
palettefx.Display((16, 9), patch_pygame=True)
palettefx.install("gameboy")
pygame.display.set_mode((16, 9)), pygame.event.clear()
fields = dict(pos=(999, 4), touch=False, window=None, inside=True)
pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, fields))
print(pygame.event.wait(5000).pos)"""
    done = python("-c", code)
    assert done.stdout == "(999, 4)\n", done.stderr


@needs_ce
def test_a_window_keeps_its_events_its_size_and_its_mouse_area(desktop):
    code = """import pygame
from palettefx.window.adopted import RealWindow
pygame.init()
window = pygame.Window(size=(100, 80), resizable=True)
RealWindow.size.__set__(window, (120, 90))  # as a player would
pygame.event.post(pygame.event.Event(pygame.USEREVENT, window=None))
print(window.get_surface().get_size(), len(pygame.event.get(pygame.USEREVENT)))
window.mouse_rect = 10, 10, 50, 40
print(tuple(window.mouse_rect), tuple(RealWindow.mouse_rect.__get__(window)))"""
    assert run(code, desktop, "--scale", 3) == (["(120, 90) 1", "(10, 10, 50, 40) (30, 30, 150, 120)"], [])
