"""Pictures and helpers that the tests and benchmarks share."""

import ctypes
import math
import os
import struct
import subprocess
import sys
import time
import zlib
from contextlib import contextmanager
from enum import Enum
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image

import palettefx

ROOT = Path(__file__).resolve().parents[1]


def noise(width, height, channels=3, seed=0):
    return np.random.default_rng(seed).integers(0, 256, (height, width, channels), np.uint8)


def random_palette(count, seed=0):
    return noise(count, 1, seed=1000 + seed)[0]


def flat(color, width=16, height=16):
    return np.tile(np.array(color, np.uint8), (height, width, 1))


def grey_ramp(height=16):
    return np.tile(np.arange(256, dtype=np.uint8)[None, :, None], (height, 1, 3))


@cache
def photograph(name="astronaut", size=(320, 320)):
    """From scikit-image's sample data. A height of 0 keeps the shape."""
    import skimage.data

    pixels = getattr(skimage.data, name)()
    image = Image.fromarray(pixels[0] if isinstance(pixels, tuple) else pixels)
    height = size[1] or round(size[0] * image.height / image.width)
    return np.asarray(image.resize((size[0], height), Image.Resampling.LANCZOS))


def put(name, pixels=None):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(noise(8, 8) if pixels is None else pixels).save(name)


def files_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in Path(folder).rglob("*") if path.is_file())


def png_of(*chunks):
    """From chunks that are each a type and its data."""
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in [*chunks, b"IEND"]
    )


def chunks_of(name):
    rest, chunks = Path(name).read_bytes()[8:], []
    while rest:
        end = 8 + int.from_bytes(rest[:4], "big")
        assert rest[end : end + 4] == struct.pack(">I", zlib.crc32(rest[4:end]))
        chunks.append(rest[4:end])
        rest = rest[end + 4 :]
    return chunks


def surface_of(pixels):
    import pygame

    surface = pygame.Surface(pixels.shape[1::-1], 0, 32)
    pygame.surfarray.blit_array(surface, pixels.swapaxes(0, 1))
    return surface


def pixels_of(surface):
    import pygame

    return pygame.surfarray.array3d(surface).swapaxes(0, 1)


def demo_frame(seconds=0.0):
    from palettefx.viewer.scenes import load_scene

    return pixels_of(load_scene("demo").frame(seconds))


@cache
def farm():
    """Our own piece of true pixel art."""
    from palettefx.viewer.scenes import load_scene

    return np.ascontiguousarray(pixels_of(load_scene("farm").frame(0.0)))


def sky(top, bottom, turn=0.0, size=(320, 180)):
    """A straight gradient, `turn` radians from upright."""
    y, x = np.mgrid[: size[1], : size[0]]
    way = y * math.cos(turn) + x * math.sin(turn)
    return np.rint(top + np.subtract(bottom, top) * (way / way.max())[..., None]).astype(np.uint8)


def colors_of(pixels):
    return {tuple(color) for color in np.unique(pixels.reshape(-1, pixels.shape[-1]), axis=0).tolist()}


def effect(pixels, name, settings=None, *, size=None, time=0.0, **chain):
    return palettefx.apply(pixels, {"effects": [{name: settings}], **chain}, size, time)


class Way(Enum):
    """To a lookup's answers. The values are the modes of lookup.glsl."""

    TABLE = 0
    BY_PIXEL = 1
    BY_COLOR = 3


@contextmanager
def fresh_pipeline(way, filling=None):
    """Gives `draw(chain, pixels)`, held to one way on any driver. `draw.ways` has those taken."""
    from palettefx.render.frame import Request
    from palettefx.render.lookup.policy import Filling
    from palettefx.render.pipeline import Pipeline
    from palettefx.studio import with_pipeline

    filling = filling or (Filling.NOW if way is Way.TABLE else Filling.NEVER)
    pipeline = with_pipeline(lambda shared: Pipeline(shared.ctx, filling))
    pipeline.resources.pace.stall_seconds = math.inf if way is Way.BY_PIXEL else 0

    def draw(look, pixels, size=None):
        chain, size = palettefx.Chain.load(look), size or pixels.shape[1::-1]
        result = with_pipeline(lambda _: pipeline.to_pixels(Request(chain, pixels), size, pixels.shape[2]))
        for binding in pipeline._last.bindings.values():
            draw.ways |= {
                Way(min(mode, 3)) for name, mode in binding.uniforms.items() if name.endswith("_mode")
            }
        return result

    draw.ways, draw.pipeline = set(), pipeline
    try:
        yield draw
    finally:
        with_pipeline(lambda _: pipeline.release())


def python(*arguments, env=None, **options):
    """Run Python in a new process. In `env`, None removes a variable."""
    merged = {name: value for name, value in {**os.environ, **(env or {})}.items() if value is not None}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=merged, capture_output=True, text=True, timeout=300, **options)


def wait_for(condition, seconds=20):
    """The first true result of `condition`. The limit only ends a failure; nothing here is timed."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result


def live_gl_objects(highest=3000):
    """How many objects the driver itself says exist in the current context."""
    gl = ctypes.CDLL("libGL.so.1")
    gl.glUseProgram(0)  # a deleted program lives on while it is the current one
    kinds = ("Shader", "Texture", "Framebuffer", "Program", "VertexArray", "Buffer", "Sampler")
    checks = [getattr(gl, f"glIs{kind}") for kind in kinds]
    return sum(check(name) & 1 for check in checks for name in range(1, highest))


def resident_megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20
