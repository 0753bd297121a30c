# The light of the viewer's Dusk button.
effects:
  - tint: {color: "f0c0b0", temperature: 0.3}
