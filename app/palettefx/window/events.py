"""Mouse and finger events, from the window's pixels to the game's."""

from collections.abc import Callable

import pygame
from pygame.event import Event

from palettefx.window.pointer import Motion, PointerMap

MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)
FINGER_EVENTS = (pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP)
POINTER_EVENTS = (*MOUSE_EVENTS, *FINGER_EVENTS, pygame.MULTIGESTURE)
RESIZE_EVENTS = (pygame.WINDOWRESIZED, pygame.WINDOWSIZECHANGED)

# pygame does not say who posted an event, but its own have fields that a game has no reason to make up.
_SYSTEM_FIELDS = {
    **dict.fromkeys(MOUSE_EVENTS, frozenset({"pos", "touch", "window"})),
    **dict.fromkeys(FINGER_EVENTS, frozenset({"touch_id", "finger_id", "x", "y", "dx", "dy", "pressure"})),
    pygame.MULTIGESTURE: frozenset({"touch_id", "x", "y", "rotated", "pinched", "num_fingers"}),
    **dict.fromkeys(RESIZE_EVENTS, frozenset({"x", "y", "window"})),
    pygame.VIDEORESIZE: frozenset({"size", "w", "h"}),
}
_POSTED = "palettefx_posted"


def is_in_window_pixels(event: Event) -> bool:
    """Whether the system sent it with a place or a size, and it has not been mapped since."""
    fields, given = _SYSTEM_FIELDS.get(event.type), event.dict
    return fields is not None and fields <= given.keys() and "inside" not in given and _POSTED not in given


def as_posted(event: Event) -> Event:
    """Marked, if it would pass for the system's. `in_game_pixels` takes the mark off again."""
    return changed(event, **{_POSTED: True}) if is_in_window_pixels(event) else event


def changed(event: Event, **fields: object) -> Event:
    return Event(event.type, event.dict | fields)


def without(event: Event, *fields: str) -> Event:
    return Event(event.type, {name: value for name, value in event.dict.items() if name not in fields})


def in_game_pixels(event: Event, pointer_map: Callable[[], PointerMap], motion: Motion) -> Event:
    if not is_in_window_pixels(event):
        return without(event, _POSTED) if _POSTED in event.dict else event
    if event.type in MOUSE_EVENTS:
        return event if event.pos is None else _mouse(event, pointer_map(), motion)
    return _finger(event, pointer_map()) if event.type in POINTER_EVENTS else event


def _mouse(event: Event, pointer: PointerMap, motion: Motion) -> Event:
    position = pointer.to_game(event.pos)
    moved = {"rel": motion.convert(pointer, event.pos, event.rel)} if "rel" in event.dict else {}
    return changed(event, pos=position, window_pos=event.pos, inside=pointer.contains(position), **moved)


def _finger(event: Event, pointer: PointerMap) -> Event:
    (x, y), inside = pointer.to_fraction((event.x, event.y))
    if "dx" not in event.dict:
        return changed(event, x=x, y=y, inside=inside)
    (from_x, from_y), _ = pointer.to_fraction((event.x - event.dx, event.y - event.dy))
    return changed(event, x=x, y=y, dx=x - from_x, dy=y - from_y, inside=inside)
