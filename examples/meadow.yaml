# The look of meadow.py. Edit it while the game runs.
palette: ["#1b1f3b", "#24523b", "#3f8a4a", "#7cc25a", "#d8ee8a", "#7a4b32", "#d9434e", "#ffd35a", "#ffffff"]
effects:
  - fade: {name: flash, color: "#d9434e", amount: 0, dither: bayer4}
  - blend:
      name: night
      to: ["#0a0b1e", "#131c3a", "#1f3457", "#35577a", "#6f9bb8", "#2b2140", "#b0407a", "#ffd35a", "#c9dcf5"]
      duration: 12
      repeat: bounce
