"""`palettefx list`."""

import argparse
import json
from typing import Any

from palettefx.chain.chain import Chain
from palettefx.chain.describe import allowed, default_text
from palettefx.chain.effect_files import builtin_effect, effect_names
from palettefx.chain.presets import preset_names, preset_summary
from palettefx.cli.palette import swatch, wants_color
from palettefx.palette.library import palette_names
from palettefx.palette.palette import Palette

# What --json gives for an item, and the text beside its name otherwise.
Row = tuple[dict[str, Any], str]


def _palettes() -> list[Row]:
    rows = []
    for name in palette_names():
        palette = Palette.load(name)
        credit = f"{len(palette):>3} colours  {palette.name}" + f", by {palette.author}" * bool(
            palette.author
        )
        strip = "\n  " + "".join(map(swatch, palette.colors[:32])) if wants_color() else ""
        data = {"name": name, "title": palette.name, "author": palette.author, "colors": palette.hex}
        rows.append((data, credit + strip))
    return rows


def _effects() -> list[Row]:
    rows = []
    for effect in map(builtin_effect, effect_names()):
        parameters = list(effect.parameters.values())
        described = [
            {
                "name": item.name,
                "type": item.kind.value,
                "default": item.to_data(item.default),
                "doc": item.doc,
            }
            | ({} if item.low is None else {"min": item.low, "max": item.high})
            | ({"choices": item.choices} if item.choices else {})
            for item in parameters
        ]
        lines = [
            f"\n    {item.name}: {allowed(item)} (default {default_text(item)}). {item.doc}"
            for item in parameters
        ]
        data = {
            "name": effect.name,
            "summary": effect.summary,
            "size": effect.resolution.value,
            "parameters": described,
        }
        rows.append((data, effect.summary + "".join(lines)))
    return rows


def _presets() -> list[Row]:
    summaries = {name: preset_summary(name) for name in preset_names()}
    return [
        ({"name": name, "summary": text, **Chain.load(name).to_data()}, text)
        for name, text in summaries.items()
    ]


def _scenes() -> list[Row]:
    from palettefx.viewer.scenes import load_scene, scene_names

    scenes = map(load_scene, scene_names())
    return [
        ({"name": scene.name, "summary": scene.summary, "size": scene.size}, scene.summary)
        for scene in scenes
    ]


def list_command(arguments: list[str]) -> int:
    kinds = {"palettes": _palettes, "effects": _effects, "presets": _presets, "scenes": _scenes}
    parser = argparse.ArgumentParser("palettefx list", description="Show what is built in.")
    parser.add_argument("kind", choices=kinds)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args(arguments)
    rows = kinds[options.kind]()
    if options.json:
        print(json.dumps([data for data, _ in rows], indent=2))
    else:
        width = max(len(data["name"]) for data, _ in rows)
        print("\n".join(f"{data['name']:<{width}}  {text}" for data, text in rows))
    return 0
