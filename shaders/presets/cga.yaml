# CGA's black, cyan, magenta and white.
palette: cga-1-high
effects:
  - adjust: {contrast: 1.25, saturation: 1.4, gamma: 1.25}
  - snap: {dither: bayer4}
