# The viewer's opening look: a rich palette with a light dither on gradients.
palette: resurrect-64
effects:
  - adjust: {contrast: 1.05, saturation: 1.1}
  - vignette: {strength: 0.2, enabled: false}
  - snap: {dither: bayer4, strength: 0.7, keep_flat: true}
  - scanlines: {strength: 0.2, enabled: false}
