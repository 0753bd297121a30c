# The NES's colours, with a checker on gradients.
palette: nes
effects:
  - adjust: {saturation: 1.25, hue: 5}
  - snap: {dither: checker, keep_flat: true}
