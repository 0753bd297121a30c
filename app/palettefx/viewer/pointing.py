"""What the picture and the panel tell each other about the pointer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from palettefx.color import Size

Color = tuple[int, ...]


@dataclass(frozen=True)
class Reading:
    """One pixel, at each stage of its way."""

    position: Size
    source: Color
    # As it reaches the colour table, after any earlier effects.
    unmapped: Color
    result: Color
    entry: int | None
    # Its file, on a contact sheet.
    name: str = ""


@dataclass(frozen=True)
class Light:
    """The pixels that have these colours before the table, or else in the result."""

    colors: frozenset[Color]
    is_unmapped: bool


class Pointing:
    def __init__(self) -> None:
        self.reading: Reading | None = None
        # Set for one frame of the panel.
        self.clicked: Reading | None = None
        self.clicked_pane: str | None = None  # the name of its variant
        self.is_click_taken_back = False  # it was the start of a double click, which zooms
        # The panel asks for these on each of its frames.
        self.light: Light | None = None
        self.variants: Sequence[str] = ()
        self.chosen_variant: str | None = None

    def light_results(self, colors: Iterable[Sequence[int]]) -> None:
        self.light = _light(colors, is_unmapped=False)

    def light_unmapped(self, colors: Iterable[Sequence[int]]) -> None:
        self.light = _light(colors, is_unmapped=True)

    def forget_requests(self) -> None:
        self.light, self.variants, self.chosen_variant = None, (), None


def _light(colors: Iterable[Sequence[int]], is_unmapped: bool) -> Light | None:
    distinct = frozenset(tuple(map(int, color[:3])) for color in colors)
    return Light(distinct, is_unmapped) if distinct else None
