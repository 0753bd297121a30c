palette: ./0.1.gpl
scale: fit
pixel_size: 2
effects:
  - aberration: {amount: 1, direction: radial}
  - adjust: {brightness: 0, contrast: 1, saturation: 1, hue: 0, gamma: 1}
  - bits: {bits: [5, 6, 5], rounding: nearest, dither: none, strength: 1, offset: [0, 0]}
  - blend: {duration: 2, start: 0, repeat: once, pair: auto, amount: 0.5}
  - bloom: {strength: 0.6, threshold: 0.7, radius: 8}
  - crt: {curvature: 0.05, scanlines: 0.7, mask: aperture, mask_strength: 0.25, glow: 0.25, softness: 0.4}
  - cycle: {speed: 6, ranges: [[0, 1]]}
  - fade: {amount: 0.5, color: "#000000", dither: none, strength: 1, offset: [0, 0]}
  - lcd: {grid: 0.3, grid_color: "#000000", ghosting: 0.4, enabled: false}
  - outline: {color: "#0f0d1a", around: both, threshold: 0.2, corners: false}
  - pixelate: {size: 4, average: false}
  - ramp: {black: 0, white: 1, dither: none, strength: 1, offset: [0, 0], palette: {name: nes, reverse: true}}
  - reduce: {colors: 16, bits: 8, dither: none, strength: 1, offset: [0, 0]}
  - regions: {palettes: {1: gameboy}}
  - scanlines: {strength: 0.3, width: 0.4}
  - snap: {metric: oklab, dither: none, strength: 1, offset: [0, 0], key: d}
  - swap: {pair: auto, metric: oklab, keep_shading: false}
  - vignette: {strength: 0.35, radius: 0.45, color: "#000000"}
  - swap: {name: team, from: ["#ff00ff", "#000000"], to: {shift: -1}, tolerance: 0.1}
