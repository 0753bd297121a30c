# Black and white, shaded by an ordered dither.
palette: one-bit
effects:
  - ramp: {dither: bayer8, black: 0.15, white: 0.9}
