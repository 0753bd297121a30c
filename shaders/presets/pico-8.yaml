# PICO-8's sixteen colours, dithered.
palette: pico-8
effects:
  - adjust: {contrast: 1.1, saturation: 1.15}
  - snap: {dither: bayer4, strength: 0.8}
