"""What a frozen game needs beyond the imports that PyInstaller can see."""

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

datas = collect_data_files("palettefx.shaders") + collect_data_files("palettefx.palettes")
hiddenimports = [
    "palettefx.shaders",
    "palettefx.palettes",
    "palettefx.offscreen",
    "palettefx.window.launcher",
    "pygame._sdl2.video",
    *collect_submodules("glcontext"),
]
