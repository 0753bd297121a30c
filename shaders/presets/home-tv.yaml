# A soft, bulging living-room television.
scale: fit
effects:
  - aberration: {amount: 0.45, direction: horizontal}
  - vignette: {strength: 0.4}
  - crt: {curvature: 0.08, scanlines: 0.5, mask: slot, mask_strength: 0.3, glow: 0.5, softness: 0.9}
