# A sharp, bright arcade monitor with an aperture grille.
scale: fit
effects:
  - adjust: {contrast: 1.05, saturation: 1.1}
  - bloom: {strength: 0.3}
  - crt: {curvature: 0.03, scanlines: 0.85, mask: aperture, softness: 0.25}
