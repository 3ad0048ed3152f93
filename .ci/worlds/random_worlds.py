"""Exports small random worlds, in which any door may stand in any link.

usage: random_worlds.py LEVELLOOM COUNT FOLDER
"""

import json
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

from jsonschema import Draft202012Validator
from referencing import Registry, Resource

DOCS = Path(__file__).resolve().parents[2] / "docs"
# Each door, with what opens it.
DOORS = [
    ("Open", ""),
    ("Open", ""),
    ("Pit", ""),
    ("OneWay", ""),
    ("Shortcut", ""),
    ("Secret", ""),
    ('Lock, needs: "k{}"', "key:k{}"),
    ("SmallLock", "small_key"),
    ("SwitchBlock", "switch"),
    ("SunkenBlock", "switch"),
    ('Gate, needs: "g{}"', "lever:g{}"),
    ('Obstacle, needs: "deep_water"', "flippers"),
]
ROOMS = "(pass: Rooms(count: 4, size: (3, 5))), (pass: Corridors()), (pass: StartAndExit())"
STACKS = {
    "plain": ROOMS,
    "locked": f"{ROOMS}, (pass: LockAndKey())",
    "keyed": f'{ROOMS}, (pass: Element(name: "small_key_vault"))',
}


def project(number: int) -> str:
    rng = random.Random(number)
    count = rng.randint(2, 5)
    holds: list[list[str]] = [[] for _ in range(count)]
    holds[0].append("start")
    holds[-1].append("exit")
    ends = [[rng.randrange(level), level] for level in range(1, count)]
    ends += [rng.sample(range(count), 2) for _ in range(rng.randint(0, 2))]
    links = []
    for index, (near, far) in enumerate(ends):
        door, opener = (text.format(index) for text in rng.choice(DOORS))
        if opener:
            holds[rng.randrange(near + 1 if rng.random() < 0.8 else count)].append(opener)
        links.append(f'(from: "l{near}", to: "l{far}", door: {door})')
    stacks = [f'(name: "{name}", size: (24, 18), passes: [{it}])' for name, it in STACKS.items()]
    levels = [
        f'(name: "l{index}", stack: "{rng.choice(list(STACKS))}", holds: {json.dumps(held)})'
        for index, held in enumerate(holds)
    ]
    moves = rng.choice(["moves: Four", "moves: Four", "moves: Eight", "grid: HexPointy"])
    world = f"(levels: [{', '.join(levels)}], links: [{', '.join(links)}])"
    return (
        f"(format: 2, seed: {number}, {moves}, require: [], "
        f"stacks: [{', '.join(stacks)}], world: {world})"
    )


def validator() -> Draft202012Validator:
    level, world = (
        json.loads((DOCS / f"{name}.schema.json").read_text()) for name in ("level", "world")
    )
    Draft202012Validator.check_schema(world)
    registry = Registry().with_resource("level.schema.json", Resource.from_contents(level))
    return Draft202012Validator(world, registry=registry)


def main(levelloom: str, count: int, folder: Path) -> None:
    verdicts: Counter[tuple[bool, bool]] = Counter()
    schema = validator()
    for number in range(count):
        source, target = (folder / f"random-{number}.{kind}" for kind in ("ron", "json"))
        source.write_text(project(number))
        result = subprocess.run([levelloom, "generate", source, "-o", target], capture_output=True)
        if result.returncode:
            sys.exit(f"world {number}: {result.stderr.decode()}")
        world = json.loads(target.read_text())
        if number % 10 == 0:
            schema.validate(world)
        verdicts[world["verdict"]["solvable"], world["verdict"]["never_stuck"]] += 1
    print(f"of {count} random worlds, {verdicts[True, False]} can be solved but strand a player")
    if not (verdicts[True, False] and verdicts[True, True]):
        sys.exit(f"the worlds are too much alike: {verdicts}")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), Path(sys.argv[3]))
