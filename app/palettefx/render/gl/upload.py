"""Turning what a caller hands in (a Texture, a Surface or an array) into a texture."""

from collections.abc import Hashable
from typing import Any, NamedTuple

import moderngl
import numpy as np

from palettefx.color import check_pixels
from palettefx.errors import Error
from palettefx.render.gl.cache import Cache
from palettefx.render.gl.textures import check_size
from palettefx.render.surfaces import surface_bytes


class Source(NamedTuple):
    texture: moderngl.Texture
    opaque: bool
    bottom_up: bool


def upload(ctx: moderngl.Context, textures: Cache[moderngl.Texture], role: Hashable, picture: Any) -> Source:
    """`role` names the texture to fill, which is kept from frame to frame."""
    if isinstance(picture, moderngl.Texture):
        if is_released(picture):
            raise Error("this Texture has been released")
        if picture.samples or picture.dtype[0] in "ui":
            raise Error("a Texture must hold colours from 0 to 1 and not be multisampled")
        return Source(picture, picture.components < 4 or picture.swizzle[3] == "1", bottom_up=True)
    is_array = isinstance(picture, np.ndarray)
    if is_array:
        check_pixels(picture)
    elif not hasattr(picture, "get_view"):
        raise Error(f"a picture is a Texture, a Surface or an array, not {type(picture).__name__}")
    size = (picture.shape[1], picture.shape[0]) if is_array else picture.get_size()
    check_size(ctx, size)
    if is_array:
        content, components = np.ascontiguousarray(picture), picture.shape[2]
        swizzle = "RGBA" if components == 4 else "RGB1"
    else:
        (content, swizzle), components = surface_bytes(picture), 4

    def make() -> moderngl.Texture:
        texture = ctx.texture(size, components)
        texture.swizzle = swizzle
        return texture

    texture = textures.get((role, size, components, swizzle), make)
    texture.write(content)
    return Source(texture, swizzle[3] == "1", bottom_up=False)


def is_released(held: object) -> bool:
    return (
        isinstance(held, moderngl.Texture | moderngl.Framebuffer)
        and type(held.mglo).__name__ == "InvalidObject"
    )


def _is_attached(picture: object, target: moderngl.Framebuffer) -> bool:
    """Whether drawing to `target` would change it."""
    return isinstance(picture, moderngl.Texture) and any(
        isinstance(held, moderngl.Texture) and held.glo == picture.glo
        for held in target.color_attachments or ()
    )


def may_be_attached(picture: object, target: moderngl.Framebuffer) -> bool:
    """moderngl does not know the attachments of a framebuffer that it only detected."""
    is_unknown = (
        isinstance(picture, moderngl.Texture) and target.color_attachments is None and target.glo != 0
    )
    return is_unknown or _is_attached(picture, target)


def refuse_attached(picture: object, target: moderngl.Framebuffer, name: str) -> None:
    if _is_attached(picture, target):
        raise Error(f"the {name} is the texture that is being drawn to; give it a copy")
