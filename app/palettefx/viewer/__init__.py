"""The viewer: a workbench for finding and tuning a look."""
