"""Exports levels in public tilesets and into a small game, and has Tiled, Phaser and Godot read them.

usage: tilesets.py LEVELLOOM SCRATCH [GODOT]
"""

import json
import shutil
import sys
from pathlib import Path
from xml.etree import ElementTree

from common import GID_BITS, HERE, SAMPLES, Json, expect, read, run
from PIL import Image, ImageChops
from pytiled_parser import parse_map

PROJECTS = HERE.parents[1] / "projects"
WANG_BLOB = SAMPLES / "tilesets" / "wangblob"
ISLANDS = "terrain_modes/topdown_example/topdown_example.tscn"
KINDS = ["start", "exit", "key", "lock", "enemy", "item"]
# A tile's neighbours, clockwise from the top as in a Wang id.
AROUND = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
# The TileSets of make_tile_set.gd, each with the collision layers of its physics layer.
SAVED_SETS = {
    "tiles": 1,
    "no_shapes": 4,
    "thin_shapes": 1,
    "overhanging_shapes": 2,
    "solid_corners": 1,
}
LEVEL_WITH_GAPS = """size: (40, 30), items: [(name: "rope")],
    tiles: [(name: "gap", glyph: '_', needs: "rope", step_damage: 9),
        (name: "pillar", glyph: 'I', walkable: false)],
    passes: [(pass: Rooms(count: 7)), (pass: Corridors),
        (pass: Spread(table: [(tile: "gap", patches: 20.0), (tile: "pillar", patches: 20.0, size: 1)]))]"""
Cell = tuple[int, int]
Colours = dict[Cell, int]


def dressed(sample: str, art: str, path: Path) -> Path:
    """Writes a sample with this art."""
    text = (PROJECTS / f"{sample}.ron").read_text(encoding="utf-8")
    path.write_text(text.replace("    passes: [", f"art: ({art}), passes: [", 1), encoding="utf-8")
    return path


def disagreeing(tiles: dict[Cell, Colours]) -> set[tuple[Cell, Cell]]:
    """The pairs of neighbours that give different colours to a side or a corner that they share."""
    return {
        ((x, y), (x + dx, y + dy))
        for (x, y), own in tiles.items()
        for dx, dy in [(1, 0), (0, 1)]
        for (across, down), colour in own.items()
        if tiles.get((x + dx, y + dy), {}).get((across - 2 * dx, down - 2 * dy), colour) != colour
    }


def wang_colours(tileset: Path, export: Json) -> dict[Cell, Colours]:
    """What each cell of a map's first layer shows, by the first Wang set and the cell's flags."""
    entries = ElementTree.parse(tileset).findall("wangsets/wangset[1]/wangtile")
    ids = {int(it.attrib["tileid"]) + 1: json.loads(f"[{it.attrib['wangid']}]") for it in entries}
    tiles = {}
    for index, gid in enumerate(export["layers"][0]["data"]):
        places = [(y, x) if gid >> 29 & 1 else (x, y) for x, y in AROUND]
        places = [(-x if gid >> 31 else x, -y if gid >> 30 & 1 else y) for x, y in places]
        cell = (index % export["width"], index // export["width"])
        tiles[cell] = dict(zip(places, ids[gid & GID_BITS], strict=True))
    return tiles


def check_rendering(export: Path, picture: Path, tolerance: int = 0, margin: int = 0) -> None:
    """Tiled must draw the map as our PNG shows it, entities and all."""
    run("tmxrasterizer", "--no-smoothing", export, f"{export}-rendered.png")
    check_same(Path(f"{export}-rendered.png"), picture, tolerance, margin)


def check_same(rendered: Path, picture: Path, tolerance: int, margin: int = 0) -> None:
    ours, theirs = Image.open(picture), Image.open(rendered).convert("RGBA")
    theirs = theirs.crop((margin, margin, margin + ours.width, margin + ours.height))
    worst = max(ImageChops.difference(ours, theirs.convert("RGB")).tobytes())
    expect(f"{rendered} against our picture", max(worst, tolerance), tolerance)


def check_wang_blob(levelloom: str, scratch: Path) -> None:
    shutil.copytree(WANG_BLOB, scratch / "art")
    whole = scratch / "art" / "wangblob.tsx"
    turning = whole.with_name("turning.tsx")
    flags = '<transformations hflip="1" vflip="1" rotate="1" preferuntransformed="0"/><wangsets>'
    turning.write_text(whole.read_text(encoding="utf-8").replace("<wangsets>", flags))
    sprites = ", ".join(f'("{kind}", {number})' for number, kind in enumerate(KINDS, 9))
    for tileset, seeds in [(whole, 100), (turning, 5)]:
        art = f"""tileset: "art/{tileset.name}", terrain_set: "Blob", entities: [{sprites}],
            terrains: [("wall", "Blue"), ("floor", "Yellow")]"""
        project, stem = dressed("crypt", art, scratch / "blob.ron"), scratch / "blob-{seed}"
        run(levelloom, "generate", project, "--seeds", f"0..{seeds}", "-o", f"{stem}.tmj")
        for seed in range(seeds):
            tiles = wang_colours(tileset, read(scratch / f"blob-{seed}.tmj"))
            expect(f"{tileset.name}, seed {seed}: seams", disagreeing(tiles), set())
        for more in [[], ["--embed-tileset"]]:
            names = [scratch / f"blob.{extension}" for extension in ("png", "tmx", "tmj")]
            run(levelloom, "generate", project, *more, *(f"--output={name}" for name in names))
            for export in names[1:]:
                check_rendering(export, names[0])
                expect(f"{export} in pytiled_parser", parse_map(export).tilesets[1].tile_width, 32)
        parsed = json.loads(run("node", HERE / "dump.cjs", scratch / "blob.tmj"))
        gids = [gid & GID_BITS for gid in read(scratch / "blob.tmj")["layers"][0]["data"]]
        expect(
            "the embedded map in Phaser", [it for row in parsed["layers"][0] for it in row], gids
        )


def check_built_in(levelloom: str, scratch: Path) -> None:
    for sample in ("sanctum", "manor"):
        names = [scratch / f"{sample}.{extension}" for extension in ("png", "tmx", "tmj")]
        run(levelloom, "generate", sample, *(f"--output={name}" for name in names))
        for export in names[1:]:
            # The two programs round differently where a shadow is half transparent.
            check_rendering(export, names[0], tolerance=2)


def check_furniture(levelloom: str, godot: str, game: Path) -> None:
    """Godot must draw large and turned things, one before another, as our PNG shows them."""
    outputs = (f"--output={game}/manor-{{seed}}.{extension}" for extension in ("png", "tscn"))
    run(levelloom, "generate", "manor", "--seeds", "0..2", *outputs)
    run(godot, "--headless", "--path", game, "--import")
    window = ("xvfb-run", "-a", godot, "--rendering-driver", "opengl3", "--audio-driver", "Dummy")
    for seed in range(2):
        picture, rendered = game / f"manor-{seed}.png", game.parent / f"godot-{seed}.png"
        arguments = (f"manor-{seed}.tscn", rendered, *Image.open(picture).size)
        run(*window, "--path", game, "-s", "picture.gd", "--", *arguments)
        check_same(rendered, picture, tolerance=2)


def wanted_colours(level: Json, cell: Cell, mode: str) -> Colours:
    """Water is 0 and grass 1. Grass draws its own shore, and a corner set lies on a dual grid."""

    def is_grass(dx: int, dy: int) -> bool:
        x = min(max(cell[0] + dx, 0), level["width"] - 1)
        return bool(level["cells"][min(max(cell[1] + dy, 0), level["height"] - 1)][x])

    if mode == "Corners":
        return {(x, y): is_grass(min(x, 0), min(y, 0)) for x, y in AROUND[1::2]}
    return {
        (x, y): is_grass(0, 0) and is_grass(x, 0) and is_grass(0, y) and is_grass(x, y)
        for x, y in (AROUND[::2] if mode == "Sides" else AROUND)
    }


def check_godot_sets(levelloom: str, godot: str, game: Path) -> None:
    for mode in ["Corners", "Sides", "CornersAndSides"]:
        art = f"""tileset: "{ISLANDS}", terrain_set: "{mode}TileMap",
            terrains: [("wall", "Water"), ("floor", "Grass")]"""
        project, stem = dressed("burrow", art, game / "islands.ron"), game / "islands-{seed}"
        outputs = [f"--output={stem}.{extension}" for extension in ("tscn", "json")]
        run(levelloom, "generate", project, "--seeds", "0..3", *outputs)
        scenes = [f"islands-{seed}.tscn" for seed in range(3)]
        output = run(godot, "--headless", "--path", game, "-s", "terrains.gd", "--", *scenes)
        for scene, line in zip(scenes, output.splitlines()[-3:], strict=True):
            level, dump = read((game / scene).with_suffix(".json")), json.loads(line)
            pieces = [{(x, y): it for x, y, it in piece} for piece in dump["pieces"]]
            tiles = {(x, y): {(a, b): it for a, b, it in bits} for x, y, bits in dump["cells"]}
            wanted = {cell: wanted_colours(level, cell, mode) for cell in tiles}
            fitting = {cell: tiles[cell] for cell in tiles if wanted[cell] in pieces}
            more = int(mode == "Corners")
            expect(scene, len(tiles), (level["width"] + more) * (level["height"] + more))
            expect(f"{mode}: {scene}", [it for it in fitting if tiles[it] != wanted[it]], [])
            expect(f"{mode}: {scene} seams", disagreeing(fitting), set())
            expect(f"{mode}: {scene} has pieces", len(fitting) > 0.9 * len(tiles), True)
        if mode == "Corners":
            # Tiled draws no icons, so every entity needs a sprite for the pictures to be equal.
            art += f", entities: [{', '.join(f'({json.dumps(kind)}, 8)' for kind in KINDS)}]"
            names = [game / "dual.png", game / "dual.tmx"]
            project = dressed("crypt", art, project)
            run(levelloom, "generate", project, *(f"--output={name}" for name in names))
            check_rendering(names[1], names[0], margin=8)


def check_game(levelloom: str, godot: str, game: Path) -> None:
    art = """tileset: "tiles.tres", terrains: [("wall", "Rock"), ("floor", "Ground")],
        scenes: [("lock", "door.tscn"), ("key", "key.tscn")], properties: [("key", {"says": "a\\tb"})]"""
    project = dressed("crypt", art, game / "crypt.ron")
    run(levelloom, "generate", project, "--seeds", "0..3", "-o", game / "level-{seed}.tscn")
    open_field = '(size: (9, 7), passes: [(pass: Fill(tile: "floor")), (pass: StartAndExit)])'
    project.write_text(open_field)
    run(levelloom, "generate", project, "-o", game / "field.tscn")
    run(godot, "--headless", "--path", game, "--import")
    for scene in [f"level-{seed}.tscn" for seed in range(3)] + ["field.tscn"]:
        walk = ["--fixed-fps", 60, "--quit-after", 20_000, "-s", "walk.gd", "--", scene]
        report = json.loads(run(godot, "--headless", "--path", game, *walk).splitlines()[-1])
        keys = [] if scene == "field.tscn" else ["a\tb"] * 2
        wanted = {"is_at_exit": True, "was_locked": bool(keys), "keys": keys, "has_edge": True}
        expect(f"{scene} played", {key: report[key] for key in wanted}, wanted)
        expect(f"{scene} rooms entered", report["rooms"] > len(keys), True)


def check_collisions(levelloom: str, godot: str, game: Path) -> None:
    """Whatever shapes the tiles have, a body must collide in the solid cells and in no others."""
    rock = 'terrains: [("wall", "Rock"), ("floor", "Ground")]'
    water = 'terrains: [("wall", "Water"), ("floor", "Grass")]'
    stone = 'terrains: [("wall", "Stone wall"), ("floor", "Stone")]'
    # Each level's name, its settings, and the collision layers that its walls must be on.
    looks = [
        *(
            (name, f'art: (tileset: "{name}.tres", {rock})', layers)
            for name, layers in SAVED_SETS.items()
        ),
        ("islands", f'art: (tileset: "{ISLANDS}", terrain_set: "CornersTileMap", {water})', 1),
        ("built_in", f'art: (tileset: "levelloom:dungeon", {stone})', 1),
        ("diagram", "grid: Square", 1),
        ("hexes", "grid: HexFlat", 1),
    ]
    for name, look, _ in looks:
        (game / "gaps.ron").write_text(f"({look}, {LEVEL_WITH_GAPS})")
        outputs = [f"--output={game / name}-probed.{it}" for it in ("tscn", "json")]
        run(levelloom, "generate", game / "gaps.ron", *outputs)
    run(godot, "--headless", "--path", game, "--import")
    scenes = [f"{name}-probed.tscn" for name, *_ in looks]
    output = run(godot, "--headless", "--path", game, "-s", "collisions.gd", "--", *scenes)
    for (name, _, layers), line in zip(looks, output.splitlines()[-len(looks) :], strict=True):
        level = read(game / f"{name}-probed.json")
        wanted = [
            [x, y, 0 if tile["walkable"] else layers, tile["name"], tile["walkable"]]
            + [tile.get("needs", ""), 9 if tile["name"] == "gap" else 0]
            for y, row in enumerate(level["cells"])
            for x, tile in enumerate(level["tiles"][number] for number in row)
        ]
        found = sorted(json.loads(line), key=lambda cell: (cell[1], cell[0]))
        expect(f"{name}: tiles", {cell[3] for cell in found}, {"wall", "floor", "gap", "pillar"})
        expect(
            f"{name}: cells", [it for it in zip(found, wanted, strict=True) if it[0] != it[1]], []
        )


def main(levelloom: str, scratch: Path, godot: str | None) -> None:
    check_wang_blob(levelloom, scratch)
    check_built_in(levelloom, scratch)
    if godot:
        game = scratch / "game"
        shutil.copytree(HERE / "game", game)
        shutil.copytree(SAMPLES / "tilesets" / "godot-topdown", game, dirs_exist_ok=True)
        shutil.copy(PROJECTS / "tilesets" / "dungeon.png", game)
        run(godot, "--headless", "--path", game, "--import")
        run(godot, "--headless", "--path", game, "-s", "make_tile_set.gd")
        check_godot_sets(levelloom, godot, game)
        check_game(levelloom, godot, game)
        check_collisions(levelloom, godot, game)
        check_furniture(levelloom, godot, game)
    print(f"every tileset holds{'' if godot else ', but Godot was not tried'}")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), sys.argv[3] if len(sys.argv) > 3 else None)
