# The light of the viewer's Night button.
effects:
  - tint: {color: "8098f0", fading: 0.3}
