# The Commodore 64's muted sixteen, on a monitor.
palette: c64
effects:
  - adjust: {contrast: 1.1}
  - snap: {dither: bayer2}
  - scanlines: {strength: 0.2}
