"""The lookup behind `nearest_index`."""

from palettefx.color import METRICS
from palettefx.kinds import Kind
from palettefx.palette.palette import Palette
from palettefx.providers.provider import Input, Prepared, Question, provider


@provider(
    {
        "palette": Input(Kind.PALETTE),
        "metric": Input(Kind.CHOICE, "oklab", METRICS),
        "keep_shading": Input(Kind.BOOL, False),
        "nearest_bits": Input(Kind.INT, 8),
    },
    {"nearest": Kind.LOOKUP},
)
def nearest(palette: Palette, metric: str, keep_shading: bool, bits: int) -> Prepared:
    metric = "unshaded" if keep_shading else metric
    return {"nearest": Question(palette.require_color(), metric, bits=min(max(bits, 2), 8))}
