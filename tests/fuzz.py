"""Mutation fuzzing of our parsers: `python -m tests.fuzz palette|chain|effect [SECONDS]`.

Every input must give a result or a palettefx.Error, within a second and 200 MB.
Those that do not are kept in `findings/`.
"""

import random
import resource
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path

from palettefx import Chain, Error, Palette
from palettefx.chain.effect_files import load_effect
from palettefx.chain.step import Step
from palettefx.palette.formats import WRITE_SUFFIXES
from palettefx.render.compose import Resampling, Shader
from tests.support import ROOT

WORDS = b"""[ ] { } , : - # " ' & * << ? | > --- \\ / . ~ null &a *a nan 1e999 -1 0 99999999999999999999 0x
extends: palette: effects: name: file: row: shift: colors: ranges: palettes: key: ./input.yaml
pairs: pins: color_key:
uniform #include #pragma /* */ // ; = ( ) vec3 ivec4 sampler2D [color] [bits] optional] buffer""".split()
WORDS += [
    b"\n",
    b"\n  - ",
    b" ",
    b"\t",
    b"\r",
    b"\0",
    b"\xff\xff\xff\xff",
    "\u0663\u2028é".encode(),
    b"9" * 5000,
]


def _parse_effect(path):
    effect = load_effect(path)
    Shader(Resampling.COPY, ((effect, Step(effect).compiled_in),)).lines()


PARSERS = {"palette": Palette.load, "chain": Chain.load, "effect": _parse_effect}


def seeds(kind, folder):
    if kind == "palette":
        for suffix in WRITE_SUFFIXES:
            Palette.load("pico-8").save(folder / f"seed{suffix}")
        outside = (ROOT.parent / "shared" / "palette-files").glob("*")
        paths = [*folder.glob("seed.*"), *(path for path in outside if path.stat().st_size < 5000)]
    elif kind == "chain":
        (folder / "0.1.gpl").write_bytes((ROOT / "tests/released/0.1.gpl").read_bytes())
        paths = [
            *ROOT.glob("shaders/*/*.yaml"),
            *ROOT.glob("examples/*.yaml"),
            *ROOT.glob("tests/released/*.yaml"),
        ]
    else:
        paths = [*ROOT.glob("shaders/*.glsl"), ROOT / "examples/wobble.glsl"]
    return [(path.suffix, path.read_bytes().replace(b"#pragma prepare", b"//")) for path in sorted(paths)]


def mutated(content, others, rng):
    for _ in range(rng.choice([1, 1, 2, 4, 8])):
        start = rng.randrange(len(content) + 1)
        end = start + rng.choice([0, 0, 1, 2, 4, 8, 30])
        donor = rng.choice(others)[1]
        place = rng.randrange(len(donor) + 1)
        pieces = [b"", rng.randbytes(rng.choice([1, 2, 4])), donor[place : place + rng.randrange(80)]]
        pieces += [rng.choice(WORDS)] * 3 + [
            (content[start:end] or rng.choice(WORDS))[:30] * rng.choice([2, 20, 3000])
        ]
        content = content[:start] + rng.choice(pieces) + (content[end:] if rng.random() > 0.03 else b"")
    return content


def inputs(kind, folder, seed=0):
    rng, corpus = random.Random(seed), seeds(kind, folder)
    while True:
        suffix, content = rng.choice(corpus)
        (path := folder / f"input{suffix}").write_bytes(mutated(content, corpus, rng))
        yield path


def main(kind, seconds=600):
    deadline, findings, slowest = time.monotonic() + float(seconds), 0, 0.0
    at_start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    with tempfile.TemporaryDirectory() as folder:
        for count, path in enumerate(inputs(kind, Path(folder), seed=time.time_ns()), 1):
            start, problem = time.process_time(), None
            try:
                with suppress(Error):
                    PARSERS[kind](path)
            except Exception:
                problem = traceback.format_exc(limit=-2)
            slowest = max(slowest, taken := time.process_time() - start)
            if problem or taken > 1:
                findings += 1
                Path("findings").mkdir(exist_ok=True)
                Path("findings", f"{kind}-{count}{path.suffix}").write_bytes(path.read_bytes())
                print(f"{kind}-{count}:", problem or f"{taken:.1f} s", flush=True)
            if time.monotonic() > deadline or findings >= 20:
                break
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024 - at_start
    print(
        f"{kind}: {count:,} inputs, {findings} findings, slowest {slowest:.2f} s, at most {peak:.0f} MB more"
    )
    return int(findings > 0 or peak > 200)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
