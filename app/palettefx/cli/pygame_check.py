"""Making sure of pygame before a window opens. Apart from `doctor`, whose imports are slow."""

from importlib import import_module

from palettefx.errors import Error

REPAIR = "pip uninstall -y pygame pygame-ce, then pip install pygame-ce (under uv: uv sync --reinstall)"


def require_pygame() -> None:
    """Removing one of two pygames takes the other's files with it."""
    try:
        is_usable = hasattr(import_module("pygame"), "init")
    except (ImportError, AttributeError):
        is_usable = False
    if not is_usable:
        raise Error(f"pygame is missing, or was left broken by an uninstall. Fix: {REPAIR}")
