"""The smallest palettefx game: a glow that follows the mouse, in PICO-8's colours."""

import pygame

import palettefx

with palettefx.Display((320, 180), "pico-8") as display:
    clock = pygame.time.Clock()
    while not any(event.type == pygame.QUIT for event in display.events()):
        display.surface.fill((20, 30, 70))
        for radius in range(60, 0, -1):
            color = pygame.Color(255, 220, 120).lerp((20, 30, 70), radius / 60)
            pygame.draw.circle(display.surface, color, display.mouse_pos, radius)
        display.flip()
        clock.tick(60)
