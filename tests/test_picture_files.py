"""Picture files: modes, orientation, animation, indexing, damage and limits."""

import errno
import struct
import zlib
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image, ImageCms, ImageOps, ImageSequence

from palettefx import Error, limits
from palettefx.pictures.indexed import distinct_colors, indices
from palettefx.pictures.read import Picture, image_pixels, read_picture
from palettefx.pictures.write import holds, write_picture
from tests.support import png_of

RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)
ANIMATED = [".gif", ".png", ".webp"]
STILL = [".bmp", ".jpg", ".tga", ".pcx", ".tif"]
quick = settings(derandomize=True, deadline=None, database=None, max_examples=30)


def row(*colors):
    return np.array([colors], np.uint8)


def noise(seed=0, size=24, alpha=255):
    pixels = np.random.default_rng(seed).integers(0, 256, (size, size, 4), np.uint8)
    if alpha is not None:
        pixels[..., 3] = alpha
    return pixels


def picture(*frames, durations=None, plays=0):
    durations = durations or ([100.0] * len(frames) if len(frames) > 1 else [])
    return Picture(list(frames), durations, plays, all(frame[..., 3].min() == 255 for frame in frames))


def rewritten(path, original, order=None):
    write_picture(path, original, order)
    return read_picture(path)


def saved(path, first, *others, **options):
    """The picture read from a file that Pillow writes."""
    first.save(path, **options, **({"save_all": True, "append_images": others} if others else {}))
    return read_picture(path)


def header(width, height, depth=8, color_type=6):
    return b"IHDR" + struct.pack(">2I2B3x", width, height, depth, color_type)


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "PA", "RGB", "RGBA", "CMYK", "YCbCr", "I", "F"])
def test_every_mode_gives_rgba(mode):
    pixels = image_pixels(Image.fromarray(np.array([[0, 255]], np.uint8)).convert(mode))
    assert pixels.tolist() == [[[0, 0, 0, 255], [255] * 4]]
    assert pixels.flags.c_contiguous and pixels.flags.writeable


@pytest.mark.parametrize(("kind", "white"), [("<u2", 65535), (">u2", 65535), ("i4", 65535), ("f4", 1)])
def test_deep_greys_are_scaled(kind, white):
    image = Image.fromarray(np.array([[0, white / 5, white]]).astype(kind))
    assert image_pixels(image)[0, :, 0].tolist() == [0, 51, 255]


def test_a_large_image_is_whole():
    pixels = noise(size=300)
    assert np.array_equal(image_pixels(Image.fromarray(pixels).convert("RGB")), pixels)


@pytest.mark.parametrize(
    ("depth", "color_type", "key", "samples"),
    [
        (2, 0, "0001", "60"),
        (2, 0, "0002", "b0"),
        (4, 0, "0001", "12"),
        (4, 0, "000e", "ef"),
        (8, 0, "0001", "0102"),
        (16, 0, "0101", "01010102"),
        (8, 2, "000100020003", "010203010204"),
        (16, 2, "018002800380", "018002800380018002800480"),
    ],
)
def test_a_png_colour_key_at_any_depth(tmp_path, depth, color_type, key, samples):
    data = b"IDAT" + zlib.compress(bytes.fromhex("00" + samples))
    (path := tmp_path / "a.png").write_bytes(
        png_of(header(2, 1, depth, color_type), b"tRNS" + bytes.fromhex(key), data)
    )
    result = read_picture(path)
    assert result.frames[0][0, :, 3].tolist() == [0, 255] and not result.opaque


@pytest.mark.parametrize(
    ("depth", "color_type", "key", "passes"),
    [(2, 0, "0001", "0040 0080"), (16, 2, "018002800380", "00018002800380 00018002800480")],
)
def test_an_interlaced_png_has_its_colour_key(tmp_path, depth, color_type, key, passes):
    interlaced, data = header(2, 1, depth, color_type)[:-1] + b"\1", zlib.compress(bytes.fromhex(passes))
    (path := tmp_path / "a.png").write_bytes(png_of(interlaced, b"tRNS" + bytes.fromhex(key), b"IDAT" + data))
    assert read_picture(path).frames[0][0, :, 3].tolist() == [0, 255]


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp", ".tif"])
@pytest.mark.parametrize("orientation", range(10))
def test_exif_orientation(tmp_path, suffix, orientation):
    (exif := Image.Exif())[0x0112] = orientation
    result = saved(path := tmp_path / f"a{suffix}", Image.fromarray(noise()[:5, :8, :3]), exif=exif)
    with Image.open(path) as image:
        assert np.array_equal(result.frames[0], ImageOps.exif_transpose(image).convert("RGBA"))
    assert result.frames[0].flags.c_contiguous


def test_only_a_jpegs_profile_is_applied(tmp_path):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    red_and_blue_swapped = srgb.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")
    red = Image.new("RGB", (8, 8), "red")
    for name, profile, wanted in [
        ("a.jpg", red_and_blue_swapped, BLUE),
        ("a.png", red_and_blue_swapped, RED),
        ("a.jpg", b"broken", RED),
    ]:
        assert np.allclose(saved(tmp_path / name, red, icc_profile=profile).frames[0], wanted, atol=3)


def test_an_mpo_gives_its_first_picture(tmp_path):
    result = saved(tmp_path / "a.mpo", Image.new("RGB", (8, 8), "red"), Image.new("RGB", (8, 8), "blue"))
    assert len(result.frames) == 1 and np.allclose(result.frames[0], RED, atol=3)


@pytest.mark.parametrize("suffix", [".png", ".webp", ".bmp"])
@pytest.mark.parametrize("alpha", [255, None])
@pytest.mark.parametrize("size", [3, 24])
def test_stills_are_exact(tmp_path, suffix, alpha, size):
    pixels = noise(size=size, alpha=alpha)
    result = rewritten(tmp_path / f"a{suffix}", picture(pixels))
    assert np.array_equal(result.frames, [pixels])
    assert (result.durations, result.opaque) == ([], alpha == 255)


def test_a_jpeg_is_close(tmp_path):
    assert abs(rewritten(tmp_path / "a.JPG", picture(noise())).frames[0] - noise().astype(int)).mean() < 5


@pytest.mark.parametrize("suffix", [".png", ".gif"])
def test_indices_follow_the_palette(tmp_path, suffix):
    write_picture(
        path := tmp_path / f"a{suffix}", picture(row(BLUE, CLEAR, RED)), row(RED, GREEN, RED, BLUE)[0]
    )
    with Image.open(path) as image:
        assert np.asarray(image).tolist() == [[3, 4, 0]]
        assert image.getpalette()[:12] == [*RED[:3], *GREEN[:3], *RED[:3], *BLUE[:3]]


@pytest.mark.parametrize(("count", "wanted"), [(256, [255, 254, 7]), (500, [1, 2, 0])])
def test_a_palette_with_no_room_after_it(tmp_path, count, wanted):
    order = noise().reshape(-1, 4)[:count]
    pixels = row(order[255], CLEAR, order[7])
    path = tmp_path / "a.png"
    assert np.array_equal(rewritten(path, picture(pixels), order).frames, [pixels])
    with Image.open(path) as image:
        assert np.asarray(image).tolist() == [wanted]


@quick
@given(arrays("<u4", st.tuples(st.integers(1, 16), st.integers(1, 16), st.just(1))))
def test_indexing_is_exact(numbers):
    table = distinct_colors([pixels := numbers.view(np.uint8)])
    assert np.array_equal(table, np.unique(numbers))
    assert np.array_equal(table[indices(pixels, table)], numbers[..., 0])


@pytest.mark.parametrize("suffix", ANIMATED)
def test_gif_timing_lost(tmp_path, suffix):
    frames = [row(RED, GREEN), row(GREEN, BLUE), row(BLUE, RED)]
    original = saved(tmp_path / "in.gif", *map(Image.fromarray, frames), duration=[50, 200, 1000])
    result = rewritten(path := tmp_path / f"out{suffix}", original)
    assert np.array_equal(result.frames, frames)
    assert (result.durations, result.plays) == ([50, 200, 1000], 1)
    with Image.open(path) as image:
        seen = [
            (image_pixels(frame).tolist(), frame.info["duration"]) for frame in ImageSequence.Iterator(image)
        ]
    assert seen == [(frame.tolist(), time) for frame, time in zip(frames, result.durations, strict=True)]


@pytest.mark.parametrize("suffix", ANIMATED)
@quick
@given(
    arrays(
        "u1", st.tuples(st.integers(2, 4), st.integers(1, 5), st.integers(1, 5)), elements=st.integers(0, 3)
    ),
    st.sampled_from([CLEAR, (0, 0, 0, 255), (1, 1, 1, 255)]),
    st.sampled_from([0, 1, 2, 65535]),
)
def test_animations_read_back_equal(tmp_path_factory, suffix, numbers, fourth, plays):
    frames = row(RED, GREEN, BLUE, fourth)[0][numbers]
    original = picture(*frames, durations=[20.0 + 10 * number for number in range(len(frames))], plays=plays)
    result = rewritten(tmp_path_factory.getbasetemp() / f"round-trip{suffix}", original)
    assert np.array_equal(result.frames, frames)
    assert (result.durations, result.plays, result.opaque) == (original.durations, plays, original.opaque)


@pytest.mark.parametrize("suffix", ANIMATED)
def test_many_colours_and_equal_frames_are_kept(tmp_path, suffix):
    alpha = 255 if suffix == ".gif" else None
    frames = [noise(seed, 16, alpha) for seed in (1, 1, 2, 3, 3)]
    frames[-1][0, 0] = CLEAR
    assert np.array_equal(rewritten(tmp_path / f"a{suffix}", picture(*frames)).frames, frames)


def test_gif_rounding_keeps_the_total(tmp_path):
    durations = rewritten(tmp_path / "a.gif", picture(*[row(RED)] * 30, durations=[1000 / 30] * 30)).durations
    assert sum(durations) == 1000 and set(durations) == {30, 40}


@pytest.mark.parametrize(("options", "plays"), [({}, 1), ({"loop": 0}, 0), ({"loop": 2}, 3)])
def test_a_gif_counts_repeats(tmp_path, options, plays):
    assert saved(tmp_path / "a.gif", *map(Image.fromarray, [row(RED), row(BLUE)]), **options).plays == plays


@pytest.mark.parametrize(("disposal", "left_behind"), [(0, (127, 0, 128, 255)), (1, CLEAR), (2, RED)])
def test_apng_blending_and_disposal(tmp_path, disposal, left_behind):
    def frame(number, left, colors, disposal=0):
        control = struct.pack(">5I2H2B", 2 * number, len(colors), 1, left, 0, 1, 0, disposal, 1)
        return b"fcTL" + control, b"fdAT" + struct.pack(">I", 2 * number + 1) + zlib.compress(b"\0" + colors)

    tables = b"PLTE" + bytes([*RED[:3], *BLUE[:3], *GREEN[:3]]), b"tRNS\xff\x80"
    stand_in = b"IDAT" + zlib.compress(b"\0\2\2")
    frames = *frame(0, 0, b"\0\0"), *frame(1, 0, b"\1", disposal), *frame(2, 1, b"\2")
    content = png_of(header(2, 1, 8, 3), b"acTL" + struct.pack(">2I", 3, 2), *tables, stand_in, *frames)
    (path := tmp_path / "a.png").write_bytes(content)
    result = read_picture(path)
    assert np.array_equal(
        result.frames, [row(RED, RED), row((127, 0, 128, 255), RED), row(left_behind, GREEN)]
    )
    assert (result.durations, result.plays) == ([10] * 3, 2)


@pytest.mark.parametrize(
    ("suffix", "refused", "cause"),
    [
        (".gif", picture(noise()), "more than 256 colours"),
        (".gif", picture(row(RED), row((1, 2, 3, 128))), "partly transparent"),
        (".gif", picture(row(RED), row(RED), durations=[1, 1e6]), "655 seconds"),
        (".jpg", picture(row(CLEAR)), "transparency"),
        (".bmp", picture(row(RED), row(RED)), "an animation"),
        (".webp", picture(row(*[RED] * 16384)), "16,383 pixels"),
        (".tga", picture(row(RED)), "must end in"),
    ],
)
def test_what_a_format_cannot_hold(tmp_path, suffix, refused, cause):
    assert holds(".png", refused) and not holds(suffix, refused)
    with pytest.raises(Error, match=rf"{cause}.*\.png"):
        write_picture(tmp_path / f"a{suffix}", refused)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_earlier_file(tmp_path, monkeypatch, fault):
    def fail(*_):
        raise fault

    (path := tmp_path / "a.png").write_text("earlier")
    monkeypatch.setattr("os.replace", fail)
    with pytest.raises((Error, KeyboardInterrupt)):
        write_picture(path, picture(noise()))
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]


@pytest.fixture(
    scope="module",
    params=[*((suffix, 2) for suffix in ANIMATED), (".png", 1), *((suffix, 1) for suffix in STILL)],
)
def small_file(request, tmp_path_factory):
    suffix, count = request.param
    path = tmp_path_factory.mktemp("small") / f"a{suffix}"
    original = picture(*(noise(seed, 4) for seed in range(count)))
    is_written = holds(suffix, original)
    whole = (
        rewritten(path, original) if is_written else saved(path, Image.fromarray(original.frames[0][..., :3]))
    )
    return path, path.read_bytes(), whole


def test_a_truncated_file_is_never_half_read(small_file):
    path, content, whole = small_file
    for size in range(len(content)):
        path.write_bytes(content[:size])
        with suppress(Error):
            cut = read_picture(path)
            # A GIF states no count, so one that is cut between frames can only be remarked on.
            assert np.array_equal(cut.frames, whole.frames[: len(cut.frames) if cut.remarks else None])


@pytest.mark.filterwarnings("ignore::UserWarning")
@quick
@given(st.integers(0, 1000), st.binary(max_size=3))
def test_any_damage_gives_a_picture_or_an_error(small_file, place, added):
    path, content, _ = small_file
    place %= len(content)
    path.write_bytes(content[:place] + added + content[place + 1 :])
    with suppress(Error):
        assert read_picture(path).frames


def test_unreadable_files_are_named(tmp_path):
    with pytest.raises(Error, match=r"a\.png: cannot read"):
        read_picture(path := tmp_path / "a.png")
    path.write_text("words")
    with pytest.raises(Error, match=r"a\.png: this is not a PNG"):
        read_picture(path)
    path.write_bytes(png_of(header(50_000, 50_000), b"IDAT"))
    with pytest.raises(Error, match="50000x50000, past the limit"):
        read_picture(path)


@pytest.mark.parametrize("suffix", ANIMATED)
@pytest.mark.parametrize("limit", ["ANIMATION_FRAMES", "ANIMATION_PIXELS"])
def test_animation_limits(tmp_path, monkeypatch, suffix, limit):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(Error, match="limit of 2"):
        rewritten(tmp_path / f"a{suffix}", picture(*[row(RED)] * 3))
