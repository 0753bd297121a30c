"""A torch-lit cave. Find the gems, then the ladder. The arrows walk, Space stomps, and Escape has options.

The game draws plain, fully lit sprites. This file, cave.yaml and menu.py hold all that palettefx adds.
"""

import math
from pathlib import Path

import pygame
from art import caption, meter, silhouette
from game import BLAST_REACH, HEARTS, Game
from menu import Menu
from pygame import Vector2

import palettefx

SIZE = Vector2(320, 180)
FLASHING = (1, 1, 1)  # region 1 of the mask. Region 2 is the scenery's hot air.
# Each light's radius and colour. White shows the art as it was drawn.
LIGHTS = {
    "hero": (78, "ffffff"), "sconce": (44, "ffd080"), "brazier": (52, "ffd080"), "lava": (35, "ffd080"),
    "gem": (22, "ffffff"), "water": (24, "305880"), "crystal": (46, "60a0ff"), "ruby": (48, "ff60d8"),
}  # fmt: skip


def aim_camera(display: palettefx.Display, game: Game) -> Vector2:
    """The camera takes fractions of a pixel. The game draws from the whole pixel that this returns."""
    shake = 4 * game.flash(game.hero) + 2 * (1 - game.blast) ** 2
    x, y = game.focus - SIZE / 2 + shake * Vector2(math.sin(game.time * 71), math.sin(game.time * 53))
    right, bottom = game.scenery.rect.size - SIZE
    display.camera = min(max(x, 0), right - 1), min(max(y, 0), bottom - 1)
    return Vector2(display.origin)


def set_lights(display: palettefx.Display, game: Game, corner: Vector2) -> None:
    """`light` takes up to 64, so give it those that can reach the view, and the nearest first."""
    points = []
    for thing in sorted(game.all(*LIGHTS), key=lambda thing: thing.at.distance_to(game.hero.at)):
        (radius, color), (x, y) = LIGHTS[thing.kind], thing.flame - corner
        flicker = math.sin(game.time * 9 + thing.phase) + math.sin(game.time * 14)
        flare = 50 * (1 - game.blast) if thing is game.hero else 0
        if -radius < x < SIZE.x + radius and -radius < y < SIZE.y + radius:
            points.append([x // 1, y // 1, radius + flicker + flare, color])
    display.chain["light"]["points"] = points[:64]


def mark_regions(display: palettefx.Display, game: Game, corner: Vector2) -> None:
    """Effects find their pixels in the mask: the air over lava, and whoever has just been hit."""
    display.mask.blit(game.scenery.hot_air, -corner)
    for thing in filter(game.flash, game.things):
        image, place = game.figure(thing, corner)
        display.mask.blit(silhouette(image, FLASHING), place)
    display.chain["flash"]["amount"] = max(map(game.flash, game.things))


def set_shockwave(display: palettefx.Display, game: Game, corner: Vector2) -> None:
    wave = display.chain["shockwave"]
    wave["center"] = tuple(game.blast_from - corner)
    wave["radius"] = BLAST_REACH * game.blast
    wave["strength"] = 6 * (1 - game.blast**2)


def draw_hud(display: palettefx.Display, game: Game) -> None:
    """In game pixels, but neither darkened nor shaken."""
    display.hud.fill((0, 0, 0, 0))
    display.hud.blit(meter("heart", game.hero.health, HEARTS), (3, 3))
    gems = meter("socket", game.gems - len(game.all("gem")), game.gems)
    display.hud.blit(gems, gems.get_rect(topright=(317, 3)))


def draw_text(display: palettefx.Display, game: Game, menu: Menu) -> None:
    """In the window's own pixels, so it is crisp at any size."""
    display.overlay.fill((0, 0, 0, 0))
    if menu.is_open:
        menu.draw()
    elif game.hint:
        caption(display.overlay, display.picture_rect, game.hint)


def draw(display: palettefx.Display, game: Game) -> None:
    corner = aim_camera(display, game)
    game.draw(display.surface, corner)
    set_lights(display, game, corner)
    mark_regions(display, game, corner)
    set_shockwave(display, game, corner)
    draw_hud(display, game)


def play(display: palettefx.Display) -> None:
    game, menu, clock = Game(), Menu(display), pygame.time.Clock()
    draw(display, game)  # before `preload`, which prepares for the layers that are in use
    display.preload(display.look)  # only the remembered one: the others can take their time in the menu
    while True:
        for event in display.events():
            if event.type == pygame.QUIT:
                return
            if not menu.take(event) and event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE:
                game.stomp()

        seconds, keys = min(clock.tick(60) / 1000, 0.05), pygame.key.get_pressed()
        heading = keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_DOWN] - keys[pygame.K_UP]
        if not menu.is_open:
            game.update(seconds, Vector2(heading))
        if game.is_won:
            game = Game(game.level + 1)
            display.transition("iris", 0.9, center=game.hero.at - aim_camera(display, game))
        elif game.is_lost:
            game = Game(game.level)
            display.transition("dissolve", 0.9)

        draw(display, game)
        draw_text(display, game, menu)
        display.flip()


def open_display(**options) -> palettefx.Display:
    chain = Path(__file__).with_name("cave.yaml")
    display = palettefx.Display((320, 180), chain, title="Ember Cave", smooth_camera=True, **options)
    display.hud_takes_look = True
    return display


if __name__ == "__main__":
    pygame.font.init()
    with open_display(watch=True) as display:
        play(display)
