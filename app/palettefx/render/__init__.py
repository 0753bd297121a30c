"""Everything that draws. Knows nothing of windows or files."""
