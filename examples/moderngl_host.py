"""A program with its own moderngl context: it draws into a small texture, and palettefx shows that."""

import moderngl
import pygame

import palettefx

VERTEX = """#version 330 core
uniform float angle;
out vec3 color;
void main() {
    float turn = angle + float(gl_VertexID) * 2.0944;
    color = vec3(equal(ivec3(gl_VertexID), ivec3(0, 1, 2)));
    gl_Position = vec4(cos(turn) * 0.5, sin(turn) * 0.9, 0.0, 1.0);
}"""
FRAGMENT = """#version 330 core
in vec3 color;
out vec4 result;
void main() { result = vec4(sqrt(color), 1.0); }"""

pygame.display.init()
pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MAJOR_VERSION, 3)
pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MINOR_VERSION, 3)
pygame.display.gl_set_attribute(pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE)
pygame.display.gl_set_attribute(pygame.GL_CONTEXT_FLAGS, pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG)
pygame.display.set_mode((1280, 720), pygame.OPENGL | pygame.DOUBLEBUF)
ctx = moderngl.get_context()

program = ctx.program(VERTEX, FRAGMENT)
triangle = ctx.vertex_array(program, [])
texture = ctx.texture((320, 180), 4)
scene = ctx.framebuffer(texture)
clock = pygame.time.Clock()

with palettefx.Renderer("c64", ctx) as renderer:
    while not pygame.event.get(pygame.QUIT):
        seconds = pygame.time.get_ticks() / 1000
        scene.use()
        scene.clear(0.1, 0.1, 0.25, 1.0)
        program["angle"] = seconds
        triangle.render(vertices=3)
        renderer.render(texture, ctx.screen, time=seconds)
        pygame.display.flip()
        clock.tick(60)
