"""Collect the coins and avoid the beetles, with the arrow keys.

It shows a HUD, a damage flash, a day-to-night palette and a dither that is locked to the camera.
"""

import math
import random
from pathlib import Path

import numpy as np
import pygame

import palettefx

SIZE, WORLD = (320, 180), (960, 540)


def paint_meadow() -> pygame.Surface:
    x, y = np.indices(WORLD)
    hills = np.sin(x / 47 + np.sin(y / 31)) * np.cos(y / 53 + np.sin(x / 71)) / 2 + 0.5
    shades = np.array([30, 80, 55]) + hills[..., None] * np.array([140, 140, 60])
    return pygame.surfarray.make_surface(shades.astype(np.uint8))


def anywhere() -> pygame.Vector2:
    return pygame.Vector2(random.uniform(0, WORLD[0]), random.uniform(0, WORLD[1]))


def draw_blob(surface: pygame.Surface, color: str, position: pygame.Vector2, radius: float) -> None:
    pygame.draw.circle(surface, "#1b1f3b", position, radius + 1)
    pygame.draw.circle(surface, color, position, radius)


def play(display: palettefx.Display) -> None:
    meadow, font, clock = paint_meadow(), pygame.font.Font(None, 18), pygame.time.Clock()
    hero, camera = pygame.Vector2(WORLD) / 2, pygame.Rect((0, 0), SIZE)
    coins, beetles = [anywhere() for _ in range(40)], [anywhere() for _ in range(14)]
    score, hurt = 0, 0.0
    flash = display.chain["flash"]
    while not any(event.type == pygame.QUIT for event in display.events()):
        seconds, keys = clock.tick(60) / 1000, pygame.key.get_pressed()
        heading = keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_DOWN] - keys[pygame.K_UP]
        hero += pygame.Vector2(heading) * 90 * seconds
        hero.update(min(max(hero.x, 0), WORLD[0]), min(max(hero.y, 0), WORLD[1]))
        hurt = max(hurt - 1.5 * seconds, 0)
        for beetle in beetles:
            beetle.move_towards_ip(hero, 22 * seconds)
            if beetle.distance_to(hero) < 9:
                score, hurt = max(score - 3, 0), 0.8
                beetle.update(anywhere())
        for coin in coins:
            if coin.distance_to(hero) < 9:
                score += 1
                coin.update(anywhere())

        camera.center = round(hero.x), round(hero.y)
        camera.clamp_ip(meadow.get_rect())
        display.surface.blit(meadow, (0, 0), camera)
        for coin in coins:
            draw_blob(display.surface, "#ffd35a", coin - camera.topleft, 3 + math.sin(display.time * 6) / 2)
        for beetle in beetles:
            draw_blob(display.surface, "#d9434e", beetle - camera.topleft, 4)
        draw_blob(display.surface, "#ffffff", hero - camera.topleft, 5)

        display.hud.fill((0, 0, 0, 0))
        display.hud.blit(font.render(f" Coins: {score} ", False, "white", "black"), (4, 4))
        flash["amount"] = hurt
        flash["offset"] = camera.topleft
        display.flip()


pygame.font.init()
look = Path(__file__).with_name("meadow.yaml")
with palettefx.Display(SIZE, look, title="Meadow", watch=True, hotkeys=True) as display:
    play(display)
