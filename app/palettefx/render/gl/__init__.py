"""Thin wrappers of OpenGL objects and state. Nothing here knows of chains."""
