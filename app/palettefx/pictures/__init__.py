"""Picture and animation files."""
