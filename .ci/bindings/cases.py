"""Holds each binding to the command line.

usage: cases.py write LEVELLOOM FOLDER    writes the cases, and checks their levels against the schema
       cases.py compare FOLDER LANGUAGE   compares what a language's driver has made of them

`cases.txt` has a line for each case: a sample or a file, a seed and a depth. For the case on line N,
counted from 0, a driver writes `LANGUAGE/N`: the level's JSON, or the error's kind and its message.
"""

import json
import subprocess
import sys
from pathlib import Path

from jsonschema import Draft202012Validator

ROOT = Path(__file__).resolve().parents[2]
SEEDS = [0, 1, 2, 3, 4, 5, 2**32, 2**53 + 1, 2**63, 2**64 - 1]
# Each bad project, with the kind of its error.
BAD = {
    "typo.ron": ("invalid", '(name: "é", passes: [(pass: Rooms(cuont: 3))])'.encode()),
    "link.ron": ("invalid", b'(passes: [\n  (pass: Import(file: "maps/gone.tmx"))])'),
    "unmet.ron": ("unmet", b"(require: [Solvable], attempts: 2, passes: [(pass: Fill)])"),
    "latin.ron": ("file", b'(\n  name: "caf\xe9")'),
    "short.loom": ("invalid", b'{"bundle": 1, "files": {'),
}


def closed(schema: object) -> object:
    """The schema with no room for keys that it does not list, so that none goes undocumented."""
    if not isinstance(schema, dict):
        return schema
    inner = {key: closed(value) for key, value in schema.items()}
    return inner | {"additionalProperties": False} if "required" in schema else inner


def write(levelloom: str, folder: Path) -> None:
    def run(*arguments: object) -> subprocess.CompletedProcess[bytes]:
        return subprocess.run([levelloom, *map(str, arguments)], cwd=folder, capture_output=True)

    cases = [
        (sample.stem, seed, 1 + index % (10 if sample.stem == "descent" else 2))
        for sample in sorted(ROOT.glob("projects/*.ron"))
        for index, seed in enumerate(SEEDS)
    ]
    # One bundle has every pass and shared files, and the other a Tiled map with its tileset.
    run("generate", "hexkeep", "-o", "map.tmx").check_returncode()
    run("import", "map.tmx", "-o", "imported.ron").check_returncode()
    for project in (ROOT / "tests/format1/project.ron", folder / "imported.ron"):
        run("bundle", project, "-o", f"{project.stem}.loom").check_returncode()
        cases += [(f"{project.stem}.loom", seed, 1) for seed in SEEDS[:2]]
    for name, (_, contents) in BAD.items():
        (folder / name).write_bytes(contents)
        cases.append((name, 1, 1))

    schema = json.loads((ROOT / "docs/level.schema.json").read_text())
    Draft202012Validator.check_schema(schema)
    validator = Draft202012Validator(json.loads(json.dumps(closed(schema))))
    (folder / "expected").mkdir()
    for index, (name, seed, depth) in enumerate(cases):
        result = run("generate", name, "--seed", seed, "--depth", depth, "--format", "json")
        if name in BAD:
            assert result.returncode != 0, name
            message = result.stderr.decode().replace("error: ", "").strip()
            expected = f"{BAD[name][0]}: {message}".encode()
        else:
            result.check_returncode()
            expected = result.stdout
            validator.validate(json.loads(expected))
        (folder / "expected" / str(index)).write_bytes(expected)
    gallery = run("generate", "tower", "--seed", 5, "--level", "gallery", "--format", "json")
    (folder / "expected/gallery").write_bytes(gallery.stdout)
    (folder / "cases.txt").write_text("".join(f"{a} {b} {c}\n" for a, b, c in cases))
    print(f"schema: {len(cases) - len(BAD)} levels fit")


def compare(folder: Path, language: str) -> None:
    cases = (folder / "cases.txt").read_text().splitlines()
    for name, case in [*enumerate(cases), ("gallery", "a level of tower")]:
        expected, found = ((folder / it / str(name)).read_bytes() for it in ("expected", language))
        if found != expected:
            sys.exit(f"{language} differs for {case}:\n{found[:300]!r}\n{expected[:300]!r}")
    print(f"{language}: {len(cases)} cases equal the command line's")


if __name__ == "__main__":
    if sys.argv[1] == "write":
        write(sys.argv[2], Path(sys.argv[3]))
    else:
        compare(Path(sys.argv[2]), sys.argv[3])
