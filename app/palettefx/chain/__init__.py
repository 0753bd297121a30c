"""Effect files and chains as validated plain data. Imports neither GL nor pygame."""
