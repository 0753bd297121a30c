# The Game Boy's four greens.
palette: gameboy
effects:
  - ramp: {dither: bayer4, strength: 0.6, keep_flat: true, black: 0.1, white: 0.95}
