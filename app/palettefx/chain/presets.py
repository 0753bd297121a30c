"""The chains that ship with the product."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from palettefx import values
from palettefx.files import data_folder


def preset_folder() -> Path:
    return data_folder("shaders") / "presets"


@cache
def preset_names() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in preset_folder().glob("*.yaml")))


def find_preset(name: str) -> Path | None:
    spelled = values.canonical(name).replace("_", "-")
    return preset_folder() / f"{spelled}.yaml" if spelled in preset_names() else None


@cache
def preset_summary(name: str) -> str:
    return (preset_folder() / f"{name}.yaml").read_text("utf-8").splitlines()[0].lstrip("# ")


@cache
def library_chain(name: str) -> Mapping[str, Any]:
    """One that the product itself starts from, and that is no preset."""
    data: Mapping[str, Any] = yaml.safe_load((data_folder("shaders") / "lib" / f"{name}.yaml").read_bytes())
    return data


def palette_effect() -> str:
    """The effect that shows a palette and does nothing else."""
    return str(library_chain("palette-only")["effects"][0])
