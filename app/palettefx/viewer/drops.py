"""What a file dropped on the window becomes."""

from contextlib import suppress
from pathlib import Path

from palettefx.chain.chain import Chain
from palettefx.errors import Error, counted
from palettefx.folders import Search
from palettefx.palette.formats import READ_SUFFIXES
from palettefx.palette.palette import Palette
from palettefx.pictures import PICTURE_SUFFIXES
from palettefx.pictures.grid import square_side
from palettefx.pictures.read import read_picture
from palettefx.viewer.scenes import load_scene
from palettefx.viewer.workbench import Workbench


def take_drop(bench: Workbench, path: Path) -> str:
    suffix = path.suffix.lower()
    if path.is_dir():
        return _add_palettes(bench, path)
    if suffix in (".yaml", ".yml"):
        bench.open_chain(Chain.load(path))
        return f"Chain: {path.name}"
    if suffix in (".glsl", ".frag", ".fs"):
        return bench.look.add_effect(path)
    if suffix == ".py":
        bench.tell(f"{path.name} is a program. Press Enter to run it as a scene.", lambda: _show(bench, path))
        return ""
    if suffix in PICTURE_SUFFIXES and not _is_strip(path):
        return _show(bench, path)
    return bench.choose_palette(Palette.load(path))


def _show(bench: Workbench, path: Path) -> str:
    shown = bench.show_scene(load_scene(str(path)))
    return shown and f"{shown}. Press F2 to see it in every palette."


def _is_strip(path: Path) -> bool:
    frames = read_picture(path).frames
    return len(frames) == 1 and min(frames[0].shape[:2]) == square_side(frames[0])


def _add_palettes(bench: Workbench, folder: Path) -> str:
    known = {palette.file for palette in bench.look.own_palettes}
    search = Search(READ_SUFFIXES)
    files = [path for path in search.under(folder) if path not in known]
    added = []
    for path in files:
        with suppress(Error):
            added.append(Palette.load(path).require_color())
    if not added:
        raise Error("there are no new palette files in this folder", folder)
    bench.look.own_palettes += added
    search.passed_over.update(["unreadable file"] * (len(files) - len(added) + len(search.problems)))
    return f"Added {counted(len(added), 'palette')}{search.summary}. Press F2 to see them."
