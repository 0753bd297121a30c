"""Effects, shared GLSL and presets."""
