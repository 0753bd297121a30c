"""Picture and animation files."""

PICTURE_SUFFIXES = frozenset({".png", ".apng", ".gif", ".webp", ".jpg", ".jpeg", ".jpe", ".jfif", ".mpo"})
PICTURE_SUFFIXES |= {".bmp", ".dib", ".tga", ".pcx", ".tif", ".tiff"}
