# A Game Boy behind its slow screen, with the grid and the ghosts.
extends: gameboy
effects:
  - lcd: {grid: 0.22, grid_color: "#c4dca4", ghosting: 0.5}
