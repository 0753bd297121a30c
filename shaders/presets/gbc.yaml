# Game Boy Color: 56 colours at once, from 32 levels a channel.
effects:
  - reduce: {colors: 56, bits: 5}
