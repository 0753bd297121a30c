"""All that is drawn over the picture: captions, the split's handle, the readout, messages and help."""

import pygame

from palettefx.chain.variants import BASE
from palettefx.viewer import overlay
from palettefx.viewer.canvas import CAPTION_HEIGHT
from palettefx.viewer.commands import HELP, Commands
from palettefx.viewer.painter import Painter
from palettefx.viewer.pointing import Color


def annotate_picture(commands: Commands, painter: Painter) -> None:
    canvas, pointing = commands.canvas, commands.bench.pointing
    if canvas.is_split:
        painter.surface("split", overlay.split_handle(canvas.area.height), midtop=(canvas.split_x, 0))
    for number, (name, pane) in enumerate(canvas.panes.items()) if len(canvas.panes) > 1 else ():
        caption = overlay.label(
            name or BASE, overlay.ACCENT if name == pointing.chosen_variant else overlay.TEXT
        )
        seen = canvas.picture.move(pane.topleft).clip(pane)
        painter.surface(
            ("caption", number), caption, center=(seen.centerx, seen.top - CAPTION_HEIGHT // 2 + 2)
        )
    if pointing.reading:
        box = overlay.readout(pointing.reading)
        place = box.get_rect(topleft=pygame.mouse.get_pos()).move(18, 18).clamp(canvas.area)
        painter.surface("readout", box, topleft=place.topleft)


def draw_messages(commands: Commands, painter: Painter, area: pygame.Rect, error: str) -> pygame.Rect:
    """Returns the place of any that offers something."""
    bottom, offer = area.bottom - 8, pygame.Rect(0, 0, 0, 0)
    for index, (text, color) in enumerate(_messages(commands, error)):
        box = overlay.message(text, area.width, color)
        place = painter.surface(("message", index), box, midbottom=(area.centerx, bottom))
        bottom, offer = place.top - 6, place if color == overlay.ACCENT else offer
    if commands.shows_help:
        painter.surface("help", overlay.help_sheet(HELP, area.size), center=area.center)
    return offer


def _messages(commands: Commands, error: str) -> list[tuple[str, Color]]:
    """From the bottom up."""
    canvas, recorder = commands.canvas, commands.recorder
    lines: list[tuple[str, Color]] = [(error, overlay.ALARM)] if error else []
    if notice := commands.bench.notice:
        color = overlay.ALARM if notice.is_error else overlay.ACCENT if notice.offer else overlay.TEXT
        lines.append((notice.text, color))
    if recorder:
        lines.append((f"Recording, {recorder.seconds:.0f} s. F9 stops and saves.", overlay.ALARM))
    if vision := commands.bench.vision:
        lines.append((f"As seen with {vision}. The Palette tab switches this off.", overlay.TEXT))
    # On a sheet, only the part that has been drawn is counted.
    count = "The" if commands.bench.scene.sheet else f"{canvas.marked_count:,}"
    if canvas.shows_strays and not commands.wall.is_open:
        lines.append((f"{count} stray pixels, in pink, are not in the palette. F4 hides them.", overlay.TEXT))
    elif canvas.shows_lost_edges and not commands.wall.is_open:
        lines.append((f"{count} pink pixels have merged with a neighbour. F6 hides them.", overlay.TEXT))
    return lines
