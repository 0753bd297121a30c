# PICO-8's sixteen colours, with dithered gradients.
palette: pico-8
effects:
  - adjust: {saturation: 1.25, hue: 8}
  - snap: {dither: bayer4, strength: 0.8, keep_flat: true}
