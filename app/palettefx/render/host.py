"""Keeping a host program's GL state out of our passes, and ours out of its."""

from collections.abc import Iterator
from contextlib import contextmanager

import moderngl

from palettefx.render.context import flag_reader

SCISSOR_TEST = 0x0C11
_FLAGS = {
    "blend": 0x0BE2,
    "cull face": 0x0B44,
    "depth test": 0x0B71,
    "stencil test": 0x0B90,
    "rasterizer discard": 0x8C89,
    "sRGB framebuffer": 0x8DB9,
}


@contextmanager
def borrowed(ctx: moderngl.Context) -> Iterator[None]:
    """Flags are read from the driver, so those set by raw GL calls come back too."""
    is_enabled = flag_reader()
    enabled = [flag for flag in _FLAGS.values() if is_enabled(flag)]
    scissored = is_enabled(SCISSOR_TEST)
    # Inside a moderngl scope the bound framebuffer is not ctx.fbo.
    named, bound = ctx.fbo, ctx.mglo.fbo
    for flag in enabled:
        ctx.disable_direct(flag)
    if is_wireframe := ctx.wireframe:
        ctx.wireframe = False
    try:
        yield
    finally:
        if named is not None and isinstance(named.mglo, type(bound)):
            bound.use()
        ctx.fbo = named
        if is_wireframe:
            ctx.wireframe = True
        for flag in enabled:
            ctx.enable_direct(flag)
        (ctx.enable_direct if scissored else ctx.disable_direct)(SCISSOR_TEST)
