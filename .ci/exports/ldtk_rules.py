"""Gives Levelloom the IntGrids of LDtk's samples, and holds its tiles to those that the editor baked.

A cell may differ only where a rule with Perlin noise placed a tile in one of the two.

usage: ldtk_rules.py LEVELLOOM SCRATCH
"""

import shutil
import sys
from collections import Counter, defaultdict
from pathlib import Path

from common import SAMPLES, Json, expect, read, read_ldtk, run


def by_cell(layer: Json) -> dict[int, list[Json]]:
    """Each cell's tiles, from bottom to top."""
    cells = defaultdict(list)
    for tile in layer["autoLayerTiles"]:
        cells[tile["d"][1]].append(tile | {"a": round(tile["a"], 4)})
    return cells


def exported(levelloom: str, sample: Path, source: Json, values: list[Json], seed: int) -> Json:
    """The level that Levelloom adds to a copy of the sample, for one of its IntGrids."""
    glyphs = {0: "."} | {it["value"]: chr(ord("a") + at) for at, it in enumerate(values)}
    text, width = "".join(glyphs[value] for value in source["intGridCsv"]), source["__cWid"]
    rows = [text[at : at + width] for at in range(0, len(text), width)]
    sample.with_name("map.txt").write_text("\n".join(rows))
    names = [(glyphs[it["value"]], it["identifier"]) for it in values]
    tiles = ", ".join(f"(name: \"{glyph}\", glyph: '{glyph}')" for glyph, _ in names)
    terrains = ", ".join(f'("{glyph}", "{name}")' for glyph, name in names)
    project, copy = sample.with_name("project.ron"), sample.with_name("copy.ldtk")
    project.write_text(
        f"""(size: ({width}, {len(rows)}), seed: {seed}, tiles: [{tiles}],
        art: (tileset: "{sample.name}", terrains: [{terrains}]),
        passes: [(pass: Import(file: "map.txt"))])"""
    )
    copy.unlink(missing_ok=True)
    run(levelloom, "generate", project, "-o", copy)
    return read(copy)["levels"][-1]


def check_rules(levelloom: str, sample: Path) -> Counter[str]:
    project, tally = read(sample), Counter[str]()
    layers = {layer["uid"]: layer for layer in project["defs"]["layers"]}
    rules = [it for own in layers.values() for g in own["autoRuleGroups"] for it in g["rules"]]
    noisy = {rule["uid"] for rule in rules if rule["perlinActive"]}
    for level in project["levels"]:
        source = next(it for it in level["layerInstances"] if it["intGridCsv"])
        values = layers[source["layerDefUid"]]["intGridValues"]
        for index, theirs in enumerate(level["layerInstances"]):
            if not theirs["autoLayerTiles"]:
                continue
            made = exported(levelloom, sample, source, values, theirs["seed"])
            ours = made["layerInstances"][index]
            place = f"{sample.name}, {level['identifier']}, {theirs['__identifier']}"
            expect(f"{place}: IntGrid", ours["intGridCsv"], theirs["intGridCsv"])
            found, wanted = by_cell(ours), by_cell(theirs)
            is_exact = []
            for cell in sorted({*found, *wanted}):
                tally["cells"] += 1
                if found[cell] != wanted[cell]:
                    has_noise = any(it["d"][0] in noisy for it in found[cell] + wanted[cell])
                    tally["differ"] += 1
                    if not has_noise:
                        expect(f"{place}, cell {cell}", found[cell], wanted[cell])
                else:
                    is_exact.append(cell)
            exact = set(is_exact)
            order = [
                [t["d"] for t in it["autoLayerTiles"] if t["d"][1] in exact]
                for it in (ours, theirs)
            ]
            expect(f"{place}: order", order[0], order[1])
    tally.update(rules=len(rules), noisy=len(noisy))
    return tally


def keys_of(value: Json, path: str = "") -> set[str]:
    """The path of every key in a project, but for those inside a field's value or an editor's cache."""
    if isinstance(value, list):
        return set().union(*(keys_of(item, path) for item in value))
    if not isinstance(value, dict) or path.endswith(("__value", "__header__")):
        return set()
    return set().union(*({f"{path}/{key}"} | keys_of(value[key], f"{path}/{key}") for key in value))


def check_keys(ours: Json, sample: Json) -> None:
    """Each record of ours must have every key that the editor writes in such a record."""
    found = keys_of(ours)
    records = {key.rsplit("/", 1)[0] for key in found}
    lacking = [it for it in keys_of(sample) - found if it.rsplit("/", 1)[0] in records]
    expect("keys that the editor writes", sorted(lacking), [])


def is_added(definition: Json) -> bool:
    return str(definition["doc"]).startswith("Levelloom: ")


def check_added_levels(levelloom: str, sample: Path) -> None:
    before, project = read(sample), sample.with_name("project.ron")
    project.write_text(
        f"""(size: (40, 30), art: (tileset: "{sample.name}", terrains: [("wall", "walls")],
        classes: [("start", "Player"), ("lock", "Door"), ("lever", "Button"), ("gate", "Door")]),
        passes: [(pass: Rooms(count: 9)), (pass: Corridors(loops: 0)), (pass: StartAndExit),
        (pass: Element(name: "lever_puzzle"))])"""
    )
    for _ in range(2):
        run(levelloom, "generate", project, "--seeds", "0..2", "-o", sample)
    after = read_ldtk(sample)
    added = [after["levels"].pop() for _ in range(2)]
    for key in ("entities", "layers", "levelFields"):
        after["defs"][key] = [it for it in after["defs"][key] if not is_added(it)]
    listed = [after["toc"][0]["instancesData"].pop()["iids"]["levelIid"] for _ in added]
    expect("the table of contents", listed, [level["iid"] for level in added])
    expect("the rest of the project", after | {"nextUid": before["nextUid"]}, before)
    check_keys({"levels": added}, {"levels": before["levels"]})
    run(levelloom, "generate", "sanctum", "--seeds", "0..2", "-o", sample.with_name("own.ldtk"))
    check_keys(read_ldtk(sample.with_name("own.ldtk")), before)


def main(levelloom: str, scratch: Path) -> None:
    shutil.copytree(SAMPLES / "ldtk", scratch, dirs_exist_ok=True, copy_function=shutil.copyfile)
    samples = sorted(scratch.glob("*.ldtk"))
    tally = sum((check_rules(levelloom, sample) for sample in samples), Counter[str]())
    check_added_levels(levelloom, scratch / "Typical_TopDown_example.ldtk")
    print(
        f"LDtk's rules hold: {tally['noisy']} of {tally['rules']} use Perlin noise, for which "
        f"{tally['differ']} of {tally['cells']} tiled cells differ"
    )


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
