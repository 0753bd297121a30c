# The NES's colours, with a sparing checker.
palette: nes
effects:
  - adjust: {saturation: 1.25}
  - snap: {dither: checker}
