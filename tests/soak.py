"""A long run with palette changes, reloads, toggles and resizes: `python -m tests.soak [FRAMES]`.

One disturbance comes every 50 frames. It fails unless the driver's object count and the memory level off.
"""

import gc
import os
import random
import sys
import tempfile
import time
from pathlib import Path

import palettefx
from tests.support import demo_frame, live_gl_objects, random_palette, resident_megabytes, surface_of

EFFECTS = [
    "snap: {dither: bayer4}",
    "lcd",
    "bloom",
    "reduce: {bits: 4}",
    "crt",
    "swap: {to: nes}",
    "./own.glsl",
]


def disturb(display, folder, rng):
    match rng.randrange(5):
        case 0:
            display.chain.palette = random_palette(rng.choice([4, 16, 64]), rng.randrange(10**6))
        case 1:
            display.chain[rng.randrange(len(display.chain))].enabled = rng.random() < 0.7
        case 2:
            display.window_size = rng.randrange(160, 640), rng.randrange(90, 360)
        case kind:
            is_broken = kind == 4
            gain = "oops" if is_broken and rng.random() < 0.5 else f"0.{rng.randrange(90, 100)}"
            items = ["snap", *rng.sample(EFFECTS, 2), *["no-such-effect"] * (is_broken and gain != "oops")]
            write(folder / "own.glsl", f"vec4 effect(vec4 color) {{ return color * {gain}; }}")
            write(folder / "look.yaml", "effects:\n" + "".join(f"  - {item}\n" for item in items))
            display._look._reloader._due = 0  # at once, since frames here come faster than it looks


def write(path, text):
    path.write_text(text)
    os.utime(path, (time.time() - 1,) * 2)  # as if the editor had finished a moment ago


def main(frames=100_000, every=50):
    frames, rng, samples = int(frames), random.Random(0), []
    pictures = [surface_of(demo_frame(second)[::2, ::2]) for second in range(4)]
    with tempfile.TemporaryDirectory() as name:
        write(look := Path(name, "look.yaml"), "effects: [snap]")
        with palettefx.Display((160, 90), look, (640, 360), vsync=False, watch=True) as display:
            for frame in range(1, frames + 1):
                if frame % int(every) == 0:
                    disturb(display, Path(name), rng)
                display.events()
                display.surface.blit(pictures[frame // 20 % 4], (0, 0))
                display.flip()
                if frame % (frames // 20) == 0:
                    gc.collect()
                    samples.append((live_gl_objects(30_000), resident_megabytes()))
                    print("frame {:>7}: {} GL objects, {:.0f} MB".format(frame, *samples[-1]), flush=True)
    (objects, memory), (last_objects, last_memory) = (
        map(max, zip(*part, strict=True)) for part in (samples[:15], samples[15:])
    )
    is_level = last_objects <= objects * 1.15 and last_memory <= memory * 1.15
    print("levelled off" if is_level else "still growing")
    return int(not is_level)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
