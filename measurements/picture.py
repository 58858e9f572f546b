"""Prints a formation as an SVG picture."""

import argparse
import re

from formation import EMPTY, Formation
from games import zone_of

GLYPHS = dict(zip("KRBGSNLP", "玉飛角金銀桂香歩", strict=True))
RANK_LETTERS = "abcdefghi"
CELL, RIM = 36, 18


def draw(formation: Formation) -> str:
    cells, files = formation.with_pawns(), formation.zone.files
    ranks = len(cells) // files
    right, bottom = files * CELL + 1, RIM + ranks * CELL
    grid = [f"M1 {RIM + rank * CELL}H{right}" for rank in range(ranks + 1)]
    grid += [f"M{1 + file * CELL} {RIM}V{bottom}" for file in range(files + 1)]

    def text(column: float, row: float, size: int, content: object) -> str:
        x, y = 1 + (column + 0.5) * CELL, RIM + (row + 0.5) * CELL + 0.36 * size
        return f'<text x="{x:.0f}" y="{y:.0f}" font-size="{size}">{content}</text>'

    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{right + RIM}" height="{bottom + 1}" text-anchor="middle">',
            '<rect width="100%" height="100%" fill="#f0d9a0"/>',
            f'<path d="{"".join(grid)}" stroke="#5a4020"/>',
            *(text(file, -0.75, 12, files - file) for file in range(files)),
            *(text(files - 0.25, rank, 12, RANK_LETTERS[files - ranks + rank]) for rank in range(ranks)),
            *(text(i % files, i // files, 24, GLYPHS[cell]) for i, cell in enumerate(cells) if cell != EMPTY),
            "</svg>",
        ]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant")
    parser.add_argument("formation", help="as best_formation.py prints it")
    args = parser.parse_args()
    zone = zone_of(args.variant)
    ranks = re.sub("[1-9]", lambda digit: EMPTY * int(digit[0]), args.formation).split("/")
    if [len(rank) for rank in ranks] != [zone.files] * zone.ranks or set("".join(ranks)) - {EMPTY, *GLYPHS}:
        parser.error(f"a formation of {args.variant} is {zone.ranks} by {zone.files} squares of {''.join(GLYPHS)}")
    print(draw(Formation(zone, "".join(ranks))))


if __name__ == "__main__":
    main()
