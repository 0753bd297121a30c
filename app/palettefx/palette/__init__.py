"""Palettes and their files. Imports neither GL nor pygame."""
