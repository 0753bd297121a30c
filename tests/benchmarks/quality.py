"""How good the dither and extracted palettes are, beside ffmpeg's and Pillow's."""

import subprocess
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, features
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


def snapped_error(pixels, colors):
    nearest = colors[oracle.nearest(pixels, colors)]
    return 100 * oracle.distance(oracle.oklab(pixels), oracle.oklab(nearest), "oklab").mean()


def pillow_errors(pixels, count):
    """Each quantizer's palette, with every pixel given its nearest colour in it, which flatters them."""
    methods = [Image.Quantize.MEDIANCUT, Image.Quantize.MAXCOVERAGE, Image.Quantize.FASTOCTREE]
    methods += [Image.Quantize.LIBIMAGEQUANT] * bool(features.check("libimagequant"))
    results = {method.name.lower(): Image.fromarray(pixels).quantize(count, method) for method in methods}
    results["mediancut + k-means"] = Image.fromarray(pixels).quantize(count, methods[0], kmeans=5)
    palettes = {
        name: np.array(image.getpalette(), np.uint8).reshape(-1, 3)[:count] for name, image in results.items()
    }
    return {name: snapped_error(pixels, colors) for name, colors in palettes.items()}


def extracted_error(pixels, count):
    return snapped_error(pixels, extract([np.asarray(Image.fromarray(pixels).convert("RGBA"))], count).colors)


def extraction():
    rows = []
    for name in ("astronaut", "coffee", "rocket"):
        for count in (4, 16, 256):
            pixels = photograph(name, (320, 0))
            errors = {"palettefx": extracted_error(pixels, count), **pillow_errors(pixels, count)}
            rows.append([name, count, *(f"{error:.2f}" for error in errors.values())])
    table(
        "Extracted palettes: mean Oklab error x 100, beside Pillow's",
        ["photograph", "colours", *errors],
        rows,
    )
