"""Loads Levelloom's exports in the programs that they are for, and compares what those read with
level JSON. Those programs exit with 0 on many faults, so nothing here rests on an exit code.

usage: compare.py LEVELLOOM SCRATCH [GODOT]
"""

import base64
import json
import re
import shutil
import sys
import zlib
from pathlib import Path

from common import GID_BITS, HERE, SAMPLES, Json, expect, read, read_ldtk, run
from PIL import Image, ImageChops, ImageDraw
from pytiled_parser import ObjectLayer, TileLayer, parse_map
from zstandard import ZstdDecompressor

CELL_SIZES = {"Square": 32, "HexPointy": 28, "HexFlat": 28}
MECHANISM_FIELDS = ["pool", "channel", "door", "from", "stays_open", "open_when", "facing"]


def essentials(entities: list[Json]) -> list[Json]:
    keys = ["kind", "name", "x", "y", "properties"]
    return [
        [
            *(e[key] for key in keys),
            *(e.get(key, []) for key in ("opened_by", "links")),
            *(e.get(key) for key in MECHANISM_FIELDS),
        ]
        for e in entities
    ]


def centre(level: Json, x: int, y: int) -> tuple[int, int]:
    """Where Tiled puts the middle of a cell."""
    if level["grid"] == "hex_pointy":
        return 28 * x + 14 + 14 * (y % 2), 24 * y + 16
    if level["grid"] == "hex_flat":
        return 24 * x + 16, 28 * y + 14 + 14 * (x % 2)
    return 32 * x + 16, 32 * y + 16


def tiled_entities(level: Json, objects: list[Json]) -> list[Json]:
    cells = {
        centre(level, x, y): (x, y) for x in range(level["width"]) for y in range(level["height"])
    }
    places = {entry["id"]: place for place, entry in enumerate(objects)}
    entities = []
    for entry in objects:
        x, y = cells[entry["x"], entry["y"]]
        entity = {"kind": entry["type"], "name": entry["name"], "x": x, "y": y, "properties": {}}
        for item in entry.get("properties", []):
            if item["name"] == "door":
                entity["door"] = places[item["value"]]
            elif item["name"] == "from":
                entity["from"] = json.loads(item["value"])
            elif item["name"] in MECHANISM_FIELDS:
                entity[item["name"]] = item["value"]
            elif item["type"] == "object":
                key = "links" if item["name"].startswith("link") else "opened_by"
                entity.setdefault(key, []).append(places[item["value"]])
            elif item["name"] != "element":
                entity["properties"][item["name"]] = item["value"]
        entities.append(entity)
    return essentials(entities)


def check_tiled(level: Json, export: Path, picture: Path) -> None:
    saved = export.with_name(f"{export.name}-saved.tmj")
    run("tiled", "--export-map", "json", export, saved)
    tiled = read(saved)
    layers = {layer["name"]: layer for layer in tiled["layers"]}
    names = {tile["id"] + 1: tile["type"] for tile in tiled["tilesets"][0]["tiles"]}
    wanted = [level["tiles"][tile]["name"] for row in level["cells"] for tile in row]
    expect(f"{export} cells", [names[gid] for gid in layers["tiles"]["data"]], wanted)
    expect(
        f"{export} entities",
        tiled_entities(level, layers["entities"]["objects"]),
        essentials(level["entities"]),
    )
    expect(
        f"{export} rooms",
        len(layers["rooms"]["objects"]),
        sum(r["kind"] == "room" for r in level["regions"]),
    )

    rendered = export.with_name(f"{export.name}-rendered.png")
    run("tmxrasterizer", "--hide-layer", "entities", "--hide-layer", "rooms", export, rendered)
    ours, theirs = Image.open(picture), Image.open(rendered).convert("RGBA")
    expect(f"{export} picture size", theirs.size, ours.size)
    theirs = Image.alpha_composite(Image.new("RGBA", theirs.size, tiled["backgroundcolor"]), theirs)
    differs = (
        ImageChops.difference(ours, theirs.convert("RGB"))
        .convert("L")
        .point(lambda v: 255 * (v > 24))
    )
    for entity in level["entities"]:
        x, y = centre(level, entity["x"], entity["y"])
        ImageDraw.Draw(differs).rectangle((x - 24, y - 24, x + 24, y + 24), fill=0)
    # Turning a picture by 60 degrees blurs its edges. A piece turned wrongly is far above this.
    worst = max(differs.reduce(14).tobytes()) / 255
    print(
        f"{export.name}: at most {worst:.0%} of any 14-pixel square differs from Tiled's rendering"
    )
    expect(f"{export} rendering", worst <= (0.0 if level["grid"] == "square" else 0.2), True)


def check_phaser(level: Json, export: Path) -> None:
    parsed = json.loads(run("node", HERE / "dump.cjs", export))
    expect(
        f"{export} in Phaser",
        parsed["layers"][0],
        [[tile + 1 for tile in row] for row in level["cells"]],
    )
    walls = [gid & GID_BITS or -1 for gid in read(export)["layers"][1]["data"]]
    expect(
        f"{export} walls in Phaser", [index for row in parsed["layers"][1] for index in row], walls
    )
    expect(
        f"{export} entities in Phaser",
        tiled_entities(level, parsed["objects"]),
        essentials(level["entities"]),
    )


def check_arcade(level: Json, export: Path) -> None:
    """pytiled_parser is the loader of Python Arcade."""
    layers = {layer.name: layer for layer in parse_map(export).layers}
    tiles, entities = layers["tiles"], layers["entities"]
    expect(
        f"{export} in pytiled_parser",
        isinstance(tiles, TileLayer) and tiles.data,
        [[tile + 1 for tile in row] for row in level["cells"]],
    )
    expect(
        f"{export} entities in pytiled_parser",
        isinstance(entities, ObjectLayer)
        and [(it.name, *it.coordinates) for it in entities.tiled_objects],
        [(it["name"], *centre(level, it["x"], it["y"])) for it in level["entities"]],
    )


def check_godot(level: Json, godot: str, export: Path) -> None:
    output = run(godot, "--headless", "--path", export.parent, "-s", "dump.gd", "--", export.name)
    scene = json.loads(output.splitlines()[-1])
    tiles = [[level["tiles"][tile] for tile in row] for row in level["cells"]]
    wanted = [
        [x, y, t["name"], not t["walkable"], t.get("needs", "")]
        for y, row in enumerate(tiles)
        for x, t in enumerate(row)
    ]
    expect(f"{export} cells", sorted(scene["cells"]), sorted(wanted))
    expect(f"{export} entities", essentials(scene["entities"]), essentials(level["entities"]))
    expect(f"{export} centring", max(entity["off_centre"] for entity in scene["entities"]), 0)
    walls = sum(gid > 0 for gid in read(export.with_suffix(".tmj"))["layers"][1]["data"])
    expect(f"{export} walls", scene["walls"], walls)


def check_ldtk(level: Json, export: Path) -> None:
    project = read_ldtk(export)
    layers = {layer["__identifier"]: layer for layer in project["levels"][0]["layerInstances"]}
    cells = [tile for row in level["cells"] for tile in row]
    expect(f"{export} IntGrid", layers["Terrain"]["intGridCsv"], [tile + 1 for tile in cells])
    expect(f"{export} tiles", [tile["t"] for tile in layers["Tiles"]["gridTiles"]], cells)
    instances = layers["Entities"]["entityInstances"]
    places = {instance["iid"]: place for place, instance in enumerate(instances)}
    defined = {
        field["uid"]: field["identifier"]
        for d in project["defs"]["entities"]
        for field in d["fieldDefs"]
    }
    entities = []
    for instance in instances:
        entity = {
            defined[field["defUid"]]: field["__value"] for field in instance["fieldInstances"]
        }
        entity |= {
            key: [places[link["entityIid"]] for link in entity[key]]
            for key in ("opened_by", "links")
        }
        entity |= {
            "kind": instance["__identifier"].lower(),
            "properties": json.loads(entity["properties"]),
        }
        if "door" in entity:
            entity["door"] = places[entity["door"]["entityIid"]]
        if "from" in entity:
            entity["from"] = [[point["cx"], point["cy"]] for point in entity["from"]]
        entities.append(entity | dict(zip("xy", instance["__grid"], strict=True)))
    expect(f"{export} entities", essentials(entities), essentials(level["entities"]))


def check_graphviz(level: Json, export: Path) -> None:
    graph = json.loads(run("dot", "-Tjson", export))
    expect(
        f"{export} links",
        sorted([edge["tail"], edge["head"]] for edge in graph["edges"]),
        level["links"],
    )
    expect(f"{export} arrows", any("dir" in edge for edge in graph["edges"]), True)
    for entity in level["entities"]:
        node = graph["objects"][level["region_of"][entity["y"]][entity["x"]]]
        expect(
            f"{export} label",
            entity["name"] in [step.get("text") for step in node["_ldraw_"]],
            True,
        )


def imported(levelloom: str, file: Path, level: Json, scratch: Path, more: str = "") -> Json:
    """The level JSON of a project that only imports a file."""
    grid = level["grid"].title().replace("_", "")
    size = f"({level['width']}, {level['height']})"
    (scratch / "import.ron").write_text(
        f'(grid: {grid}, size: {size}, {more} passes: [(pass: Import(file: "{file}"))])'
    )
    run(levelloom, "generate", scratch / "import.ron", "-o", scratch / "import.json")
    return read(scratch / "import.json")


def check_round_trip(levelloom: str, level: Json, file: Path) -> None:
    tiles = re.findall(r"tiles: .*", (HERE / "project.ron").read_text(encoding="utf-8"))[0]
    again = imported(levelloom, file, level, file.parent, tiles)
    expect(f"{file} imported", again["cells"], level["cells"])
    expect(f"{file} imported", again["verdict"], level["verdict"])
    expect(f"{file} imported", essentials(again["entities"]), essentials(level["entities"]))


def unpacked(data: str | list[int], compression: str) -> list[int]:
    if isinstance(data, list):
        return data
    packed = base64.b64decode(data)
    if compression == "zstd":
        packed = ZstdDecompressor().decompressobj().decompress(packed)
    elif compression:
        packed = zlib.decompress(packed, wbits=47)  # Either zlib or gzip, by its header.
    return list(memoryview(packed).cast("I"))


def topmost_tiles(layers: list[Json], cells: dict[tuple[int, int], int]) -> None:
    for layer in layers:
        topmost_tiles(layer.get("layers", []), cells)
        for chunk in layer.get("chunks", [layer]) if layer["type"] == "tilelayer" else []:
            for place, gid in enumerate(unpacked(chunk["data"], layer.get("compression", ""))):
                if gid & GID_BITS:
                    cells[
                        chunk["x"] + place % chunk["width"], chunk["y"] + place // chunk["width"]
                    ] = gid & GID_BITS


def check_sample(levelloom: str, sample: Path, scratch: Path) -> None:
    """Each tile that Tiled reads gets a project tile of its own, and must land on the same cells."""
    run("tiled", "--export-map", "json", sample, scratch / "plain.tmj")
    tiled = read(scratch / "plain.tmj")
    cells: dict[tuple[int, int], int] = {}
    topmost_tiles(tiled["layers"], cells)
    listing = run(levelloom, "import", sample, "--list")
    rows = [line.split("\t") for line in listing.splitlines()]
    ours = {
        (x, y): name for y, row in enumerate(rows) for x, name in enumerate(row) if name != "empty"
    }
    shift = (
        [min(cell[axis] for cell in ours) - min(cell[axis] for cell in cells) for axis in (0, 1)]
        if cells
        else [0, 0]
    )
    pairs = {(gid, ours.get((x + shift[0], y + shift[1]))) for (x, y), gid in cells.items()}
    counts = [len(ours), len(pairs), len({name for _, name in pairs} - {None})]
    expect(
        f"{sample} cells", counts, [len(cells), len(set(cells.values())), len(set(cells.values()))]
    )


def check_snippets(levelloom: str, godot: str | None, scratch: Path) -> None:
    """Runs the code in docs/exports.md. The Rust snippet is a doctest."""
    page = (HERE.parents[1] / "docs" / "exports.md").read_text(encoding="utf-8")
    code = dict(re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL))
    level = read(scratch / "level.json")
    start = "start at {}, {}".format(
        *centre(level, level["entities"][0]["x"], level["entities"][0]["y"])
    )
    (scratch / "snippet.js").write_text(code["js"])
    expect(
        "the Phaser snippet",
        run("node", HERE / "dump.cjs", scratch / "level.tmj", scratch / "snippet.js").strip(),
        start,
    )
    if godot:
        (scratch / "snippet.gd").write_text(code["gdscript"])
        main = '[gd_scene format=3]\n[ext_resource type="Script" path="snippet.gd" id="1"]\n'
        (scratch / "main.tscn").write_text(
            main + '[node name="Main" type="Node2D"]\nscript = ExtResource("1")\n'
        )
        output = run(godot, "--headless", "--path", scratch, "--quit-after", 2, "main.tscn")
        expect("the Godot snippet", output.splitlines()[-1], start)


def main(levelloom: str, scratch: Path, godot: str | None) -> None:
    source = (HERE / "project.ron").read_text(encoding="utf-8")
    stems = {grid: scratch / ("level" if grid == "Square" else grid) for grid in CELL_SIZES}
    for grid, stem in stems.items():
        (scratch / "project.ron").write_text(
            source.replace("grid: Square", f"grid: {grid}"), encoding="utf-8"
        )
        extensions = [
            "json",
            "png",
            "tmx",
            "tmj",
            "tscn",
            "dot",
            *(["ldtk"] if grid == "Square" else []),
        ]
        outputs = [word for extension in extensions for word in ("-o", f"{stem}.{extension}")]
        run(
            levelloom,
            "generate",
            scratch / "project.ron",
            "--cell-size",
            CELL_SIZES[grid],
            *outputs,
        )
    if godot:
        (scratch / "project.godot").write_text("config_version=5\n")
        shutil.copy(HERE / "dump.gd", scratch)
        run(godot, "--headless", "--path", scratch, "--import")
    for stem in stems.values():
        level = read(stem.with_suffix(".json"))
        for export in (stem.with_suffix(".tmx"), stem.with_suffix(".tmj")):
            check_tiled(level, export, stem.with_suffix(".png"))
            check_arcade(level, export)
            run("tiled", "--export-map", "tmx", export, f"{export}-saved.tmx")
            for file in (export, Path(f"{export}-saved.tmx"), Path(f"{export}-saved.tmj")):
                check_round_trip(levelloom, level, file)
        check_phaser(level, stem.with_suffix(".tmj"))
        check_graphviz(level, stem.with_suffix(".dot"))
        if godot:
            check_godot(level, godot, stem.with_suffix(".tscn"))
    check_ldtk(read(scratch / "level.json"), scratch / "level.ldtk")
    check_snippets(levelloom, godot, scratch)
    samples = sorted([*SAMPLES.rglob("*.tmx"), *SAMPLES.rglob("map.json")])
    for sample in samples:
        check_sample(levelloom, sample, scratch)
    print(
        f"every export holds{'' if godot else ', but Godot was not tried'}; {len(samples)} maps import"
    )


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), sys.argv[3] if len(sys.argv) > 3 else None)
