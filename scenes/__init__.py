"""Scenes for the viewer."""
