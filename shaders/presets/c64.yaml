# The Commodore 64's muted sixteen, on a monitor.
palette: c64
effects:
  - adjust: {contrast: 1.15, saturation: 1.6, gamma: 0.8}
  - snap: {dither: bayer4}
  - scanlines: {strength: 0.2}
