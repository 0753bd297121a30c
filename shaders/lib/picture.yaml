# What the viewer starts from for a user's own picture. Pixel art is then fitted, in place of the dither.
palette: resurrect-64
effects:
  - snap: {dither: bayer4, keep_flat: true}
