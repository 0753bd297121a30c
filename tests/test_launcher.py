"""`palettefx run`: what a game sees, compared with what it sees on its own."""

from pathlib import Path

import pygame
import pytest

from palettefx import Palette
from tests.support import ROOT, colors_of, python, wait_for

GREENS = colors_of(Palette.load("gameboy").colors[:, :3])
RUN = ("-m", "palettefx", "run", "--chain", "gameboy")

PROBE = """import os, sys, threading, pygame, helper
from pygame.display import set_mode
print(sys.argv, __name__, __file__, sys.path[0], sys.modules["__main__"].helper.NAME)
pygame.init()
screen = set_mode((200, 100))
screen.fill("red")
for rectangles in [(0, 0, 5, 5), [], None] * 5:
    pygame.display.update(rectangles)
again = set_mode(size=(320, 240), flags=pygame.RESIZABLE, depth=0)
print(again is screen is pygame.display.get_surface(), screen.get_size())
print(screen.get_at((0, 0)), screen.get_bitsize())
shown = pygame.RESIZABLE | pygame.FULLSCREEN | pygame.NOFRAME
print(screen.get_flags() & shown, screen.copy().get_flags() & shown, screen.convert_alpha().get_masks())
print(pygame.display.Info().current_w, pygame.display.Info().bitsize, pygame.display.get_window_size())
set_mode((160, 90), pygame.SCALED)
pygame.event.clear()
posted = pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=(100, 50), button=1)
pygame.event.post(posted)
print(pygame.event.peek(posted.type), pygame.event.get(posted.type), posted, screen.get_size())
worker = threading.Thread(target=pygame.mouse.get_pos)
worker.start(), worker.join(), pygame.display.flip()
pygame.time.set_timer(posted, 1, loops=1), pygame.time.wait(100)
print(pygame.event.get(posted.type)[0].pos, bool(pygame.display._get_renderer_info()))
pygame.event.set_blocked(None)
pygame.event.clear()
print(pygame.event.poll().type, pygame.event.wait(30).type)
pygame.display.quit()
print(pygame.display.get_surface())
pygame.display.init()
print(set_mode((64, 48)).get_size())
pygame.display.flip()
pygame.quit()
sys.exit(7)
"""


@pytest.mark.parametrize("target", [("game/main.py",), ("-m", "main")])
def test_the_game_sees_what_it_would_have_seen(desktop, target):
    Path("game").mkdir()
    Path("game/main.py").write_text(PROBE)
    Path("game/helper.py").write_text("NAME = 'beside it'")
    words, folder = (*target, "--palette", "its own", "--", "-h"), "game" if "-m" in target else "."
    alone, launched = (python(*start, *words, env=desktop, cwd=folder) for start in ((), RUN))
    assert alone.returncode == 7, alone.stderr
    assert (launched.returncode, launched.stdout) == (7, alone.stdout), launched.stderr
    assert "Ctrl+Shift" in launched.stderr


GAME = """import sys, pygame
pygame.init()
screen = pygame.display.set_mode((160, 90), eval(sys.argv[1]))
moved = 0
while True:
    screen.fill((90, 120, 150))
    pygame.display.flip()
    event = pygame.event.wait()
    if event.type == pygame.MOUSEBUTTONDOWN:
        print("click", event.pos, pygame.mouse.get_pos(), "moved", pygame.mouse.get_rel(), flush=True)
    if event.type == pygame.VIDEORESIZE:
        print("resized", event.size, screen.get_size(), flush=True)
    if event.type == pygame.KEYDOWN and event.unicode.isalpha():
        print("key", event.unicode, flush=True)
        if event.unicode == "w":
            pygame.mouse.set_pos(30, 20)
        if event.unicode == "f":
            pygame.display.toggle_fullscreen()
"""


def is_green(app):
    pixels = app.picture()[::7, ::7]
    return pixels.size > 0 and bool(colors_of(pixels) & GREENS) and colors_of(pixels) <= GREENS | {(0, 0, 0)}


def test_a_scaled_game_with_real_clicks(launch):
    Path("game.py").write_text(GAME)
    app = launch(*RUN, "game.py", "pygame.SCALED")
    wait_for(lambda: is_green(app) and app.picture().shape[:2] == (720, 1280))
    app.click(400, 200)
    app.click(480, 240)
    wait_for(lambda: "click (60, 30) (60, 30) moved (10, 5)" in app.output)
    app.key("w")
    app.tool("click", 1)
    wait_for(lambda: "click (30, 20) (30, 20)" in app.output)
    app.key("f")
    wait_for(lambda: is_green(app) and app.picture().shape[:2] == (1000, 1600))
    app.click(805, 505)
    wait_for(lambda: "click (80, 45) (80, 45)" in app.output)


def test_a_resizable_game_hotkeys_and_hot_reload(launch):
    Path("game.py").write_text("import palettefx; palettefx.install('look.yaml')\n" + GAME)
    Path("look.yaml").write_text("extends: gameboy")
    app = launch("game.py", "pygame.RESIZABLE")
    wait_for(lambda: is_green(app))
    app.tool("windowsize", app.window, 300, 200)
    wait_for(lambda: "resized (300, 200) (300, 200)" in app.output)
    app.key("ctrl+shift+1")
    wait_for(lambda: colors_of(app.picture()) == {(90, 120, 150)})
    Path("look.yaml").write_text("palette: [ff0000]\neffects: [snap]")
    wait_for(lambda: colors_of(app.picture()) == {(255, 0, 0)})


@pytest.mark.parametrize(
    ("opening", "reason"),
    [
        ("pygame.display.set_mode((9, 9), pygame.OPENGL)", "OpenGL"),
        (
            "from pygame.display import *; set_mode((9, 9)); set_mode((9, 9), pygame.OPENGL); flip()",
            "OpenGL",
        ),
    ],
)
def test_a_game_that_cannot_be_handled_runs_untouched(desktop, opening, reason):
    Path("game.py").write_text(
        f"import pygame; pygame.init(); {opening}; print(type(pygame.display.flip).__name__)"
    )
    done = python(*RUN, "game.py", env=desktop)
    assert (done.returncode, done.stdout) == (0, "builtin_function_or_method\n"), done.stderr
    assert [reason in line for line in done.stderr.splitlines() if "without effects" in line] == [True]


def test_many_small_updates_all_show_before_the_game_sleeps(launch):
    Path("game.py").write_text("""import pygame, time
from pygame._sdl2 import Window
screen = pygame.display.set_mode((200, 20), pygame.RESIZABLE)
Window.from_display_module().position = 50, 50
for _ in range(20):
    pygame.event.get(), pygame.display.flip(), time.sleep(0.02)
for left in range(0, 200, 10):
    pygame.display.update(screen.fill("white", (left, 0, 10, 20)))
time.sleep(60)""")
    app = launch(*RUN, "game.py")
    wait_for(lambda: colors_of(app.picture()) == {max(GREENS)})


@pytest.mark.parametrize("name", ["aliens", "chimp", "stars"])
def test_pygames_own_examples(launch, name):
    assert Path(pygame.__file__).with_name("examples").is_dir()
    app = launch(*RUN, "-m", f"pygame.examples.{name}")
    wait_for(lambda: is_green(app))
    before = app.picture()
    app.click(200, 60)
    wait_for(lambda: is_green(app) and (app.picture() != before).any())
    app.tool("key", "alt+F4")
    assert app.finish() == 0, app.output


@pytest.mark.parametrize(("name", "fewest_colors"), [("minimal", 4), ("meadow", 6), ("moderngl_host", 6)])
def test_our_examples(launch, name, fewest_colors):
    if name == "moderngl_host" and not list(Path("/usr/lib").glob("*/libEGL.so")):
        pytest.importorskip("moderngl", "5.13", "a host's own attach needs libEGL.so with 5.12")
    app = launch(ROOT / "examples" / f"{name}.py")
    app.move(600, 300)
    wait_for(lambda: fewest_colors <= len(colors_of(app.picture()[::3, ::3])) < 64)
    app.key("Right")
    app.tool("key", "alt+F4")
    assert app.finish() == 0, app.output
