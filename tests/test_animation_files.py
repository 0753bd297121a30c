"""GIFs as people have them, and animations as other programs play them."""

import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import GifImagePlugin, Image, ImageSequence

from palettefx import Error
from palettefx.pictures.gif import playable
from palettefx.pictures.read import Picture, read_picture
from palettefx.pictures.write import write_picture
from tests.conftest import require
from tests.support import flat, noise, random_palette

BLUES = bytes(channel for level in range(256) for channel in (0, 9, level))
GREYS = bytes(level for level in range(256) for _ in range(3))


def gif_frame(numbers, table=None, corner=(0, 0), duration=50):
    image = Image.fromarray(np.array(numbers, np.uint8))
    image.putpalette(table or BLUES)
    return b"".join(GifImagePlugin.getdata(image, corner, duration=duration, include_color_table=bool(table)))


def gif_of(size, *frames, table=BLUES, end=b";"):
    Path("in.gif").write_bytes(
        b"GIF89a" + struct.pack("<2H3B", *size, 0xF7, 0, 0) + table + b"".join(frames) + end
    )
    return Path("in.gif")


@pytest.mark.parametrize(("shared", "own"), [(BLUES, GREYS), (GREYS, BLUES)], ids=["own", "shared"])
def test_a_table_of_greys_is_a_table(shared, own):
    path = gif_of((2, 1), gif_frame([[7, 150]]), gif_frame([[7, 150]], own), table=shared)
    expected = [np.frombuffer(table, np.uint8).reshape(-1, 3)[[7, 150]] for table in (shared, own)]
    assert np.array_equal(np.array(read_picture(path).frames)[:, 0, :, :3], expected)


def test_frames_are_clipped_to_the_canvas():
    path = gif_of(
        (2, 1),
        gif_frame([[1, 2, 3]] * 2),
        gif_frame([[4, 5]], corner=(1, 0)),
        gif_frame([[6]], corner=(9, 9)),
    )
    assert np.array(read_picture(path).frames)[..., 2].tolist() == [[[1, 2]], [[1, 4]], [[1, 4]]]


def test_a_gif_with_no_end_mark_is_read_and_one_cut_within_a_frame_is_not(cli):
    path = gif_of((1, 1), *(gif_frame([[number * 90]]) for number in range(3)), end=b"")
    status, _, errors = cli("convert", path, "-o", "out.gif")
    assert (status, "no end mark" in errors, len(read_picture(Path("out.gif")).frames)) == (0, True, 3)
    path.write_bytes(path.read_bytes()[:-3])
    with pytest.raises(Error, match="cut short"):
        read_picture(path)


@pytest.mark.parametrize("suffix", [".webp", ".png"])
def test_a_gif_drops_frames_that_would_be_too_short(cli, suffix):
    frames = [flat((number * 7, 0, 0, 255), 2, 2) for number in range(36)]
    write_picture(Path(f"in{suffix}"), Picture(frames, [1000 / 60] * 36, 0, True))
    assert "dropped 6 of 36 frames" in cli("convert", f"in{suffix}", "-o", "out.gif")[2]
    assert read_picture(Path("out.gif")).durations == [20] * 30


def test_a_gifs_own_short_delays_play_as_before(cli):
    cli(
        "convert",
        gif_of((1, 1), gif_frame([[0]], duration=0), gif_frame([[255]], duration=10)),
        "-o",
        "out.gif",
    )
    assert read_picture(Path("out.gif")).durations == [0, 10]


@given(
    st.lists(st.floats(0, 60) | st.just(1000.0), min_size=2, max_size=20).filter(
        lambda times: sum(times) > 20
    )
)
def test_gif_timing_keeps_the_total_and_every_long_frame(durations):
    result = playable(Picture(list(range(len(durations))), durations, 0, True))
    assert min(result.durations) >= 20
    assert abs(sum(result.durations) - sum(durations)) <= 5.001
    assert {number for number, duration in enumerate(durations) if duration >= 40} <= set(result.frames)


@pytest.mark.parametrize("count", [2, 4, 16, 40])
@pytest.mark.parametrize("suffix", [".png", ".gif"])
def test_ffmpeg_and_pillow_read_every_frame(count, suffix):
    require("ffmpeg")
    colors = np.insert(random_palette(count), 3, 255, axis=1)
    frames = [colors[noise(13, 9, 1, seed)[..., 0] % count] for seed in range(2)]
    frames.append(frames[1].copy())
    frames[2][3:6, 5:8] = colors[0]
    write_picture(path := Path(f"a{suffix}"), Picture(frames, [100] * 3, 0, True))
    command = ["ffmpeg", "-v", "error", "-i", path, "-vsync", "0", "-f", "rawvideo", "-pix_fmt", "rgba", "-"]
    assert subprocess.run(command, capture_output=True).stdout == np.array(frames).tobytes()
    with Image.open(path) as image:
        assert np.array_equal([frame.convert("RGBA") for frame in ImageSequence.Iterator(image)], frames)
