"""The viewer, with files dropped on it when their paths appear in drop.txt. xdotool cannot drag files."""

import sys
import threading
import time
from pathlib import Path

import pygame

from palettefx.cli import main


def drop_when_asked(request=Path("drop.txt")):
    while True:
        time.sleep(0.05)
        if request.exists() and (paths := request.read_text()):
            for path in paths.splitlines():
                pygame.event.post(pygame.event.Event(pygame.DROPFILE, file=path))
            request.unlink()


if __name__ == "__main__":  # an export's processes import this file too
    threading.Thread(target=drop_when_asked, daemon=True).start()
    sys.exit(main())
