"""The Open dialog: its logic, and then the dialog itself under made-up events."""

import os
import sys
from pathlib import Path

import numpy as np
import pygame
import pytest

from palettefx.viewer.browser import Browser, places
from palettefx.viewer.icon import window_icon
from palettefx.window.window import Window

LISTED = ["Tiles", "units", "crt.glsl", "look.yaml", "my.GPL", "scene.py", "walk2.png", "Walk10.png"]


@pytest.fixture
def art(tmp_path):
    folder = tmp_path / "art"
    for name in [*LISTED, "units/tank.png", ".hidden.png", "song.ogg"]:
        (folder / name).touch() if "." in name else (folder / name).mkdir(parents=True)
    return folder


def names(paths):
    return [path.name for path in paths]


def test_it_lists_what_can_be_opened_with_folders_first(art):
    browser = Browser(art)
    assert names(browser.entries) == LISTED
    assert browser.summary == "2 folders, 1 chain, 1 palette, 2 pictures, 1 scene, 1 shader"
    assert Browser(art / "gone/too").folder == Browser(art / "walk2.png").folder == art


def test_selecting(art):
    browser = Browser(art)
    assert browser.chosen == [art]
    for click, expected in [
        ((3, False, True), [3]),
        ((1, False, True), [1, 2, 3]),
        ((4, False, True), [3, 4]),
        ((6, True, False), [3, 4, 6]),
        ((99, True, True), [3, 4, 6, 7]),
        ((4, True, False), [3, 6, 7]),
        ((-5, False, False), [0]),
    ]:
        browser.select(*click)
        assert names(browser.chosen) == [LISTED[index] for index in expected]
    assert browser.submit("", enters=False) == [art / "Tiles"]
    assert browser.submit("", enters=True) == []
    browser.select(0)
    assert browser.submit(browser.address, enters=True) == [art / "Tiles"]


def test_typed_paths(art, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(art))
    (file := art / "units/é b.png").touch()
    for typed in (f"{file}\n", f'"{file}"', file.as_uri(), "units\\é b.png", "~/Tiles/../units/é b.png"):
        assert Browser(art).submit(typed, enters=True) == [file]
    browser = Browser(art)
    assert browser.submit("units", enters=False) == [art / "units"]
    assert (browser.submit("..", enters=True), browser.folder) == ([], art.parent)
    assert places()[:2] == [("Working folder", Path.cwd()), ("Home", art)]
    assert Path(art.anchor) in dict(places()).values()


def test_a_failure_is_told_and_changes_nothing(art, monkeypatch):
    def refuse(folder):
        raise PermissionError(13, "Permission denied")

    browser = Browser(art)
    monkeypatch.setattr(os, "scandir", refuse)
    for typed, problem in [
        ("nothing.png", f"{art / 'nothing.png'}: there is no such file or folder"),
        ("a\0b", "a path cannot hold a NUL character"),
        (f"file://{art}/a%00b", "a path cannot hold a NUL character"),
        ("units", f"{art / 'units'}: cannot read it: Permission denied"),
    ]:
        assert (browser.submit(typed, enters=True), browser.problem) == ([], problem)
        assert (browser.folder, names(browser.entries)) == (art, LISTED)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_odd_names_and_files(art):
    (odd := art / os.fsdecode(b"caf\xe9")).mkdir()
    (odd / "a.png").touch()
    os.mkfifo(odd / "pipe.png")
    (odd / "loop.png").symlink_to("loop.png")
    browser = Browser(odd)
    assert names(browser.entries) == ["a.png"]
    assert browser.submit(browser.address.encode().decode() + "a.png", enters=True) == [odd / "a.png"]
    assert browser.submit("pipe.png", enters=True) == []


class Driver:
    """The dialog in the middle of a window of 1024x600."""

    def __init__(self, window):
        from palettefx.viewer.gui import Gui
        from palettefx.viewer.open_dialog import OpenDialog

        self.window, self.gui, self.dialog, self.chosen = window, Gui(window.ctx), OpenDialog(), []

    def send(self, kind=None, **fields):
        if kind:
            self.gui.feed(pygame.event.Event(kind, fields))
        for _ in range(3):
            self.gui.begin(self.window.size, 0.01)
            self.chosen += self.dialog.show()
            self.gui.draw(self.window.screen())

    def open(self, folder):
        self.chosen = []
        self.dialog.open(folder)
        self.send()

    def press(self, key):
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            self.send(kind, key=key, mod=0)

    def click(self, x, y, mod=0):
        self.send(pygame.KEYDOWN, key=0, mod=mod)
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.send(kind, pos=(x, y), button=1)

    def click_row(self, row, mod=0):
        self.click(500, 113 + 20 * row, mod)


@pytest.fixture
def driver():
    pytest.importorskip("slimgui")
    driver = Driver(Window((1024, 600), vsync=False))
    yield driver
    driver.gui.close()
    driver.window.close()


def test_the_dialog_gives_what_was_clicked_once(driver, art):
    driver.open(art)
    driver.click_row(1)
    driver.click_row(2, pygame.KMOD_SHIFT)
    driver.click_row(7, pygame.KMOD_CTRL)
    driver.click(730, 540)
    assert (names(driver.chosen), driver.dialog.is_open) == (["units", "crt.glsl", "Walk10.png"], False)
    driver.open(art / "Tiles")
    driver.click(200, 80)  # up
    for row in (1, 1, 0, 0):
        driver.click_row(row)
    assert driver.chosen == [art / "units/tank.png"]


def test_the_dialog_takes_every_key_until_escape(driver, art):
    driver.open(art)
    driver.send(pygame.MOUSEBUTTONDOWN, pos=(20, 20), button=1)
    assert driver.gui.wants(pygame.K_n) and driver.gui.wants_mouse
    driver.send(pygame.MOUSEBUTTONUP, pos=(20, 20), button=1)
    driver.press(pygame.K_ESCAPE)
    assert not (driver.dialog.is_open or driver.chosen or driver.gui.wants(pygame.K_ESCAPE))


def test_the_dialog_follows_typing_into_a_long_folder_of_odd_names(driver, art):
    for number in range(2000):
        (art / f"Tiles/{number} ##%s.png").touch()
    if sys.platform == "linux":
        (art / "Tiles" / os.fsdecode(b"0\xff\n.png")).touch()
    driver.open(art)
    driver.send(pygame.TEXTINPUT, text="Tiles")
    driver.press(pygame.K_RETURN)
    driver.send(pygame.MOUSEMOTION, pos=(500, 300))
    driver.send(pygame.MOUSEWHEEL, x=0, y=-1000)
    driver.click(500, 480)
    driver.press(pygame.K_DOWN)
    driver.press(pygame.K_RETURN)
    assert driver.chosen == [art / "Tiles/1999 ##%s.png"]


def test_the_icon_stays_sharp_at_a_quarter_of_its_size():
    icon = window_icon()
    pixels = np.dstack([pygame.surfarray.array3d(icon), pygame.surfarray.array_alpha(icon)])
    assert np.array_equal(pixels, pixels[::4, ::4].repeat(4, 0).repeat(4, 1))
    assert pixels.shape == (64, 64, 4) and (pixels[0, 0, 3], pixels[20, 20, 3]) == (0, 255)
