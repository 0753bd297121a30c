"""The built-in palettes."""
