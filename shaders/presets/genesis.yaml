# Genesis and Mega Drive: 61 colours at once, from 8 levels a channel.
effects:
  - bits: {bits: 3, dither: bayer2, keep_flat: true}
  - reduce: {colors: 61, bits: 3}
