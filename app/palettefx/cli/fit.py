"""`palettefx fit`."""

import argparse
from pathlib import Path

from palettefx.batch.inputs import find_all, frames_of
from palettefx.chain.chain import Chain
from palettefx.chain.origin import all_files, file_of
from palettefx.chain.save import save_chain
from palettefx.cli.options import add_color_key_option, add_force_option
from palettefx.errors import Error, brief
from palettefx.files import absolute
from palettefx.fitting import fit
from palettefx.outputs import Outputs, identity
from palettefx.recolor import release

_HEADING = b"""\
# Each colour of the art, and what it becomes. A new fit rewrites `pairs`.
# To keep a choice of your own, put it under `pins:` beside them, and give this file to `fit --chain`.
"""


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "palettefx fit",
        description="Choose where the art's colours go in a palette, so that it still looks drawn.",
    )
    parser.add_argument("inputs", nargs="+", metavar="INPUT", help="files, folders or globs")
    parser.add_argument("--palette", metavar="P", help="a name, a file or colours")
    parser.add_argument("-o", "--output", metavar="FILE", help="the chain file to write, such as look.yaml")
    parser.add_argument("--chain", metavar="C", help="an earlier chain, whose pins and other effects stay")
    parser.add_argument(
        "--pin", action="append", default=[], metavar="FROM=TO", help="a pair to keep, as 5fcde4=2ce8f5"
    )
    add_color_key_option(parser)
    add_force_option(parser)
    options = parser.parse_intermixed_args(arguments)
    if options.palette is None and options.chain is None:
        parser.error("give --palette, or an earlier --chain")
    if options.output is not None and Path(options.output).suffix.lower() not in (".yaml", ".yml"):
        parser.error("-o names a chain file, such as look.yaml; for pictures, use convert --fit")
    return options


def _pin(text: str) -> tuple[str, str]:
    source, is_pair, target = text.replace(":", "=").partition("=")
    if not is_pair:
        raise Error(f"write a pin as 5fcde4=2ce8f5, not {brief(text)}")
    return source, target


def fit_command(arguments: list[str]) -> int:
    options = _parse(arguments)
    earlier = None if options.chain is None else Chain.load(options.chain)
    if earlier is not None:
        release(earlier)
    pins, files = dict(map(_pin, options.pin)), find_all(options.inputs)
    result = fit(frames_of(files), options.palette, chain=earlier, pins=pins, color_key=options.color_key)
    print(result)
    if options.output is None:
        print("Nothing was written; add -o look.yaml to keep it.")
        return 0
    chain, path = result.chain, absolute(options.output)
    if (own := file_of(chain)) and identity(own) == identity(path):
        path = chain.save(own)  # an edit that keeps all else, so it needs no --force
    else:
        outputs, heading = Outputs(options.force, [*all_files(chain), *files]), _HEADING * (earlier is None)
        save_chain(chain, path, write=lambda file, text: outputs.write(file, heading + text))
    print(f"Wrote {Path(options.output).with_name(path.name)}")
    return 0
