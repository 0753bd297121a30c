# Super Nintendo: 256 colours at once, from 32 levels a channel.
effects:
  - reduce: {colors: 256, bits: 5}
