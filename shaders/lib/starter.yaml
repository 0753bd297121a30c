# yaml-language-server: $schema=palettefx.schema.json
# Open this with `palettefx --chain FILE` and edit it: each save shows at once.

# A built-in name (`palettefx list palettes`), a palette file beside this one,
# or colours, such as ["#1d2b53", "#ff004d", "#ffec27"].
palette: endesga-32

scale: integer   # integer, fit or stretch
pixel_size: 1    # N for a picture that is already enlarged N times

# Effects run from top to bottom. `palettefx list effects` shows them all.
effects:
  - adjust: {contrast: 1.05, saturation: 1.1}
  - snap: {dither: bayer4, keep_flat: true, key: d}   # the D key toggles it
  - scanlines: {strength: 0.3, enabled: false}
  # - ./wobble.glsl: {speed: 2}      # an effect of your own
