"""The rules, and the drawing of sprites. Nothing here knows of palettefx."""

import math
import random
from dataclasses import dataclass, field

import numpy as np
import pygame
from art import sprite
from pygame import Vector2
from scenery import MAPS, TILE, Scenery

# What each letter in caves.txt stands for. Rock is #.
KINDS = {
    "@": "hero", "*": "gem", "H": "ladder", "b": "bat", "s": "slime", "t": "sconce", "f": "brazier",
    "c": "crystal", "r": "ruby", "m": "mushroom", "x": "bones", "^": "stalagmite", "%": "lava",
    "~": "water",
}  # fmt: skip
SPEEDS = {"bat": 40, "slime": 22}
FLAMES = {"hero": (8, -10), "sconce": (0, -7), "brazier": (0, -11)}
HEARTS, BLAST_SECONDS, BLAST_REACH = 4, 0.5, 80


@dataclass(eq=False)
class Thing:
    kind: str
    at: Vector2
    health: int = 2
    push: Vector2 = field(default_factory=Vector2)
    facing: int = 1
    hit_at: float = -9.0

    def __post_init__(self) -> None:
        self.phase = int(self.at.x * 7 + self.at.y * 3) // TILE

    @property
    def flame(self) -> Vector2:
        """Where its light comes from."""
        x, y = FLAMES.get(self.kind, (0, -8))
        return self.at + (x * self.facing, y)  # noqa: RUF005


class Game:
    def __init__(self, level: int = 0) -> None:
        self.level, self.scenery = level, Scenery(MAPS[level % len(MAPS)])
        self.things = [
            Thing(KINDS[letter], Vector2(x + 0.5, y + 0.5) * TILE)
            for (x, y), letter in np.ndenumerate(self.scenery.tiles)
            if letter in KINDS and not (letter in "%~" and (x + y) % 2)  # every other tile of a pool glows
        ]
        (self.hero,), (self.ladder,) = self.all("hero"), self.all("ladder")
        self.hero.health, self.gems = HEARTS, len(self.all("gem"))
        self.time, self.blast_at, self.blast_from = 0.0, -9.0, Vector2()
        self.focus, self.is_walking = self.hero.at.copy(), False
        self.sparks: list[tuple[Vector2, Vector2, float, str]] = []

    def all(self, *kinds: str) -> list[Thing]:
        return [thing for thing in self.things if thing.kind in kinds]

    @property
    def blast(self) -> float:
        """How far the last stomp has spread, from 0 to 1."""
        return min((self.time - self.blast_at) / BLAST_SECONDS, 1)

    @property
    def is_won(self) -> bool:
        return not self.all("gem") and self.hero.at.distance_to(self.ladder.at) < 12

    @property
    def is_lost(self) -> bool:
        return self.hero.health <= 0 and self.time - self.hero.hit_at > 0.5

    @property
    def hint(self) -> str:
        if not self.all("gem"):
            return "The hatch is open. Find the ladder!"
        if self.time > 6:
            return ""
        return (
            f"Cave {self.level + 1}"
            if self.level
            else "Arrows walk   ·   Space stomps   ·   Escape for options"
        )

    def flash(self, thing: Thing) -> float:
        """1 as it is hit, easing out to 0."""
        return max(1 - ((self.time - thing.hit_at) / 0.45) ** 2, 0)

    def stomp(self) -> None:
        if self.blast == 1:
            self.blast_at, self.blast_from = self.time, self.hero.at.copy()
            self._scatter(self.hero.at, "#ffffff", 40, 150)

    def update(self, seconds: float, heading: Vector2) -> None:
        self.time += seconds
        self.is_walking = bool(heading) and self.hero.health > 0
        self._move(self.hero, heading.normalize() * 72 if self.is_walking else Vector2(), seconds)
        self.focus = self.hero.at.lerp(self.focus, 0.02**seconds)
        for enemy in self.all(*SPEEDS):
            self._hunt(enemy, seconds)
        for gem in self.all("gem"):
            if gem.at.distance_to(self.hero.at) < 12:
                self._remove(gem, "#fee761")
        self.sparks = [spark for spark in self.sparks if spark[2] > self.time - 0.4]

    def _hunt(self, enemy: Thing, seconds: float) -> None:
        way = self.hero.at - enemy.at or Vector2(1, 0)
        wander = Vector2(0.5, 0).rotate(self.time * 70 + enemy.phase * 40)
        heading = way.normalize() + wander if way.length() < 70 else wander
        self._move(enemy, heading * SPEEDS[enemy.kind], seconds)
        if enemy.health <= 0:
            if self.time - enemy.hit_at > 0.25:
                self._remove(enemy, "#63c74d" if enemy.kind == "slime" else "#b55088")
        elif self.blast < 1 and enemy.at.distance_to(self.blast_from) < self.blast * BLAST_REACH:
            self._hit(enemy, -way, BLAST_SECONDS)
        elif way.length() < 10:
            self._hit(self.hero, way, 1.2)

    def _hit(self, thing: Thing, way: Vector2, safe_seconds: float) -> None:
        if self.time - thing.hit_at > safe_seconds:
            thing.health, thing.hit_at, thing.push = thing.health - 1, self.time, way.normalize() * 200

    def _move(self, thing: Thing, velocity: Vector2, seconds: float) -> None:
        step = (velocity + thing.push) * seconds
        thing.push *= 0.001**seconds
        if abs(velocity.x) > 5:
            thing.facing = 1 if velocity.x > 0 else -1
        for turn in (0, 45, -45, 70, -70):  # to slide along a wall
            x, y = target = thing.at + step.rotate(turn) * math.cos(math.radians(turn))
            if not self.scenery.blocked[int(x) - 6 : int(x) + 6, int(y) - 4 : int(y) + 4].any():
                thing.at = target
                return

    def _remove(self, thing: Thing, color: str) -> None:
        self.things.remove(thing)
        self._scatter(thing.at, color, 16, 50)

    def _scatter(self, at: Vector2, color: str, count: int, speed: float) -> None:
        for index in range(count):
            velocity = Vector2(speed * random.uniform(0.7, 1), 0).rotate(360 * index / count)
            self.sparks.append((at.copy(), velocity, self.time, color))

    def figure(self, thing: Thing, corner: Vector2) -> tuple[pygame.Surface, pygame.Rect]:
        """Its sprite now, and where that goes in a view with this top left corner."""
        name, frame, lift = thing.kind, thing.phase, 0.0
        if thing is self.hero:
            name, frame = ("hero_walk", self.time * 10) if self.is_walking else ("hero", self.time * 2)
        elif thing is self.ladder:
            frame, lift = not self.all("gem"), -8
        elif name in ("gem", *SPEEDS):
            frame += self.time * 8
            lift = 0 if name == "slime" else 5 + 2 * math.sin(self.time * 3 + thing.phase)
        image = sprite(name, frame, thing.facing < 0)
        return image, standing(image, thing.at - corner - (0, lift))

    def draw(self, surface: pygame.Surface, corner: Vector2) -> None:
        surface.blit(self.scenery.picture(self.time), -corner)
        for thing in sorted(self.things, key=lambda thing: (thing is not self.ladder, thing.at.y)):
            if thing.kind == "lava":
                rise = (self.time * 0.5 + thing.phase * 0.37) % 1
                ember = thing.at - corner + (4 * math.sin(rise * 7 + thing.phase), -30 * rise)
                pygame.draw.rect(surface, "#fee761" if rise < 0.5 else "#f77622", (ember, (1, 1)))
            if thing.kind in ("lava", "water"):
                continue
            if thing.kind in ("hero", "gem", "brazier", *SPEEDS):
                surface.blit(sprite("shadow"), standing(sprite("shadow"), thing.at - corner + (0, 1)))
            surface.blit(*self.figure(thing, corner))
            if thing.kind in FLAMES:
                flame = sprite("flame", self.time * 10 + thing.phase)
                surface.blit(flame, standing(flame, thing.flame - corner))
        for start, velocity, born, color in self.sparks:
            age = self.time - born
            pygame.draw.rect(surface, color, (start - corner + velocity * age, [2 if age < 0.25 else 1] * 2))


def standing(image: pygame.Surface, feet: Vector2) -> pygame.Rect:
    return image.get_rect(midbottom=(math.floor(feet.x), math.floor(feet.y)))
