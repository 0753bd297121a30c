"""Whole commands and `apply`, beside ffmpeg, ImageMagick and Pillow."""

import os
import subprocess
import sys
import tempfile
from itertools import count
from pathlib import Path

import numpy as np
from PIL import Image

import palettefx
from tests.benchmarks.quality import pillow_palette, save_ffmpeg_palette
from tests.benchmarks.report import milliseconds, side_by_side, table, verdict
from tests.support import demo_frame, farm, photograph, python, surface_of

PALETTE = palettefx.Palette.load("dawnbringer-32")
NAMES = ("astronaut", "coffee", "chelsea", "rocket")


def run(*command):
    return lambda: subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)


def convert(source, output):
    """With --force, so that a second run writes its files again, as the peers do."""
    options = ["--palette", "dawnbringer-32", "--force"]
    return run(sys.executable, "-m", "palettefx", "convert", source, "-o", output, *options)


def remap(source, colors, output):
    return run("convert", source, "+dither", "-remap", colors, output)


def remap_each(folder, colors, output):
    for path in folder.iterdir():
        remap(path, colors, output / path.name)()


def ffmpeg(source, colors, *output):
    return run(
        "ffmpeg", "-v", "error", "-y", *source, "-i", colors, "-lavfi", "paletteuse=dither=none", *output
    )


def peak_megabytes(source, output):
    """Of the largest of its processes."""
    code = """import resource, palettefx.cli
palettefx.cli.main()
print(max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)))"""
    return float(python("-c", code, "convert", source, "-o", output).stdout.split()[-1]) / 1024


def _faster(case, times, goal):
    ours, theirs = times.values()
    return [case, f"{ours:.0f}", f"{theirs:.0f}", *verdict(theirs / ours, goal, at_least=True)]


def _write_inputs(folder):
    for name in ("photos", "many", "sprites", "out"):
        (folder / name).mkdir()
    for number in range(96):
        picture = np.roll(photograph(NAMES[number % 4], (1280, 720)), number * 13, 1)
        Image.fromarray(picture).save(folder / f"photos/{number:03}.png")
    for number in range(960):
        os.link(folder / f"photos/{number % 96:03}.png", folder / f"many/{number}.png")
    scene = demo_frame()
    for number in range(1000):
        top, left = number * 7 % 148, number * 11 % 288
        Image.fromarray(scene[top : top + 32, left : left + 32]).save(folder / f"sprites/{number}.png")
    Image.fromarray(photograph(size=(1920, 1080))).save(folder / "large.png")
    save_ffmpeg_palette(PALETTE, folder / "colors.png")


def write_sprites(folder):
    """2,000 of 16 to 64 pixels a side, cut from pixel art in several tints."""
    random = np.random.default_rng(0)
    for number in range(2000):
        side = random.choice([16, 32, 32, 48, 64])
        top, left = random.integers(0, (180 - side, 320 - side))
        sprite = farm()[top : top + side, left : left + side] ^ np.uint8(number % 12)
        Image.fromarray(sprite).save(f"{folder}/{number}.png")


def _ffmpeg_frame(folder):
    """What paletteuse adds to each of 60 raw frames, with no decoding or encoding."""
    (raw := folder / "large.raw").write_bytes(
        Image.fromarray(photograph(size=(1920, 1080))).convert("RGBA").tobytes("raw", "BGRA")
    )
    source = ["-stream_loop", 59, "-f", "rawvideo", "-pix_fmt", "bgra", "-s", "1920x1080", "-i", raw]
    works = {
        "with": ffmpeg(source, folder / "colors.png", "-f", "null", "-"),
        "without": run("ffmpeg", "-v", "error", *source, "-f", "null", "-"),
    }
    times = side_by_side(works, 3)
    return (times["with"] - times["without"]) / 60


def files():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _write_inputs(folder)
        colors, out = folder / "colors.png", folder / "out"
        photos = {
            "ours": convert(folder / "photos", out),
            "its": ffmpeg(["-i", folder / "photos/%03d.png"], colors, out / "f%03d.png"),
        }
        one = {
            "ours": convert(folder / "large.png", out / "a.png"),
            "its": remap(folder / "large.png", colors, out / "b.png"),
        }
        fresh = (Path(tempfile.mkdtemp(dir=folder)) for _ in count())
        sprites = {
            "ours": lambda: convert(folder / "sprites", next(fresh))(),
            "its": lambda: remap_each(folder / "sprites", colors, next(fresh)),
        }
        rows = [
            _faster("96 photographs, 1280x720, beside ffmpeg's paletteuse", side_by_side(photos, 3), 1.5),
            _faster("1,000 sprites, beside an ImageMagick -remap each", side_by_side(sprites, 3), 10),
            _faster("one 1920x1080 PNG, beside ImageMagick", side_by_side(one, 5), 1),
        ]
        growth = peak_megabytes(folder / "many", out) / peak_megabytes(folder / "photos", out)
        rows.append(["peak memory for 960 photographs, beside 96", "", "", *verdict(growth, 1.15)])
        rows += _apply_rows(folder)
    table("Files and apply, 32 colours", ["case", "ours, ms", "its, ms", "result", "goal", "met"], rows)


def _apply_rows(folder):
    chain, rows = palettefx.Chain.load({"palette": PALETTE, "effects": ["snap"]}), []
    image = Image.fromarray(large := photograph(size=(1920, 1080)))
    pictures = {
        "RGB array": large,
        "RGBA array": np.asarray(image.convert("RGBA")),
        "Surface": surface_of(large),
        "PIL image": image,
    }
    for _ in range(25):
        palettefx.apply(large, chain)
    works = {
        name: lambda picture=picture: palettefx.apply(picture, chain) for name, picture in pictures.items()
    }
    times = side_by_side(
        {**works, "Pillow": lambda: image.quantize(palette=pillow_palette(PALETTE), dither=0)}
    )
    its = _ffmpeg_frame(folder)
    for name in pictures:
        rows.append(
            _faster(
                f"apply, 1920x1080 {name}, beside paletteuse's share of a frame", {0: times[name], 1: its}, 2
            )
        )
    rows.append(
        [
            "the same beside Pillow's quantize, which is not exact",
            f"{times['RGB array']:.0f}",
            f"{times['Pillow']:.0f}",
            "",
            "",
            "",
        ]
    )
    sprite = surface_of(demo_frame()[100:132, 100:132])
    seconds = milliseconds(lambda: [palettefx.apply(sprite, "pico-8") for _ in range(1000)]) / 1000
    rows.append(
        ["1,000 calls of apply on a 32x32 Surface, pico-8 preset", "", "", *verdict(seconds, 1, unit=" s")]
    )
    return rows


def starting():
    code = """import time, pygame, numpy, moderngl
start = time.perf_counter()
import palettefx
middle = time.perf_counter()
palettefx.Display, palettefx.apply
print((middle - start) * 1000, (time.perf_counter() - start) * 1000)"""
    bare, used = np.median([list(map(float, python("-c", code).stdout.split()[-2:])) for _ in range(5)], 0)
    first_frame = run(sys.executable, "-m", "palettefx", "--frames", 1)
    seconds = side_by_side({"warm": first_frame}, 5)["warm"] / 1000
    os.environ["MESA_SHADER_CACHE_DISABLE"] = "true"
    cold = side_by_side({"cold": first_frame}, 3)["cold"] / 1000
    del os.environ["MESA_SHADER_CACHE_DISABLE"]
    rows = [
        ["import palettefx, after pygame, numpy and moderngl", *verdict(bare, 50, unit=" ms")],
        ["the same, and first use of Display and apply", f"{used:.0f} ms", "", ""],
        ["the viewer: start, first frame and quit", *verdict(seconds, 1, unit=" s")],
        ["the same with an empty driver cache", *verdict(cold, 1, unit=" s")],
    ]
    table("Starting", ["case", "result", "goal", "met"], rows)


def variants():
    with tempfile.TemporaryDirectory() as name:
        folder, chain = Path(name), palettefx.Chain.load({"palette": PALETTE, "effects": ["snap"]})
        (folder / "art").mkdir()
        write_sprites(folder / "art")
        chain.variants = {
            f"team-{n}": dict(zip(PALETTE.hex[:4], PALETTE.hex[4 * n :], strict=False)) for n in range(1, 6)
        }
        chain.save(folder / "teams.yaml")
        chain.add("adjust", contrast=1.1)
        chain.save(folder / "adjusted.yaml")

        def writing(look, *more):
            command = sys.executable, "-m", "palettefx", "convert", folder / "art", "--chain", folder / look
            return lambda: run(*command, *more, "-o", tempfile.mkdtemp(dir=folder))()

        works = {
            "`snap` alone: 2,000 files": writing("teams.yaml", "--variant", "base"),
            "with five variants: 12,000 files": writing("teams.yaml", "--variants"),
            "the same with an effect after the variant": writing("adjusted.yaml", "--variants"),
        }
        rows = [[case, f"{time / 1000:.1f} s"] for case, time in side_by_side(works, 3).items()]
    table("Variants of 2,000 sprites", ["case", "result"], rows)
