"""Telling picture formats apart, and opening them with Pillow."""

import re
import struct
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from io import BytesIO
from typing import Any, BinaryIO

from PIL import Image, ImageFile

from palettefx.errors import Error

# The groups are named as Pillow's plugins are.
_SIGNATURE = re.compile(
    rb"(?P<Png>\x89PNG)|(?P<Gif>GIF8[79]a)|(?P<WebP>RIFF....WEBP)|(?P<Jpeg>\xff\xd8\xff)|(?P<Bmp>BM)"
    rb"|(?P<Tiff>II[*+]\x00|MM\x00[*+])|(?P<Pcx>\x0a[\x00\x02-\x05]\x01[\x01\x02\x04\x08])"
    # TGA has no signature, but only a few types of header.
    rb"|(?P<Tga>.(?:\x01[\x01\x09]|[\x00\x01][\x02\x03\x0a\x0b]))",
    re.DOTALL,
)
_BMP_HEADER = 14  # after it comes a second, which begins with its own size, and then the table
_TIFF_BITS, _TIFF_ZERO_IS_BLACK = 258, 262
_DECODING_FAULTS = (
    OSError,
    SyntaxError,
    ValueError,
    EOFError,
    LookupError,
    TypeError,
    ArithmeticError,
    AssertionError,
    struct.error,
    zlib.error,
    Image.DecompressionBombError,
)


@contextmanager
def opened(file: BinaryIO, pixel_limit: int) -> Iterator[ImageFile.ImageFile]:
    """The image in `file`, not yet decoded. A fault found while decoding it becomes an `Error`."""
    signature = _SIGNATURE.match(file.read(12))
    if not signature:
        raise Error("this is not a PNG, JPEG, GIF, WebP, BMP, TGA, PCX or TIFF picture")
    file.seek(0)
    kind = str(signature.lastgroup)
    # Image.open would import several plugins, and apply a size limit of its own.
    decoder = getattr(import_module(f"PIL.{kind}ImagePlugin"), f"{kind}ImageFile")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)  # our own limit comes next
            warnings.simplefilter("ignore", UserWarning)  # of broken metadata
            image = decoder(_with_webp_alpha(file) if kind == "WebP" else file)
        if image.width * image.height > pixel_limit:
            raise Error(
                f"the picture is {image.width}x{image.height}, past the limit of {pixel_limit:,} pixels"
            )
        if kind == "Bmp" and image.mode in ("1", "L"):
            image = _with_bmp_table(file, decoder)
        if kind == "Tiff":
            _check_tiff(image)
        if kind == "Png" and "transparency" in image.info:
            _match_color_key(image)
        yield image
    except _DECODING_FAULTS as fault:
        detail = "" if isinstance(fault, LookupError | struct.error) else f": {fault}"  # theirs say nothing
        raise Error(f"the {kind.upper()} picture is damaged or cut short{detail}") from None
    except MemoryError:
        raise Error("there is not enough memory to decode the picture") from None


def _with_webp_alpha(file: BinaryIO) -> BinaryIO:
    """libwebp marks an animation opaque if only its margins are clear, and Pillow then fills them."""
    content = bytearray(file.read())
    if content[12:16] == b"VP8X" and content[20] & 0x02:
        content[20] |= 0x10
    return BytesIO(content)


def _with_bmp_table(file: BinaryIO, decoder: Any) -> Any:
    """Pillow drops a table of plain greys and may then misjudge the depth, so it is shown one that is not."""
    file.seek(0)
    content = bytearray(file.read())
    content[_BMP_HEADER + int.from_bytes(content[_BMP_HEADER : _BMP_HEADER + 4], "little")] = 1
    image = decoder(BytesIO(content))
    image.palette.palette = b"\0" + image.palette.palette[1:]
    return image


def _check_tiff(image: Any) -> None:
    if image.n_frames > 1:
        raise Error(f"it holds {image.n_frames} pages; save each as a picture of its own")
    is_ordinary = image.tag_v2.get(_TIFF_BITS) == (16,) and image.tag_v2.get(_TIFF_ZERO_IS_BLACK) == 1
    if image.mode.startswith("I") and not is_ordinary:  # Pillow would leave these dark or inverted
        raise Error("its kind of deep grey cannot be read; save it with 8 bits, or as a PNG")


def _match_color_key(image: Any) -> None:
    """Pillow brings a PNG's samples to 8 bits, but may leave its transparent colour at the file's depth."""
    key, layout = image.info["transparency"], image.png.im_rawmode
    if layout in ("L;2", "L;4"):
        # Scaling repeats a value's bits, so its lowest are the same whether or not Pillow has scaled it.
        white = 3 if layout == "L;2" else 15
        image.info["transparency"] = (key & white) * 255 // white
    elif layout == "RGB;16B":
        image.info["transparency"] = tuple(channel >> 8 for channel in key)
