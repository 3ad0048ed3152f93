"""Prints the project of one random side-view cave. The same number always gives the same cave.

usage: caves.py NUMBER
"""

import json
import math
import random
import sys
from collections.abc import Iterator

Cell = tuple[int, int]

WIDTH, HEIGHT = 40, 22
BODIES = [(0.75, 0.9), (0.75, 1.8), (1.0, 1.0), (0.5, 2.5), (1.5, 1.5)]
# Each is a speed, a gravity, a jump's speed and a fall's greatest speed.
CONTROLLERS = [(7.5, 50, 15, 22), (9, 40, 20, 20), (6, 30, 14, 18), (11, 56, 19, 20)]
TILES = """[
        (name: "ladder", glyph: 'H', climbable: true),
        (name: "plank", glyph: '-', platform: true),
        (name: "thorns", glyph: '^', deadly: true),
    ]"""


class Cave:
    def __init__(self, rng: random.Random, body: tuple[float, float]) -> None:
        self.rng = rng
        self.reach, self.tall = math.ceil(body[0]) // 2, math.ceil(body[1])
        inner = [(x, y) for y in range(1, HEIGHT - 1) for x in range(1, WIDTH - 1)]
        chance = rng.uniform(0.56, 0.62) + 0.015 * self.tall
        air = {cell for cell in inner if rng.random() < chance}
        for _ in range(2):
            air = {
                (x, y)
                for x, y in inner
                if sum((x + dx, y + dy) in air for dx in (-1, 0, 1) for dy in (-1, 0, 1)) >= 5
            }
        self.cells = dict.fromkeys(sorted(air), ".")

    def at(self, x: int, y: int) -> str:
        return self.cells.get((x, y), "#")

    def fits(self, x: int, y: int) -> bool:
        columns = range(x - self.reach, x + self.reach + 1)
        return all(
            self.at(column, y - up) in ".-H" for column in columns for up in range(self.tall)
        )

    def holds(self, x: int, y: int) -> bool:
        return y < HEIGHT - 1 and (self.at(x, y + 1) in "#-H" or self.at(x, y) == "H")

    def ground(self) -> list[Cell]:
        """The empty cells on which the body can stand."""
        empty = (cell for cell, glyph in self.cells.items() if glyph == ".")
        return [cell for cell in empty if self.holds(*cell) and self.fits(*cell)]

    def lay(self, glyph: str, cell: Cell, step: Cell, length: int) -> None:
        x, y = cell
        while length > 0 and self.at(x, y) == ".":
            self.cells[x, y] = glyph
            x, y, length = x + step[0], y + step[1], length - 1

    def furnish(self, has_ladders: bool) -> None:
        rng = self.rng
        for _ in range(rng.randint(4, 16)):
            x, y = rng.choice(self.ground())
            start = (x + rng.randint(-4, 2), y - rng.randint(1, 3))
            self.lay(rng.choice("---#"), start, (1, 0), rng.randint(1, 5))
        for _ in range(rng.randint(0, 4) * has_ladders):
            self.lay("H", rng.choice(self.ground()), (0, -1), rng.randint(3, 9))
        for _ in range(rng.randint(1, 6)):
            self.lay("^", rng.choice(self.ground()), (1, 0), rng.randint(1, 3))
        for _ in range(rng.randint(0, 2)):
            self.lay("^", rng.choice(list(self.cells)), (0, 1), 1)
        for _ in range(rng.randint(0, 2)):
            x, y = rng.choice(self.ground())
            shaft = [(x + dx, row) for dx in range(rng.randint(1, 4)) for row in range(y, HEIGHT)]
            self.cells.update((cell, ".") for cell in shaft if y > HEIGHT - 7 and cell[0] < WIDTH)

    def roughly_reached(self, start: Cell, rise: int, run: int) -> list[Cell]:
        """The ground that a crude jump gets to, nearest first. Exits on it make for close calls."""

        def onward(x: int, y: int, up: int, across: int) -> Iterator[tuple[int, int, int, int]]:
            if self.holds(x, y):
                yield x, y, rise, run
            if up > 0:
                yield x, y - 1, up - 1, across
            if across > 0:
                yield from ((x + side, y, up, across - 1) for side in (-1, 1))
            if self.at(x, y + 1) != "-":
                yield x, y + 1, 0, across

        queue = [(*start, 0, 0)]
        seen, ground = set(queue), set(self.ground())
        for state in queue:
            for following in onward(*state):
                if following not in seen and self.fits(*following[:2]):
                    seen.add(following)
                    queue.append(following)
        return [cell for cell in dict.fromkeys(state[:2] for state in queue) if cell in ground]


def project(number: int) -> str:
    rng = random.Random(number)
    body = BODIES[number % len(BODIES)]
    speed, gravity, jump_speed, max_fall = rng.choice(CONTROLLERS)
    air_jump = rng.choice(["none", "none", "none", "held", "found"])
    jumps = 2 if air_jump == "held" else 1
    rise, run = jumps * jump_speed**2 / gravity / 2, jumps * 2 * speed * jump_speed / gravity
    reached: list[Cell] = []
    while len(reached) < 25:
        cave = Cave(rng, body)
        cave.furnish(has_ladders=rng.random() < 0.5)
        reached = cave.roughly_reached(rng.choice(cave.ground()), int(rise), int(run))
    start, *between, end = reached[: rng.randint(len(reached) * 2 // 3, len(reached))]
    wings, key, lock = rng.sample(between, 3)
    entities = [("wings", wings)] if air_jump == "found" else []
    if rng.random() < 0.2:
        entities += [("key", key), ("lock", lock)]
    cave.cells.update({start: "@", end: ">"})
    rows = ("".join(cave.at(x, y) for x in range(WIDTH)) for y in range(HEIGHT))
    drawing = "".join(f'\n        "{row}",' for row in rows)
    placed = ", ".join(f'(what: "{what}", at: {at})' for what, at in entities)
    return f"""Project(
    format: 2,
    name: "Cave {number}",
    size: ({WIDTH}, {HEIGHT}),
    body: (width: {body[0]}, height: {body[1]}),
    moves: Platformer(
        speed: {speed:.1f}, gravity: {gravity:.1f}, jump_speed: {jump_speed:.1f},
        max_fall: {max_fall:.1f}, abilities: [{"AirJump" if air_jump == "held" else ""}],
        short_hops: {json.dumps(rng.random() < 0.8)}, drop_through: {json.dumps(rng.random() < 0.3)},
    ),
    tiles: {TILES},
    items: [(name: "wings", grants: [AirJump])],
    passes: [(pass: Drawing(entities: [{placed}], rows: [{drawing}
    ]))],
    require: [],
)"""


if __name__ == "__main__":
    print(project(int(sys.argv[1])))
