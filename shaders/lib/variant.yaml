# The step that draws a chain's variant, once render/variant.py has given it pairs.
# Its palettes are fixed, so that a change to the chain's leaves it alone.
effects:
  - swap: {name: variant, from: ["000000"], to: ["000000"], metric: rgb, tolerance: 0}
