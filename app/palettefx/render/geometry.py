"""The uniforms that tell a shader where it is, as cover.glsl, frame.glsl and helpers.glsl declare them."""

from typing import Any, NamedTuple

from palettefx.color import Size
from palettefx.render.layout import Layout, Part, Point


class Grid(NamedTuple):
    """How the picture that a pass reads lies over the game."""

    bottom_up: bool
    # Whether its edges are those of the game's whole pixels, which reach past a last, partial one.
    is_at_game_size: bool
    # Moves a read from the border between two texels of an enlarged picture into one of them.
    nudge: Point = (0.0, 0.0)


def source_grid(layout: Layout, bottom_up: bool) -> Grid:
    nudge = 0.5 if layout.pixel_size % 2 == 0 else 0.0
    return Grid(bottom_up, False, (nudge / layout.source[0], nudge / layout.source[1]))


def geometry(
    size: Size, at_output_size: bool, source: Grid, original: Grid, layout: Layout, part: Part | None
) -> dict[str, Any]:
    """`source` is the pass's input, and `original` is the chain's."""
    game = layout.extent if at_output_size else layout.game
    across, down, *start = _map(original, game, layout)
    corner, whole_game, whole = (0, 0), game, size
    if part:  # effects see their place in the whole picture
        corner, whole_game, whole = _in_whole(part, layout.pixel_size, size[0] / game[0], at_output_size)
    return {
        "fx_source_map": _map(source, game, layout),
        "fx_original_map": (across / size[0], down / size[1], *start),
        "fx_buffer_map": (game[0] / layout.game[0], game[1] / layout.game[1]),
        "fx_area": (*corner, *size),
        "fx_per_pixel": (1 / whole[0], 1 / whole[1], game[0] / size[0], game[1] / size[1]),
        "fx_game_size": whole_game,
        "fx_output_size": whole,
    }


def _map(grid: Grid, game: Point, layout: Layout) -> tuple[float, float, float, float]:
    """The scale and the offset from a pass's own 0 to 1 to those of a picture that it reads."""
    read = layout.game if grid.is_at_game_size else layout.extent
    across, down, (right, below) = game[0] / read[0], game[1] / read[1], grid.nudge
    return (across, -down, right, 1 - below) if grid.bottom_up else (across, down, right, below)


def _in_whole(part: Part, pixel_size: int, zoom: float, at_output_size: bool) -> tuple[Size, Point, Size]:
    """The part's corner in the pass's pixels, and the whole size in the game's and in the pass's."""
    x, y = (round(side / pixel_size * zoom) for side in part.corner)
    width, height = (side / pixel_size if at_output_size else -(-side // pixel_size) for side in part.whole)
    return (x, y), (width, height), (round(width * zoom), round(height * zoom))
