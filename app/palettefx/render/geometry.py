"""The uniforms that tell a shader where it is, as cover.glsl, frame.glsl and helpers.glsl declare them."""

from typing import Any, NamedTuple

from palettefx.color import Size
from palettefx.render.layout import Layout, Part, Point

_LEAN = 1e-3  # game pixels


class Grid(NamedTuple):
    """How a picture lies over the game."""

    # In game pixels. At the game's size it has whole ones, which reach past a last, partial one.
    span: Point
    # Such a picture is the view, which a smooth camera shifts.
    at_output_size: bool = False
    bottom_up: bool = False
    # Moves a read from the border between two texels of an enlarged picture into one of them.
    nudge: Point = (0.0, 0.0)
    is_smooth: bool = False


def drawn_grid(layout: Layout, at_output_size: bool, bottom_up: bool = False) -> Grid:
    return Grid(
        layout.extent if at_output_size else layout.game,
        at_output_size,
        bottom_up,
        is_smooth=layout.spare > 0,
    )


def source_grid(layout: Layout, bottom_up: bool) -> Grid:
    nudge = 0.5 if layout.pixel_size % 2 == 0 else 0.0
    span = layout.game if layout.spare else layout.extent
    return Grid(span, False, bottom_up, (nudge / layout.source[0], nudge / layout.source[1]))


def geometry(
    size: Size,
    own: Grid,
    source: Grid,
    original: Grid,
    layout: Layout,
    part: Part | None,
    shift: Point = (0.0, 0.0),
) -> dict[str, Any]:
    """`source` is the pass's input, and `original` is the chain's. `shift` is the view's, in game pixels."""
    game = own.span
    across, down, *start = _map(own, original, shift)
    corner, whole_game, whole = (0, 0), game, size
    if part:  # effects see their place in the whole picture
        corner, whole_game, whole = _in_whole(part, layout.pixel_size, size[0] / game[0], own.at_output_size)
    return {
        "fx_source_map": _map(own, source, shift),
        "fx_original_map": (across / size[0], down / size[1], *start),
        "fx_buffer_map": _map(own, Grid(layout.game), shift),
        "fx_area": (*corner, *size),
        "fx_per_pixel": (1 / whole[0], 1 / whole[1], game[0] / size[0], game[1] / size[1]),
        "fx_game_size": whole_game,
        "fx_output_size": whole,
        "fx_shift": shift if own.at_output_size else (0.0, 0.0),
        "fx_bottom_up": own.bottom_up,
    }


def _map(own: Grid, read: Grid, shift: Point) -> tuple[float, float, float, float]:
    """The scale and the offset from a pass's own 0 to 1 to those of a picture that it reads."""
    ahead = own.at_output_size - read.at_output_size
    across, down = own.span[0] / read.span[0], own.span[1] / read.span[1]
    # At an even scale a game pixel's centre lies between two of the view's. It finds the same at every shift.
    lean = _LEAN * (ahead < 0 and read.is_smooth)
    right, below = (read.nudge[axis] + (ahead * shift[axis] + lean) / read.span[axis] for axis in (0, 1))
    return (across, -down, right, 1 - below) if read.bottom_up else (across, down, right, below)


def _in_whole(part: Part, pixel_size: int, zoom: float, at_output_size: bool) -> tuple[Size, Point, Size]:
    """The part's corner in the pass's pixels, and the whole size in the game's and in the pass's."""
    x, y = (round(side / pixel_size * zoom) for side in part.corner)
    width, height = (side / pixel_size if at_output_size else -(-side // pixel_size) for side in part.whole)
    return (x, y), (width, height), (round(width * zoom), round(height * zoom))
