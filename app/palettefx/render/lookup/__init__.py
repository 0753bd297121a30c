"""Exact answers about colours, for `nearest_index` and `choose`. docs/architecture.md has the method."""
