"""The viewer's loop: events in, a frame out, and sleep when nothing moves."""

from collections import deque
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import TYPE_CHECKING

import pygame

from palettefx.chain.chain import Chain
from palettefx.errors import Error, printable, say
from palettefx.render.pipeline import Pipeline
from palettefx.viewer import recovery, status_bar
from palettefx.viewer.annotations import annotate_picture, draw_messages
from palettefx.viewer.canvas import BACKGROUND, Canvas, is_animated
from palettefx.viewer.commands import Commands
from palettefx.viewer.mouse import Mouse
from palettefx.viewer.painter import Painter
from palettefx.viewer.scenes import Scene
from palettefx.viewer.workbench import FRAME_SECONDS, Workbench
from palettefx.window.hotkeys import key_name
from palettefx.window.window import Window

if TYPE_CHECKING:
    from palettefx.viewer.panel import Panel

_AWAKE_SECONDS = 0.7  # after an event, for the panel's tooltips to appear
_SLEEP_MS = 30


class Viewer:
    def __init__(self, window: Window, scene: Scene, chain: Chain, is_own_chain: bool) -> None:
        self.window, self._painter, pipeline = window, Painter(window.ctx), Pipeline(window.ctx)
        self.bench = Workbench(scene, chain, is_own_chain, pipeline.check)
        self.canvas = Canvas(self.bench, pipeline, self._painter)
        self.commands = Commands(window, self.bench, self.canvas)
        self._mouse = Mouse(self.bench, self.canvas)
        self._panel: Panel | None = None
        self._bar = self._offer = pygame.Rect(0, 0, 0, 0)
        self._dropped: list[Path] = []
        self._woken = self._last_frame = perf_counter()
        self._costs = deque([0.0], maxlen=30)
        self._cost, self._cost_shown = 0.0, 0.0
        self._messages: object = None
        self._error = ""

    def greet(self) -> None:
        bench = self.bench
        self.commands.shows_panel = bench.scene.sheet is not None and self._has_panel()
        if bench.can_recover:
            bench.offer("You left unsaved changes last time.", "to get them back", bench.recover)
        elif bench.scene.is_built_in:
            bench.tell("Drop a picture or a folder of art here. Left and Right change the palette.")
        elif bench.scene.sheet:
            bench.tell(bench.scene.greeting)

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
        return is_free and self.canvas.preload()

    def _is_moving(self) -> bool:
        bench, commands = self.bench, self.commands
        is_playing = not bench.paused and (not bench.scene.is_still or is_animated(bench.chain))
        is_awake = perf_counter() < self._woken + _AWAKE_SECONDS
        return is_playing or is_awake or commands.wall.is_drawing or commands.recorder is not None

    def update(self) -> bool:
        """Whether there is something new to show that no event brought."""
        bench, commands = self.bench, self.commands
        if self._dropped:
            commands.open(self._dropped)
            self._dropped = []
        if bench.reload() | bench.settle(0) | bench.survey.update():
            self._woken = perf_counter()  # the panel takes a few frames to follow
        for future in commands.finished_writing():
            bench.run(future.result)
        commands.follow_export()
        if not any(pygame.mouse.get_pressed()):
            bench.record()
        if (error := printable(bench.look.error or "")) != self._error and error:
            say(error)
        self._error, progress = error, commands.export and commands.export.done
        shown, self._messages = self._messages, (bench.notice, error, self._mouse.is_pointing, progress)
        # A wall that waits gets a frame after each sleep, which leaves the processor to its fits.
        return shown != self._messages or commands.wall.is_busy

    def finish(self) -> None:
        if self.commands.recorder is not None:
            self.commands.toggle_recording()
        try:
            self.bench.settle()
            self.bench.record()
            for chain in (unsaved := self.bench.ledger.unsaved):
                recovery.keep(chain)
            if unsaved:
                say(f"unsaved changes are in {recovery.recovery_file()}")
        finally:
            self.bench.tables.close()
            for future in self.commands.finished_writing(wait=True):
                say(future.result())
            if export := self.commands.export:
                export.wait()
                say(export.summary)
            if self._panel:
                self._panel.gui.close()

    # Events

    def handle(self, event: pygame.event.Event) -> None:
        commands, self._woken = self.commands, perf_counter()
        gui = self._panel.gui if self._panel and commands.shows_panel else None
        if gui:
            gui.feed(event)
        is_guis = gui and (gui.wants(event.key) if event.type == pygame.KEYDOWN else gui.wants_mouse)
        is_click = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if event.type == pygame.QUIT:
            commands.has_quit = True
        elif event.type == pygame.DROPFILE:
            self._dropped.append(Path(event.file))  # several come as one event each
        elif self._mouse.is_dragging and event.type != pygame.KEYDOWN:
            self._mouse.handle(event)
        elif is_guis:
            self._mouse.leave()
        elif is_click and (key := status_bar.button_at(self._bar, event.pos)):
            commands.run(key)
        elif is_click and self._offer.collidepoint(event.pos):
            commands.run("return")
        elif commands.wall.is_open and commands.wall.take(event, self.bench):
            self._mouse.leave()
        elif event.type == pygame.KEYDOWN:
            self._press(event)
        elif not commands.wall.is_open:
            self._mouse.handle(event)

    def _press(self, event: pygame.event.Event) -> None:
        modifiers = getattr(event, "mod", 0)
        has_control = bool(modifiers & (pygame.KMOD_CTRL | pygame.KMOD_GUI))
        if not modifiers & pygame.KMOD_LALT:  # Alt+Tab and the like are the desktop's
            prefix = "ctrl+" * has_control + "shift+" * (has_control and bool(modifiers & pygame.KMOD_SHIFT))
            self.commands.press(prefix + key_name(event))
            self.bench.record()

    # Drawing

    def draw(self, seconds: float) -> None:
        bench, commands, painter, started = self.bench, self.commands, self._painter, perf_counter()
        since_last, self._last_frame = started - self._last_frame, started
        bench.time += 0 if bench.paused else seconds
        screen = self.window.screen()
        painter.begin(screen)
        area = self._picture_area()
        try:
            self._draw_picture(area, started)
        except Error as error:
            painter.fill(BACKGROUND, area)
            bench.tell(str(error), is_error=True)
        if started > self._cost_shown + 0.5:
            self._cost, self._cost_shown = median(self._costs), started
        painter.surface("bar", status_bar.status_bar(bench, area.width, self._cost), topleft=area.bottomleft)
        self._offer = draw_messages(commands, painter, area, self._error)
        bench.pointing.forget_requests()
        if self._panel and commands.shows_panel:
            self._panel.draw(screen, since_last)
        self.window.ctx.finish()  # so that the time shown includes the driver's
        self._costs.append(perf_counter() - started)
        self.window.swap()

    def _draw_picture(self, area: pygame.Rect, now: float) -> None:
        commands, placed, recorder = self.commands, self.canvas.lay_out(area), self.commands.recorder
        if commands.wall.is_open:
            commands.wall.draw(self.bench, self._painter, area, self.canvas.in_view(placed))
            return
        self.canvas.draw(placed)
        self._mouse.read()
        if recorder and recorder.is_due(now) and not recorder.add(self.canvas.on_show(), now):
            commands.run("f9")
        annotate_picture(commands, self._painter)

    def _has_panel(self) -> bool:
        try:
            from palettefx.viewer.panel import Panel
        except ImportError:
            return False
        self._panel = self._panel or Panel(self.window.ctx, self.commands)
        return True

    def _picture_area(self) -> pygame.Rect:
        """What the panel and the status bar leave."""
        commands, (width, height) = self.commands, self.window.size
        if commands.shows_panel and not self._has_panel():
            commands.shows_panel, commands.shows_help, commands.asks_to_open = False, True, False
            self.bench.tell(
                "The panel needs the slimgui package, which is not installed. These keys work without it."
            )
        if self._panel and commands.shows_panel:
            width -= self._panel.WIDTH
            self._painter.fill(self._panel.BACKGROUND, pygame.Rect(width, 0, self._panel.WIDTH, height))
        area = pygame.Rect(0, 0, max(width, 1), max(height - status_bar.HEIGHT, 1))
        self._bar = pygame.Rect(area.bottomleft, (area.width, status_bar.HEIGHT))
        return area
