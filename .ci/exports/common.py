"""What the checks of exports share."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from jsonschema import Draft7Validator

Json = Any
HERE = Path(__file__).resolve().parent
SAMPLES = HERE.parents[2] / "shared" / "samples"
GID_BITS = 0x0FFFFFFF


def run(*command: object) -> str:
    done = subprocess.run(
        [str(word) for word in command], capture_output=True, text=True, check=False
    )
    if done.returncode != 0 or "ERROR" in done.stderr:
        sys.exit(f"{command} failed: {done.stderr}")
    return done.stdout


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        sys.exit(f"{what}: found {str(found)[:600]}\nwanted {str(wanted)[:600]}")


def read(path: Path) -> Json:
    return json.loads(path.read_text(encoding="utf-8"))


def read_ldtk(path: Path) -> Json:
    """An LDtk project, which must fit LDtk's schema."""
    project = read(path)
    faults = Draft7Validator(read(SAMPLES / "ldtk" / "ldtk-1.5.3.schema.json")).iter_errors(project)
    expect(f"{path} schema", [fault.message[:200] for fault in faults], [])
    return project
