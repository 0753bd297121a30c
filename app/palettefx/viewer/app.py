"""The viewer's loop: events in, a frame out, and sleep when nothing moves."""

from collections import deque
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import TYPE_CHECKING

import pygame

from palettefx.chain.chain import Chain
from palettefx.errors import Error, printable, say
from palettefx.viewer import overlay, recovery
from palettefx.viewer.canvas import BACKGROUND, Canvas, is_animated
from palettefx.viewer.commands import HELP, Commands
from palettefx.viewer.painter import Painter
from palettefx.viewer.scenes import Scene
from palettefx.viewer.workbench import FRAME_SECONDS, Workbench
from palettefx.window.hotkeys import key_name
from palettefx.window.window import Window

if TYPE_CHECKING:
    from palettefx.viewer.panel import Panel

_AWAKE_SECONDS = 0.7  # after an event, for the panel's tooltips to appear
_POINTING_SECONDS = 4
_SLEEP_MS = 30
_GRIP = 14


class Viewer:
    def __init__(self, window: Window, scene: Scene, chain: Chain, is_own_chain: bool) -> None:
        self.window, self.canvas = window, Canvas(window.ctx)
        self.bench = Workbench(scene, chain, is_own_chain, self.canvas.pipeline.check)
        self.commands = Commands(window, self.bench, self.canvas)
        self._painter = Painter(window.ctx)
        self._panel: Panel | None = None
        self._dragging: str | None = None
        self._woken = self._last_frame = perf_counter()
        self._pointed = -float(_POINTING_SECONDS)
        self._costs = deque([0.0], maxlen=30)
        self._cost, self._cost_shown = 0.0, 0.0
        self._messages: object = None
        self._error = ""

    def greet(self) -> None:
        if self.bench.can_recover:
            self.bench.tell(
                "You left unsaved changes last time. Press Enter to get them back.", self.bench.recover
            )
        elif not self.bench.scene.file:
            self.bench.tell(
                "Drop a screenshot of your game here. Left and Right change the palette. Tab opens the panel."
            )

    def run(self, frames: int | None) -> None:
        """With `frames`, time goes by a sixtieth of a second each, so that the last is always the same."""
        clock, drawn, may_preload = pygame.time.Clock(), 0, False
        while not self.commands.has_quit and drawn != frames:
            is_idle = frames is None and not self._is_moving()
            if is_idle:
                pygame.time.wait(_SLEEP_MS)  # event.wait would poll a thousand times a second
            for event in pygame.event.get():
                self.handle(event)
            if self.update() or not is_idle or self._is_moving():
                seconds = perf_counter() - self._last_frame
                self.draw(min(seconds, 0.25) if frames is None else FRAME_SECONDS * bool(drawn))
                drawn += 1
                clock.tick(0 if frames else 62)
                may_preload = frames is None
            if may_preload and perf_counter() > self._woken + _AWAKE_SECONDS:
                may_preload = self.preload()

    def preload(self) -> bool:
        """One small step towards the neighbouring presets. Whether there was one to take."""
        is_free = self.commands.recorder is None and not self.commands.wall.is_open
        return is_free and self.canvas.preload(self.bench, self._painter)

    def _is_moving(self) -> bool:
        bench, commands = self.bench, self.commands
        is_playing = not bench.paused and (not bench.scene.is_still or is_animated(bench.chain))
        is_awake = perf_counter() < self._woken + _AWAKE_SECONDS
        return is_playing or is_awake or commands.wall.is_busy or commands.recorder is not None

    def update(self) -> bool:
        """Whether there is something new to show that no event brought."""
        bench = self.bench
        reloaded = bench.reload()
        for future in self.commands.finished_writing():
            bench.run(future.result)
        if not any(pygame.mouse.get_pressed()):
            bench.record()
        if (error := printable(bench.look.error or "")) != self._error and error:
            say(error)
        self._error = error
        shown, self._messages = self._messages, (bench.notice, error, self._is_pointing())
        return reloaded or shown != self._messages

    def finish(self) -> None:
        if self.commands.recorder is not None:
            self.commands.toggle_recording()
        self.bench.record()
        try:
            for chain in (unsaved := self.bench.ledger.unsaved):
                recovery.keep(chain)
            if unsaved:
                say(f"unsaved changes are in {recovery.recovery_file()}")
        finally:
            for future in self.commands.finished_writing(wait=True):
                say(future.result())
            if self._panel:
                self._panel.gui.close()

    # Events

    def handle(self, event: pygame.event.Event) -> None:
        commands, self._woken = self.commands, perf_counter()
        gui = self._panel.gui if self._panel and commands.shows_panel else None
        if gui:
            gui.feed(event)
        if event.type == pygame.QUIT:
            commands.has_quit = True
        elif event.type == pygame.DROPFILE:
            from palettefx.viewer.drops import take_drop

            self.bench.run(lambda: take_drop(self.bench, Path(event.file)))
        elif event.type == pygame.MOUSEBUTTONUP:
            self._dragging = None
        elif gui and (
            gui.wants(event.key) if event.type == pygame.KEYDOWN else gui.wants_mouse and not self._dragging
        ):
            self._pointed = -_POINTING_SECONDS
        elif commands.wall.is_open and commands.wall.take(event, self.bench):
            pass
        elif event.type == pygame.KEYDOWN:
            self._press(event)
        elif not commands.wall.is_open:
            self._point(event)

    def _press(self, event: pygame.event.Event) -> None:
        modifiers = getattr(event, "mod", 0)
        has_control = bool(modifiers & (pygame.KMOD_CTRL | pygame.KMOD_GUI))
        if not modifiers & pygame.KMOD_LALT:  # Alt+Tab and the like are the desktop's
            prefix = "ctrl+" * has_control + "shift+" * (has_control and bool(modifiers & pygame.KMOD_SHIFT))
            self.commands.run(prefix + key_name(event))
            self.bench.record()

    def _point(self, event: pygame.event.Event) -> None:
        canvas = self.canvas
        if event.type == pygame.MOUSEWHEEL:
            canvas.zoom_by(event.y, pygame.mouse.get_pos())
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            is_on_split = canvas.split is not None and (
                abs(event.pos[0] - canvas.split_x) <= _GRIP or canvas.zoom == 1
            )
            self._dragging = "split" if is_on_split else "pan"
        elif event.type == pygame.MOUSEMOTION:
            self._pointed = perf_counter()
            if self._dragging == "pan":
                canvas.pan(event.rel)
        if self._dragging == "split" and hasattr(event, "pos"):
            canvas.split = min(max(event.pos[0] / canvas.area.width, 0), 1)

    def _is_pointing(self) -> bool:
        is_recent = perf_counter() < self._pointed + _POINTING_SECONDS or (
            self.bench.paused and self._pointed > 0
        )
        return is_recent and not self._dragging and bool(pygame.mouse.get_focused())

    # Drawing

    def draw(self, seconds: float) -> None:
        bench, commands, painter, started = self.bench, self.commands, self._painter, perf_counter()
        since_last, self._last_frame = started - self._last_frame, started
        bench.time += 0 if bench.paused else seconds
        screen = self.window.screen()
        painter.begin(screen)
        area = self.canvas.area = self._picture_area()
        try:
            if commands.wall.is_open:
                commands.wall.draw(
                    bench, painter, pygame.Rect(0, 0, area.width, max(area.height - overlay.BAR_HEIGHT, 1))
                )
                painter.fill(
                    BACKGROUND,
                    pygame.Rect(0, area.bottom - overlay.BAR_HEIGHT, area.width, overlay.BAR_HEIGHT),
                )
            else:
                self.canvas.draw(bench, painter)
                self._record(started)
                self._draw_marks(area)
            if self._panel and commands.shows_panel:
                bench.scene.frame(
                    bench.time
                )  # a user's scene must fail here, not between ImGui's begin and end
                self._panel.draw(screen, since_last)
        except Error as error:
            painter.fill(BACKGROUND, pygame.Rect((0, 0), self.window.size))
            bench.tell(str(error), is_error=True)
        self._draw_overlay(area)
        self.window.ctx.finish()  # so that the time shown includes the driver's
        self._costs.append(perf_counter() - started)
        self.window.swap()

    def _picture_area(self) -> pygame.Rect:
        area = pygame.Rect((0, 0), self.window.size)
        if not self.commands.shows_panel:
            return area
        try:
            from palettefx.viewer import panel
        except ImportError:
            self.commands.shows_panel, self.commands.shows_help = False, True
            self.bench.tell(
                "The panel needs the slimgui package, which is not installed. These keys work without it."
            )
            return area
        self._panel = self._panel or panel.Panel(self.window.ctx, self.commands)
        self._painter.fill(
            panel.BACKGROUND, pygame.Rect(area.width - panel.WIDTH, 0, panel.WIDTH, area.height)
        )
        area.width = max(area.width - panel.WIDTH, 1)
        return area

    def _record(self, now: float) -> None:
        recorder = self.commands.recorder
        if recorder and recorder.is_due(now) and not recorder.add(self.canvas.on_show(self.bench), now):
            self.commands.run("f9")

    def _draw_marks(self, area: pygame.Rect) -> None:
        canvas, painter = self.canvas, self._painter
        if canvas.split is not None and not (canvas.shows_strays or self.bench.look.bypassed):
            painter.surface("split", overlay.split_handle(area.height), midtop=(canvas.split_x, 0))
        if self._is_pointing() and (reading := canvas.inspect(self.bench, pointer := pygame.mouse.get_pos())):
            box = overlay.readout(reading)
            painter.surface(
                "readout", box, topleft=box.get_rect(topleft=pointer).move(18, 18).clamp(area).topleft
            )

    def _draw_overlay(self, area: pygame.Rect) -> None:
        bench, painter, chain = self.bench, self._painter, self.bench.chain
        if perf_counter() > self._cost_shown + 0.5:
            self._cost, self._cost_shown = median(self._costs), perf_counter()
        effects = tuple(
            (
                f"{number} {step.name}" + f" ({step.key})" * bool(step.key),
                step.enabled and not bench.look.bypassed,
            )
            for number, step in enumerate(chain, 1)
        )
        name = (chain.palette.name or "Your palette") + " (not used)" * (not chain.uses_palette)
        right = f"Tab panel    F2 palette wall    H help    {self._cost * 1000:.1f} ms"
        painter.surface(
            "bar",
            overlay.status_bar(area.width, name, chain.palette, effects, right),
            bottomleft=area.bottomleft,
        )
        bottom = area.bottom - overlay.BAR_HEIGHT - 8
        for index, (text, color) in enumerate(self._lines()):
            box = overlay.message(text, area.width, color)
            bottom = painter.surface(("message", index), box, midbottom=(area.centerx, bottom)).top - 6
        if self.commands.shows_help:
            painter.surface("help", overlay.help_sheet(HELP, area.size), center=area.center)

    def _lines(self) -> list[tuple[str, overlay.Color]]:
        """The messages on show, from the bottom up."""
        bench, canvas, recorder = self.bench, self.canvas, self.commands.recorder
        lines: list[tuple[str, overlay.Color]] = [(self._error, overlay.ALARM)] if self._error else []
        if notice := bench.notice:
            color = overlay.ALARM if notice.is_error else overlay.ACCENT if notice.offer else overlay.TEXT
            lines.append((notice.text, color))
        if recorder:
            lines.append((f"Recording, {recorder.seconds:.0f} s. F9 stops and saves.", overlay.ALARM))
        if canvas.shows_strays:
            lines.append(
                (
                    f"{canvas.stray_count:,} stray pixels, in pink, are not in the palette. F4 hides them.",
                    overlay.TEXT,
                )
            )
        return lines
