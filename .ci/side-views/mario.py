"""Prints the project of a level of Super Mario Bros., as the Video Game Level Corpus writes it.

usage: mario.py LEVEL.txt
"""

import sys
from pathlib import Path

SOLID = "XQS?Bb[]<>"
ROWS_OF_SKY = 4


def project(text: str) -> str:
    rows = [["#" if glyph in SOLID else "." for glyph in line] for line in text.split()]
    width = len(rows[0])
    rows = [["."] * width for _ in range(ROWS_OF_SKY)] + rows
    lowest_ground = {
        x: y
        for x in range(width)
        for y in range(len(rows) - 1)
        if (rows[y][x], rows[y + 1][x]) == (".", "#")
    }
    for glyph, x in (("@", min(lowest_ground)), (">", max(lowest_ground))):
        rows[lowest_ground[x]][x] = glyph
    drawing = "".join(f'\n        "{"".join(row)}",' for row in rows)
    return f"""Project(
    format: 2,
    size: ({width}, {len(rows)}),
    body: (width: 0.75, height: 0.9),
    moves: Platformer(speed: 9.0, gravity: 40.0, jump_speed: 20.0, max_fall: 20.0),
    passes: [(pass: Drawing(rows: [{drawing}
    ]))],
    require: [],
)"""


if __name__ == "__main__":
    print(project(Path(sys.argv[1]).read_text(encoding="utf-8")))
