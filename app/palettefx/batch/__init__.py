"""Converting picture files through a chain."""
