# Game Boy Advance: 512 colours at once, from 32 levels a channel.
effects:
  - reduce: {colors: 512, bits: 5}
