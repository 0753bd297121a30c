"""Mouse and finger events: the system's are mapped, and the game's own are not."""

from pathlib import Path

import pygame
import pytest
from pygame.event import Event

from tests.desktop import send
from tests.support import ROOT, python, wait_for
from tests.test_display import shown

BARS = {"size": (320, 180), "window": (1280, 800)}  # 40 pixels above and below
FETCHERS = {
    "events": lambda display, kind: display.events(kind),
    "translate": lambda display, kind: display.translate(pygame.event.get(kind)),
}


@pytest.mark.parametrize("patch_pygame", [False, True])
@pytest.mark.parametrize("fetch", FETCHERS.values(), ids=FETCHERS)
def test_the_games_own_events_come_back_unchanged(open_display, fetch, patch_pygame):
    display = open_display(**BARS, patch_pygame=patch_pygame)
    for posted in (
        Event(pygame.MOUSEBUTTONDOWN, pos=(160, 90), button=1),
        Event(pygame.MOUSEMOTION, pos=(160, 90), rel=(8, 8), buttons=(0, 0, 0), touch=False),
        Event(pygame.FINGERDOWN, x=0.25, y=0.25, finger_id=0),
        Event(pygame.MOUSEBUTTONUP),
    ):
        pygame.event.clear()
        pygame.event.post(posted)
        assert fetch(display, posted.type) == [posted]
        pygame.time.set_timer(posted, 1, loops=1)
        assert wait_for(lambda: fetch(display, posted.type)) == [posted]  # noqa: B023
    pygame.event.post(Event(pygame.MOUSEBUTTONDOWN, pos=(160, 90), button=1))
    send(pygame.MOUSEBUTTONDOWN, 1, 160, 90)
    assert sorted(event.pos for event in fetch(display, pygame.MOUSEBUTTONDOWN)) == [(40, 12), (160, 90)]


def test_with_patches_even_a_full_forgery_is_unchanged(open_display):
    display = open_display(**BARS, patch_pygame=True)
    posted = Event(pygame.MOUSEBUTTONDOWN, pos=(160, 90), button=1, touch=False, window=None)
    for get in (display.events, pygame.event.get):
        pygame.event.post(posted)
        assert get(posted.type) == [posted]


@pytest.mark.parametrize("kind", [pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP])
def test_fingers_are_relative_to_the_picture(open_display, kind):
    display = open_display(**BARS)
    send(kind, 0.25, 220 / 800, 0.125, 72 / 800)
    send(kind, 0.5, 4 / 800, 0, 0)
    on, off = display.events(kind)
    assert (on.x, on.y, on.dx, on.dy, on.inside) == pytest.approx((0.25, 0.25, 0.125, 0.1, True))
    assert (off.y, off.inside) == pytest.approx((-0.05, False))
    assert display.translate([on]) == [on]


def test_a_gesture_is_relative_to_the_picture(open_display):
    display = open_display(**BARS)
    send(pygame.MULTIGESTURE, 0.75, 580 / 800)
    (gesture,) = display.events(pygame.MULTIGESTURE)
    assert (gesture.x, gesture.y, gesture.inside) == pytest.approx((0.75, 0.75, True))


def test_a_finger_finds_its_pixel_through_glass_and_camera(open_display):
    crt = {"curvature": 0.2, "scanlines": 0, "mask": "none", "glow": 0, "softness": 0}
    display = open_display((40, 30), {"effects": [{"crt": crt}]}, (400, 340), smooth_camera=True)
    display.camera = 3.7, 9.4
    for position in [(1, 1), (39, 29), (7, 22)]:
        display.surface.fill("black")
        display.surface.set_at(position, "white")
        rows, columns = (shown(display).min(-1) > 200).nonzero()
        send(pygame.FINGERDOWN, (columns.mean() + 0.5) / 400, (rows.mean() + 0.5) / 340, 0, 0)
        (finger,) = display.events(pygame.FINGERDOWN)
        assert (finger.x * 41 - 0.5, finger.y * 31 - 0.5) == pytest.approx(position, abs=0.15)


TYPED = """import pygame, palettefx
place = pygame.Vector2(3, 4)
display = palettefx.Display(place * 8, window=[320, 180], patch_pygame=True)
x: int = display.to_game(place)[0] + display.to_window(place)[0] + display.to_game([1, 2.5])[1]
display.camera = place
display.window_size = place * 100
display.transition("iris", center=place)
palettefx.install(window=place * 100)
display.to_game(3)  # type: ignore[arg-type]
"""


@pytest.mark.exhaustive
def test_type_checkers_accept_vectors():
    pytest.importorskip("mypy")
    Path("game.py").write_text(TYPED)
    options = "--strict", "--follow-imports=silent", f"--cache-dir={ROOT / '.mypy_cache/game'}"
    done = python("-m", "mypy", *options, "game.py", env={"MYPYPATH": str(ROOT / "app")})
    assert done.returncode == 0, done.stdout


def test_what_type_checkers_accept_also_runs(open_display):
    place = pygame.Vector2(3, 4)
    display = open_display(place * 8, window=place * 16)
    display.camera, display.window_size = place, place * 32
    assert (display.to_game(place * 4), display.to_window(place)) == ((3, 4), (14, 18))
