"""`patch_pygame`: pygame's own functions, and the libraries that call them, work in game pixels."""

from pathlib import Path

import pygame
import pytest

import palettefx
from palettefx import Error
from tests.desktop import send
from tests.support import colors_of, pixels_of, wait_for

PATCHED = {"size": (320, 180), "window": (1280, 800), "patch_pygame": True}
NO_OPENGL = {"MESA_GL_VERSION_OVERRIDE": "2.1"}


def functions():
    modules = pygame, pygame.display, pygame.event, pygame.mouse, pygame.time
    return [value for module in modules for value in vars(module).values() if callable(value)]


def test_the_display_module_is_the_displays(open_display):
    display = open_display(**PATCHED)
    info = pygame.display.Info()
    assert pygame.display.get_surface() is display.surface
    assert pygame.display.get_window_size() == (info.current_w, info.current_h) == (320, 180)
    assert display.window_size == (1280, 800)
    for color, show in [
        ((255, 0, 0), pygame.display.flip),
        ((0, 255, 0), pygame.display.update),
        ((0, 0, 255), lambda: pygame.display.update((0, 0, 1, 1))),
    ]:
        display.surface.fill(color)
        show()
        assert colors_of(pixels_of(display.screenshot())[40:760:9, ::9]) == {color}


def test_each_way_of_reading_an_event_maps_it_once(open_display):
    display = open_display(**PATCHED)
    for read in (
        lambda: pygame.event.get()[0],
        pygame.event.poll,
        pygame.event.wait,
        lambda: pygame.event.wait(timeout=100),
        lambda: display.events()[0],
        lambda: display.translate(pygame.event.get())[0],
    ):
        pygame.event.clear()
        send(pygame.MOUSEMOTION, 640, 400, 8, -4)
        event = read()
        assert (event.pos, event.rel, event.inside) == ((160, 90), (2, -1), True)
    assert pygame.mouse.get_pos() == display.mouse_pos == (0, -10)


def test_a_smooth_camera_moves_the_mouse(open_display):
    display = open_display(**PATCHED, smooth_camera=True)
    display.camera = 0.75, 0.0
    send(pygame.MOUSEBUTTONDOWN, 1, 641, 400)
    assert pygame.event.get(pygame.MOUSEBUTTONDOWN)[0].pos == (161, 90)
    assert pygame.display.get_surface().get_size() == (321, 181)


def test_set_mode_changes_the_window_and_keeps_the_surface(open_display):
    display = open_display(**PATCHED)
    for size, window in [((320, 180), (1280, 800)), ((640, 360), (640, 360)), ((0, 0), (640, 360))]:
        assert pygame.display.set_mode(size, pygame.SCALED) is display.surface
        pygame.display.flip()
        assert (display.surface.get_size(), display.screenshot().get_size()) == ((320, 180), window)
    with pytest.raises(pygame.error, match="negative"):
        pygame.display.set_mode((-1, 5))


def fail_to_open(display):
    Path("bad.glsl").write_text("vec4 effect(vec4 color) { return nothing; }")
    with pytest.raises(Error, match=r"bad\.glsl"):
        palettefx.Display((8, 8), {"effects": ["./bad.glsl"]}, patch_pygame=True)


ENDINGS = {
    "close": lambda display: display.close(),
    "another": lambda display: palettefx.Display((8, 8)),
    "failure": fail_to_open,
    "quit": lambda display: pygame.quit(),
    "display.quit": lambda display: pygame.display.quit(),
    "an earlier import": lambda display, quit=pygame.quit: (quit(), pygame.display.get_surface()),
    "OpenGL": lambda display: pygame.display.set_mode((8, 8), pygame.OPENGL),
}


@pytest.mark.parametrize("end", ENDINGS.values(), ids=ENDINGS)
def test_the_patches_end_with_the_display(open_display, end):
    before = functions()
    display = open_display(**PATCHED)
    imported = pygame.display.get_surface
    assert functions() != before
    end(display)
    assert functions() == before
    assert imported() is not display.surface
    assert open_display(**PATCHED).surface is imported()


def test_it_works_without_opengl(launch, monkeypatch):
    code = """import pygame, palettefx
palettefx.Display((32, 18), "gameboy", (128, 100), patch_pygame=True)
pygame.display.set_mode((256, 200)).fill("red")
while not pygame.event.get(pygame.MOUSEBUTTONDOWN):
    pygame.display.flip(), pygame.time.wait(10)
print(pygame.mouse.get_pos())"""
    for name, value in NO_OPENGL.items():
        monkeypatch.setenv(name, value)
    app = launch("-c", code)
    wait_for(lambda: app.picture().shape[:2] == (200, 256) and tuple(app.picture()[99, 9]) == (255, 0, 0))
    app.move(20 * 8, 28 + 10 * 8)
    app.tool("click", 1)
    assert app.finish() == 0
    said, position = app.output.splitlines()
    assert "without effects" in said and position == "(20, 10)"


# Both programs are at 3x, between bars of 30 pixels.
OPENING = """import sys, pygame, palettefx
pygame.init()
smooth = sys.argv[1] == "hud"
display = palettefx.Display((320, 180), "c64", (960, 600), patch_pygame=True, smooth_camera=smooth)
target = getattr(display, sys.argv[1])
"""
GUI = """import pygame_gui
manager, clock = pygame_gui.UIManager((320, 180)), pygame.time.Clock()
pygame_gui.elements.UIButton(pygame.Rect(110, 30, 100, 30), "Play", manager)
pygame_gui.elements.UIHorizontalSlider(pygame.Rect(60, 100, 200, 20), 0, (0, 10), manager)
while True:
    for event in pygame.event.get():
        manager.process_events(event)
        if event.type == pygame_gui.UI_BUTTON_ON_HOVERED:
            print("over", event.ui_element.text)
        if event.type == pygame_gui.UI_BUTTON_PRESSED:
            print("pressed", event.ui_element.text)
        if event.type == pygame_gui.UI_HORIZONTAL_SLIDER_MOVED:
            print("slid", event.value)
    manager.update(clock.tick(30) / 1000)
    display.surface.fill("seagreen")
    manager.draw_ui(target)
    pygame.display.update()
"""
MENU = """import pygame_menu
theme = pygame_menu.themes.THEME_DARK.copy()
theme.title_font_size = theme.widget_font_size = 14
theme.fps = 30
menu = pygame_menu.Menu("Options", 280, 150, theme=theme)
slider = menu.add.range_slider("", 0, (0, 10), 1, onchange=lambda value: print("slid", round(value)))
button = menu.add.button("Play", lambda: print("pressed Play"))
button.set_onmouseover(lambda: print("over Play"))
menu.draw(target)
print("at", *button.get_rect(to_real_position=True).center, *slider.get_rect(to_real_position=True).midleft)
menu.mainloop(target)
"""


def in_window(x, y):
    return x * 3 + 1, y * 3 + 31


def hover_click_and_drag(app, button, handle):
    app.drag(in_window(*handle), in_window(handle[0] + 75, handle[1]))
    wait_for(lambda: "slid 5" in app.output)
    assert "slid 7" not in app.output and "Play" not in app.output
    app.move(*in_window(*button))
    wait_for(lambda: "over Play" in app.output)
    app.click(*in_window(*button))
    wait_for(lambda: "pressed Play" in app.output)


@pytest.mark.skipif(not hasattr(pygame, "IS_CE"), reason="pygame_gui needs pygame-ce")
@pytest.mark.parametrize("layer", ["surface", "hud"])
def test_pygame_gui(launch, layer):
    app = launch("-c", OPENING + GUI, layer).wait_for_a_picture()
    hover_click_and_drag(app, (160, 45), (92, 110))


@pytest.mark.parametrize("layer", ["surface", "hud"])
def test_pygame_menu(launch, layer):
    app = launch("-c", OPENING + MENU, layer).wait_for_a_picture()
    x, y, left, middle = map(int, app.output.partition("at ")[2].split()[:4])
    rows, columns = app.picture().any(-1).nonzero()
    assert abs(columns.mean() - 480) < 20 and abs(rows.mean() - 300) < 20
    hover_click_and_drag(app, (x, y), (left + 33, middle - 3))
