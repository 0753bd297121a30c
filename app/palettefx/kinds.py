"""The kinds of value and of picture that effect files, providers and the renderer all speak of."""

from enum import Enum


class Kind(Enum):
    # A chain can set these.
    FLOAT = "float"
    INT = "int"
    BOOL = "bool"
    CHOICE = "choice"
    VECTOR = "vector"
    COLOR = "color"
    BITS = "bits"
    PALETTE = "palette"
    PAIRS = "pairs"
    RANGES = "ranges"
    REGIONS = "regions"
    IMAGE = "image"
    ARRAY = "array"
    # A uniform that a provider fills.
    PREPARED = "prepared"
    # Only providers take or give these.
    PICTURE = "picture"
    LIST = "list"
    LOOKUP = "lookup"


class Layer(Enum):
    """A picture that the caller hands in with each frame."""

    SOURCE = "source"
    HUD = "hud"
    MASK = "mask"


class Format(Enum):
    """Of a texture: its channels, and moderngl's name for their type."""

    RGBA8 = 4, "f1"
    RGBA16F = 4, "f2"
    R8UI = 1, "u1"
    R16UI = 1, "u2"
    RGBA32UI = 4, "u4"

    def __init__(self, components: int, dtype: str) -> None:
        self.components, self.dtype = components, dtype
        self.texel_bytes = components * int(dtype[1])


class Filter(Enum):
    NEAREST = "nearest"
    LINEAR = "linear"


class Wrap(Enum):
    CLAMP = "clamp"
    REPEAT = "repeat"
