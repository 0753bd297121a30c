"""A virtual X11 desktop, and programs on it driven by real keys and clicks."""

import ctypes
import os
import struct
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import numpy as np
from PIL import ImageGrab

from tests.support import wait_for

SCREEN = (1600, 1000)


def send(kind, *fields):
    """Queue a mouse or finger event as the system does. `fields` fill SDL's structure for that kind."""
    import pygame

    layout = {
        pygame.MOUSEMOTION: "12xiiii",  # x, y and the motion
        pygame.MOUSEBUTTONDOWN: "8xB3xii",  # button, x, y
        pygame.MULTIGESTURE: "16xff",  # x, y
    }.get(kind, "16xffff")  # a finger's x, y and motion
    event = struct.pack("=I4x" + layout, kind, *fields).ljust(56, b"\0")
    assert ctypes.CDLL(pygame.base.__file__).SDL_PushEvent(ctypes.create_string_buffer(event)) == 1


@contextmanager
def virtual_desktop(monitors=(SCREEN,)):
    """Yields the environment that puts a program's window on it."""
    quiet = {"stderr": subprocess.DEVNULL}
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp"]
    for number, (width, height) in enumerate(monitors):
        command += ["-screen", str(number), f"{width}x{height}x24"]
    with ExitStack() as stack:
        server = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **quiet))
        stack.callback(server.terminate)
        name = f":{server.stdout.readline().strip()}"
        for number in range(len(monitors)):
            env = {**os.environ, "DISPLAY": f"{name}.{number}"}
            manager = subprocess.Popen(["openbox"], env=env, stdout=subprocess.DEVNULL, **quiet)
            stack.callback(stack.enter_context(manager).kill)
            ask = ["xdotool", "get_num_desktops"]
            wait_for(lambda: subprocess.run(ask, env=env, capture_output=True).returncode == 0)  # noqa: B023
        yield {"DISPLAY": name, "SDL_VIDEODRIVER": "x11"}


class App:
    def __init__(self, env, arguments, folder):
        self.env = {**os.environ, **env, "PYTHONUNBUFFERED": "1"}
        self._log = folder / f"output-{time.monotonic_ns()}.log"
        self.tool("mousemove", 0, 0)
        with self._log.open("w") as log:
            command = [sys.executable, *map(str, arguments)]
            self.process = subprocess.Popen(command, env=self.env, cwd=folder, stdout=log, stderr=log)

    @property
    def output(self):
        return self._log.read_text()

    def tool(self, *words):
        done = subprocess.run(["xdotool", *map(str, words)], env=self.env, capture_output=True, text=True)
        return done.stdout.strip()

    @property
    def window(self):
        def find():
            assert self.process.poll() is None, self.output
            window = self.tool("getactivewindow")
            return window if window and self.tool("getwindowpid", window) == str(self.process.pid) else None

        return wait_for(find)

    def wait_for_a_picture(self):
        """Keys go astray before it, since pygame-ce opens its window twice where there is no vsync."""
        wait_for(lambda: self.picture().any())
        return self

    def key(self, *keys):
        for key in keys:
            assert self.window
            self.tool("key", key)
            time.sleep(0.2)

    def move(self, x, y):
        self.tool("mousemove", "--window", self.window, x, y)
        time.sleep(0.2)

    def click(self, x, y, button=1):
        self.move(x, y)
        self.tool("mousedown", button, "sleep", 0.08, "mouseup", button, "sleep", 0.3)

    def drag(self, start, end):
        self.move(*start)
        self.tool("mousedown", 1, "sleep", 0.2)
        for part in (0.3, 0.7, 1):
            self.move(*(round(a + (b - a) * part) for a, b in zip(start, end, strict=True)))
        self.tool("mouseup", 1, "sleep", 0.3)

    def picture(self):
        """What is really on the screen in its window."""
        info = subprocess.run(
            ["xwininfo", "-id", self.window], env=self.env, capture_output=True, text=True
        ).stdout
        fields = dict(line.strip().partition(":")[::2] for line in info.splitlines())
        names = ("Absolute upper-left X", "Absolute upper-left Y", "Width", "Height")
        x, y, width, height = (int(fields.get(name, 0)) for name in names)
        return np.asarray(ImageGrab.grab(xdisplay=self.env["DISPLAY"]))[y : y + height, x : x + width, :3]

    def finish(self):
        return self.process.wait(30)

    def kill(self):
        self.process.kill()
        self.process.wait()
