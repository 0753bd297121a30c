"""Dear ImGui on pygame and moderngl: events in, triangles out."""

import ctypes
from contextlib import suppress
from importlib.resources import files

import moderngl
import pygame
from slimgui import imgui

from palettefx.color import Size
from palettefx.render.compose import library
from palettefx.render.gl.program import source_text

_BUTTONS = {pygame.BUTTON_LEFT: 0, pygame.BUTTON_RIGHT: 1, pygame.BUTTON_MIDDLE: 2}
_KEYS = {
    **{
        getattr(pygame, f"K_{name}"): imgui.Key[f"KEY_{name}_ARROW"]
        for name in ("LEFT", "RIGHT", "UP", "DOWN")
    },
    **{
        getattr(pygame, f"K_{name}"): imgui.Key[f"KEY_{name}"]
        for name in ("HOME", "END", "DELETE", "BACKSPACE", "ESCAPE")
    },
    **{ord(letter): imgui.Key[f"KEY_{letter.upper()}"] for letter in "acvxz"},
    pygame.K_RETURN: imgui.Key.KEY_ENTER,
    pygame.K_KP_ENTER: imgui.Key.KEY_ENTER,
}
_MODIFIERS = {
    pygame.KMOD_CTRL: imgui.Key.KEY_RESERVED_FOR_MOD_CTRL,
    pygame.KMOD_SHIFT: imgui.Key.KEY_RESERVED_FOR_MOD_SHIFT,
    pygame.KMOD_GUI: imgui.Key.KEY_RESERVED_FOR_MOD_SUPER,
}
_COMMAND = pygame.KMOD_CTRL | pygame.KMOD_GUI
_CLIPBOARD_KEYS = (pygame.K_c, pygame.K_x, pygame.K_v)
_THEME = {
    (0.10, 0.10, 0.135): "WINDOW_BG",
    (0.05, 0.05, 0.07): "POPUP_BG",
    (0.17, 0.175, 0.24): "FRAME_BG CHECKBOX_SELECTED_BG TAB SEPARATOR BORDER",
    (0.23, 0.245, 0.36): "BUTTON HEADER FRAME_BG_HOVERED TAB_SELECTED TITLE_BG TITLE_BG_ACTIVE",
    (0.31, 0.33, 0.49): "BUTTON_HOVERED HEADER_HOVERED FRAME_BG_ACTIVE TAB_HOVERED",
    (0.38, 0.41, 0.60): "BUTTON_ACTIVE HEADER_ACTIVE",
    (0.66, 0.50, 0.22): "SLIDER_GRAB SLIDER_GRAB_ACTIVE",
    (1.00, 0.78, 0.38): "CHECK_MARK DRAG_DROP_TARGET TAB_SELECTED_OVERLINE",
    (0.57, 0.57, 0.65): "TEXT_DISABLED",
}


class Gui:
    def __init__(self, ctx: moderngl.Context) -> None:
        self._ctx, self._has_popup, self._clipboard = ctx, False, ""
        self._context = imgui.create_context()
        self._io = imgui.get_io()
        self._io.ini_filename = None
        self._io.backend_flags |= imgui.BackendFlags.RENDERER_HAS_TEXTURES
        self._io.fonts.add_font_from_memory_ttf(
            (files("pygame") / pygame.font.get_default_font()).read_bytes(), 14
        )
        style = imgui.get_style()
        style.frame_rounding = style.grab_rounding = style.popup_rounding = 4
        style.window_border_size = 0
        self.set_spacing(is_close=False)
        for color, names in _THEME.items():
            for name in names.split():
                style.colors[imgui.Col[name]] = (*color, 1.0)
        style.colors[imgui.Col.MODAL_WINDOW_DIM_BG] = (0.25, 0.25, 0.3, 0.6)
        self._program = ctx.program(source_text(library("gui_vertex")), source_text(library("gui_fragment")))
        self._vertices, self._indices = (ctx.buffer(reserve=1024, dynamic=True) for _ in range(2))
        layout = [(self._vertices, "2f 2f 4f1", "position", "texel", "color")]
        self._array = ctx.vertex_array(self._program, layout, self._indices, imgui.INDEX_SIZE)
        self._textures: dict[int, moderngl.Texture] = {}

    def set_spacing(self, is_close: bool) -> None:
        style = imgui.get_style()
        style.frame_padding, style.item_spacing = ((7, 2), (6, 3)) if is_close else ((7, 4), (6, 6))

    @property
    def wants_mouse(self) -> bool:
        return bool(self._io.want_capture_mouse)

    def wants(self, key: int) -> bool:
        """A modal wants every key. Other popups want only Esc."""
        is_popups = key == pygame.K_ESCAPE or self._io.want_capture_keyboard
        return bool(self._io.want_text_input or (self._has_popup and is_popups))

    def feed(self, event: pygame.event.Event) -> None:
        io = self._io
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            io.add_mouse_pos_event(*event.pos)
            if getattr(event, "button", None) in _BUTTONS:
                io.add_mouse_button_event(_BUTTONS[event.button], event.type == pygame.MOUSEBUTTONDOWN)
        elif event.type == pygame.MOUSEWHEEL:
            io.add_mouse_wheel_event(event.x, event.y)
        elif event.type == pygame.TEXTINPUT:
            io.add_input_characters_utf8(event.text)
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP):
            for mask, key in _MODIFIERS.items():
                io.add_key_event(key, bool(event.mod & mask))
            if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE and self._has_popup:
                # ImGui closes a popup on a click outside it, and on Esc only with keyboard navigation.
                io.add_mouse_pos_event(0, 0)
                io.add_mouse_button_event(0, True)
                io.add_mouse_button_event(0, False)
            if event.type == pygame.KEYDOWN and event.key in _CLIPBOARD_KEYS and event.mod & _COMMAND:
                self._follow_clipboard()
            if event.key in _KEYS:
                io.add_key_event(_KEYS[event.key], event.type == pygame.KEYDOWN)

    def _follow_clipboard(self) -> None:
        """Except on Windows, ImGui has a clipboard of its own. Whichever was filled last is pasted."""
        if (text := _desktops_clipboard()) not in ("", self._clipboard):
            self._clipboard = text
            imgui.set_clipboard_text(text)

    def begin(self, size: Size, seconds: float) -> None:
        self._io.display_size, self._io.delta_time = size, max(seconds, 1e-4)
        imgui.new_frame()  # type: ignore[no-untyped-call]

    def draw(self, screen: moderngl.Framebuffer) -> None:
        self._has_popup = imgui.is_popup_open("", imgui.PopupFlags.ANY_POPUP)
        imgui.render()
        data, height = imgui.get_draw_data(), screen.viewport[3]
        for texture in data.textures or ():
            self._serve(texture)
        screen.use()
        self._program["window_size"] = screen.viewport[2:]
        self._ctx.enable(moderngl.BLEND)
        for shapes in data.commands_lists:
            _refill(self._vertices, shapes.vtx_buffer_data, shapes.vtx_buffer_size * imgui.VERTEX_SIZE)
            _refill(self._indices, shapes.idx_buffer_data, shapes.idx_buffer_size * imgui.INDEX_SIZE)
            for command in shapes.commands:
                left, top, right, bottom = map(int, command.clip_rect)
                screen.scissor = left, height - bottom, max(right - left, 0), max(bottom - top, 0)
                self._textures[command.tex_ref.get_tex_id()].use(0)
                self._array.render(moderngl.TRIANGLES, vertices=command.elem_count, first=command.idx_offset)
        self._ctx.disable(moderngl.BLEND)
        screen.scissor = screen.viewport

    def _serve(self, wanted: imgui.TextureData) -> None:
        if wanted.status == imgui.TextureStatus.WANT_CREATE:
            texture = self._ctx.texture((wanted.width, wanted.height), 4)
            self._textures[texture.glo] = texture
            wanted.set_tex_id(texture.glo)
        if wanted.status in (imgui.TextureStatus.WANT_CREATE, imgui.TextureStatus.WANT_UPDATES):
            self._textures[wanted.get_tex_id()].write(wanted.get_pixels())
            wanted.set_status(imgui.TextureStatus.OK)
        elif wanted.status == imgui.TextureStatus.WANT_DESTROY and wanted.unused_frames > 0:
            self._textures.pop(wanted.get_tex_id()).release()
            wanted.set_tex_id(0)
            wanted.set_status(imgui.TextureStatus.DESTROYED)

    def close(self) -> None:
        imgui.destroy_context(self._context)


def _desktops_clipboard() -> str:
    with suppress(pygame.error, UnicodeError):
        if hasattr(pygame.scrap, "get_text"):
            return pygame.scrap.get_text()
        pygame.scrap.init()
        return (pygame.scrap.get("text/plain;charset=utf-8") or b"").decode().rstrip("\0")
    return ""


def _refill(buffer: moderngl.Buffer, address: int, size: int) -> None:
    buffer.orphan(max(size, 1))
    buffer.write(ctypes.string_at(address, size))
