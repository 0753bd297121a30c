"""Hostile and oversized input, and the short forms of the fuzzer and the soak."""

import io
import struct
import zipfile
import zlib
from contextlib import suppress
from itertools import islice
from pathlib import Path

import pytest
from PIL import Image

from palettefx import Error, limits
from tests import fuzz
from tests.support import ROOT, python


def huge_png():
    buffer = io.BytesIO()
    Image.new("RGB", (1, 1)).save(buffer, "PNG")
    header = b"IHDR" + struct.pack(">II", 20_000, 20_000) + buffer.getvalue()[24:29]
    return buffer.getvalue()[:12] + header + struct.pack(">I", zlib.crc32(header)) + buffer.getvalue()[33:]


def endless_gif():
    frame = b",\0\0\0\0\1\0\1\0\0\2\2D\1\0"
    return b"GIF89a\1\0\1\0\x80\0\0\0\0\0\xff\xff\xff" + frame * (limits.ANIMATION_FRAMES + 1) + b";"


def zip_bomb():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("colorset.xml", b" " * (limits.ARCHIVE_MEMBER_BYTES * 4))
    return buffer.getvalue()


def laughs():
    return "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 14))


CASES = {
    "file size": ("check", "a.yaml", lambda: "#" * (limits.TEXT_FILE_BYTES + 1), "limit of 1 MB"),
    "effects": ("check", "a.yaml", lambda: "effects:\n" + "- snap\n" * 65, "up to 64 effects"),
    "nesting": ("check", "a.yaml", lambda: "palette: " + "[" * 100 + "]" * 100, "nested deeper"),
    "endless nesting": ("check", "a.yaml", lambda: "palette: " + "[" * 200_000, "nest"),
    "aliases": ("check", "a.yaml", laughs, "aliases counted"),
    "own alias": ("check", "a.yaml", lambda: "effects: &a [*a]", "names no earlier value"),
    "extends cycle": ("check", "a.yaml", lambda: "extends: ./a.yaml", "extends itself"),
    "colours": ("palette show", "a.hex", lambda: "123456\n" * (limits.PALETTE_COLORS + 1), "65,536"),
    "archive": ("palette show", "a.kpl", zip_bomb, "limit"),
    "pixels": ("convert --check", "a.png", huge_png, "limit"),
    "frames": ("convert --check", "a.gif", endless_gif, "10,000"),
}


@pytest.mark.parametrize("case", CASES)
def test_limits_are_refused_under_a_memory_cap(case):
    command, name, make, message = CASES[case]
    content = make()
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    code = """import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (400 << 20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
from palettefx.cli import main
sys.exit(main())"""
    done = python("-c", code, *command.split(), name, env={"OPENBLAS_NUM_THREADS": "1"})
    assert done.returncode == 1
    assert message in done.stderr
    assert name in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("kind", fuzz.PARSERS)
def test_mutated_files_give_a_result_or_an_error(kind, tmp_path):
    loaded = 0
    for path in islice(fuzz.inputs(kind, tmp_path), 1000):
        with suppress(Error):
            fuzz.PARSERS[kind](path)
            loaded += 1
    assert 0 < loaded < 1000


def test_a_short_soak_levels_off():
    done = python("-m", "tests.soak", 3000, 6, cwd=ROOT)
    assert done.returncode == 0, done.stdout + done.stderr
