# The light of the viewer's Night button.
effects:
  - tint: {color: "7890e0", fading: 0.3}
