# The Commodore 64's sixteen colours, with dithered gradients.
palette: colodore
effects:
  - adjust: {contrast: 1.1, saturation: 1.3, hue: 8}
  - snap: {dither: bayer4, keep_flat: true}
  - scanlines: {strength: 0.2, enabled: false}
