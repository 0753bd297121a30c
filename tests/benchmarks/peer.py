"""The pygame-shaders package, running the two loop shaders that such games use."""

import tempfile
from pathlib import Path

import moderngl
import numpy as np
import pygame
import pygame_shaders

from tests import oracle

_START = """#version 330 core
in vec2 fragmentTexCoord;
uniform sampler2D imageTexture;
out vec4 result;
vec3 oklab(vec3 c) {
    c = mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThanEqual(c, vec3(0.04045)));
    c = pow(c * mat3(0.41222147, 0.53633254, 0.05144599, 0.2119035, 0.68069955, 0.10739696,
                     0.08830246, 0.28171884, 0.6299787), vec3(1.0 / 3.0));
    return c * mat3(0.21045426, 0.79361779, -0.00407205, 1.9779985, -2.42859221, 0.45059371,
                    0.02590404, 0.78277177, -0.80867577);
}
"""
_COPY = "void main() { result = vec4(texture(imageTexture, fragmentTexCoord).rgb, 1.0); }"
_LOOP = """uniform vec3 colors[COUNT], labs[COUNT];
void main() {
    vec3 here = oklab(texture(imageTexture, fragmentTexCoord).rgb), best = vec3(0.0);
    float least = 1e9;
    for (int i = 0; i < COUNT; i++) {
        vec3 gap = here - ENTRY;
        if (dot(gap, gap) < least) { least = dot(gap, gap); best = colors[i]; }
    }
    result = vec4(best, 1.0);
}"""
# The naive loop converts each entry again for every pixel; the tuned one is given them converted.
_ENTRIES = {"naive": "oklab(colors[i])", "tuned": "labs[i]"}


def peer_frame(display, kind, colors=None):
    """A function that shows `display.surface` through pygame-shaders, in the same window, to completion."""
    body = (
        _COPY if kind == "copy" else _LOOP.replace("COUNT", str(len(colors))).replace("ENTRY", _ENTRIES[kind])
    )
    ctx, create = display.window.ctx, moderngl.create_context
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "peer.glsl")).write_text(_START + body)
        moderngl.create_context = lambda: ctx  # its own call attaches through GLX, which offscreen lacks
        try:
            shader = pygame_shaders.Shader(pygame_shaders.DEFAULT_VERTEX_SHADER, str(path), display.surface)
        finally:
            moderngl.create_context = create
    ctx.disable(moderngl.BLEND)
    ctx.gc_mode = "auto"  # it makes a vertex array on every frame, and never releases one
    if colors is not None:
        shader.shader["colors"].write((colors / 255).astype(np.float32))
    if kind == "tuned":
        shader.shader["labs"].write(oracle.oklab(colors).astype(np.float32))

    def frame():
        display.window.screen().use()
        ctx.enable(moderngl.BLEND)  # as it leaves the context
        shader.render_direct(display.surface.get_rect(), autoscale=True)
        pygame.display.flip()
        ctx.finish()
        ctx.disable(moderngl.BLEND)

    return frame
