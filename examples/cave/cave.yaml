# The cave's own effects. Edit them while the game runs. main.py sets the values that change.
palette: endesga-32
effects:
  - light: {ambient: 0.15}
  - regions: {name: flash, palettes: {1: ["ff0044", "ffffff"]}, amount: 0, dither: bayer2}
  - haze: {region: 2, strength: 1.2, wavelength: 12}
  - shockwave: {center: [0, 0], width: 26, strength: 0}
