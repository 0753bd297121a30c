"""What a palette file holds, and the checks that all its readers share."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np

from palettefx import limits
from palettefx.color import Pixels, Rgba
from palettefx.errors import Error


@dataclass(frozen=True)
class PaletteFile:
    colors: Pixels  # (N, 4)
    name: str = ""
    author: str = ""


def gathered(colors: Iterable[Rgba]) -> Pixels:
    """The colours as an array. Stops reading them once there are too many."""
    listed = list(islice(colors, limits.PALETTE_COLORS + 1))
    check_color_count(len(listed))
    return np.array(listed, np.uint8).reshape(-1, 4)


def check_color_count(count: int) -> None:
    if count > limits.PALETTE_COLORS:
        raise Error(f"the palette has more than the limit of {limits.PALETTE_COLORS:,} colours")


def check_part_count(count: int, parts: str) -> None:
    """Bound the work that a file can ask for without holding any colours."""
    if count > limits.PALETTE_FILE_PARTS:
        raise Error(f"the file has more than the limit of {limits.PALETTE_FILE_PARTS:,} {parts}")


def one_line(text: str) -> str:
    """A name that is safe in a line of a file or of a terminal."""
    return "".join(
        " " if letter < " " or "\x7f" <= letter <= "\x9f" or letter in "\u2028\u2029" else letter
        for letter in text[: limits.PALETTE_NAME_LETTERS].encode(errors="replace").decode()
    ).strip()
