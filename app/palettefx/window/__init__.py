"""The pygame window, shared by games, the launcher and the viewer."""
