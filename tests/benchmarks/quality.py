"""How good the dither and extracted palettes are, beside ffmpeg's, Pillow's and libimagequant's."""

import os
import subprocess
import tempfile
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter

from palettefx import Palette
from palettefx.palette.extract import extract
from tests import oracle
from tests.benchmarks.report import table
from tests.support import effect, photograph

SETS = {
    "astronaut, coffee, chelsea": ("astronaut", "coffee", "chelsea"),
    "rocket, motorcycle, tissue": ("rocket", "stereo_motorcycle", "immunohistochemistry"),
}


def score(original, dithered):
    """Error from afar, grain close up, and the coloured part of the grain: mean Oklab distances x 100."""

    def from_afar(pixels):
        return oracle.oklab_of_light(gaussian_filter(oracle.linear(pixels), (2, 2, 0)))

    seen = from_afar(dithered)
    grain = oracle.oklab(dithered) - seen
    return [
        100 * np.linalg.norm(gap, axis=-1).mean()
        for gap in (seen - from_afar(original), grain, grain[..., 1:])
    ]


def pillow_palette(palette):
    image = Image.new("P", (1, 1))
    image.putpalette(palette.colors[:, :3].tobytes())
    return image


def floyd_steinberg(pixels, palette):
    return np.asarray(Image.fromarray(pixels).quantize(palette=pillow_palette(palette)).convert("RGB"))


def save_ffmpeg_palette(palette, path):
    Image.fromarray(np.resize(palette.colors[:, :3], (16, 16, 3))).save(path)


def best_ffmpeg_bayer(pixels, palette):
    with tempfile.TemporaryDirectory() as name:
        source, colors, result = (Path(name, f"{part}.png") for part in ("source", "colors", "result"))
        Image.fromarray(pixels).save(source)
        save_ffmpeg_palette(palette, colors)
        scores = []
        for scale in range(6):
            recipe = f"paletteuse=dither=bayer:bayer_scale={scale}"
            subprocess.run(
                ["ffmpeg", "-v", "error", "-y", "-i", source, "-i", colors, "-lavfi", recipe, result],
                check=True,
            )
            scores.append(score(pixels, np.asarray(Image.open(result).convert("RGB"))))
    return min(scores)


def dither():
    rows = []
    for title, names in SETS.items():
        ratios = []
        for palette in map(Palette.load, ("pico-8", "dawnbringer-32")):
            scores = [
                (
                    score(pixels, effect(pixels, "snap", {"dither": "bayer4"}, palette=palette)),
                    score(pixels, floyd_steinberg(pixels, palette)),
                    best_ffmpeg_bayer(pixels, palette),
                )
                for pixels in (photograph(name, (320, 0)) for name in names)
            ]
            ours, diffused, ordered = np.mean(scores, 0)
            ratios.append([ours[0] / ordered[0], *(ours / diffused)])
        rows.append([title, *(f"{ratio:.3f}" for ratio in np.sqrt(np.prod(ratios, 0)))])
    headings = [
        "photographs",
        "error / ffmpeg's best Bayer",
        "error / Floyd-Steinberg",
        "grain / F-S",
        "speckle / F-S",
    ]
    table("Dither quality of bayer4", headings, [*rows, ["goal: at most", 0.5, 0.7, 1.1, 0.75]])


def errors(pixels, colors):
    """The mean Oklab error x 100 of RGB pixels that get their nearest colour, and that of the worst 1%."""
    distinct, counts = np.unique(pixels.reshape(-1, 3) @ [1, 256, 65536], return_counts=True)
    distinct = (distinct[:, None] >> [0, 8, 16]).astype(np.uint8)
    nearest = colors[oracle.nearest(distinct, colors)]
    gaps = np.sort(
        100 * oracle.distance(oracle.oklab(distinct), oracle.oklab(nearest), "oklab").repeat(counts)
    )
    return gaps.mean(), gaps[-max(len(gaps) // 100, 1) :].mean()


def with_alpha(pixels):
    return np.asarray(Image.fromarray(pixels).convert("RGBA"))


def extracted(pixels, count):
    return extract([with_alpha(pixels)], count).colors


def pillow_palettes(pixels, count):
    image, methods = Image.fromarray(pixels), Image.Quantize
    results = [
        image.quantize(count, way) for way in (methods.MEDIANCUT, methods.MAXCOVERAGE, methods.FASTOCTREE)
    ]
    results.append(image.quantize(count, methods.MEDIANCUT, kmeans=5))
    return [np.array(result.getpalette(), np.uint8).reshape(-1, 3)[:count] for result in results]


def imagequant_palette(pixels, count):
    import imagequant

    indices, colors = imagequant.quantize_raw_rgba_bytes(
        with_alpha(pixels).tobytes(), *pixels.shape[1::-1], dithering_level=0, max_colors=count
    )
    return np.array(colors, np.uint8).reshape(-1, 4)[: max(indices) + 1, :3]


def pictures():
    """Photographs, and the PNGs beside the one that PALETTEFX_ART names, less their transparent pixels."""
    if art := os.environ.get("PALETTEFX_ART"):
        for path in sorted(Path(art).parent.glob("*.png")):
            pixels = np.asarray(Image.open(path).convert("RGBA"))
            yield (
                path.stem,
                pixels[..., :3] if pixels[..., 3].all() else pixels[pixels[..., 3] > 0][None, :, :3],
            )
    for name in ("astronaut", "coffee", "rocket"):
        yield name, photograph(name, (320, 0))


def extraction():
    """Every pixel gets its nearest colour in each palette, which flatters the others."""
    if find_spec("imagequant"):
        peer, theirs = "libimagequant", lambda pixels, count: [imagequant_palette(pixels, count)]
    else:
        peer, theirs = "Pillow's best (`pip install imagequant` for libimagequant)", pillow_palettes
    counts, rows = (4, 8, 16, 32, 256), []
    for name, pixels in pictures():
        ours = {count: errors(pixels, extracted(pixels, count)) for count in counts}
        other = {count: min(errors(pixels, colors) for colors in theirs(pixels, count)) for count in counts}
        pairs = [(ours[count][0], other[count][0]) for count in counts]
        pairs += [(ours[count][1], other[count][1]) for count in (16, 32)]
        rows.append([name, *(f"{first:.2f} / {second:.2f}" for first, second in pairs)])
    table(
        f"Extracted palettes: Oklab error x 100, palettefx / {peer}",
        ["picture", "mean, 4 colours", *map(str, counts[1:]), "worst 1%, 16 colours", "32"],
        rows,
    )
