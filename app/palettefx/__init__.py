"""Real-time palette snapping, dithering and screen effects for pixel art."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from palettefx.errors import Error

if TYPE_CHECKING:
    from palettefx.chain.chain import Chain
    from palettefx.fitting import fit
    from palettefx.offscreen import apply
    from palettefx.palette.palette import Palette
    from palettefx.render.renderer import Renderer
    from palettefx.window.display import Display
    from palettefx.window.launcher import install

__all__ = ["Chain", "Display", "Error", "Palette", "Renderer", "apply", "fit", "install"]

# Imported on first use, so that reading a palette or a chain loads neither GL nor pygame.
_HOMES = {
    "Chain": "chain.chain",
    "Display": "window.display",
    "Palette": "palette.palette",
    "Renderer": "render.renderer",
    "apply": "offscreen",
    "fit": "fitting",
    "install": "window.launcher",
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'palettefx' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"palettefx.{_HOMES[name]}"), name)
        return globals()[name]
