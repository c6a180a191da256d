#!/usr/bin/env python3
"""Read the table of `./dev bench` on stdin, and print docs/benchmarks.svg."""

import re
import sys
from html import escape

ROW = re.compile(r"^\| parser: ([^|]+), parse \|[^|]+\|[^|]+\| ([\d.]+) \|", re.MULTILINE)
LEFT, TOP, STEP, SCALE = 130, 50, 26, 340


def main() -> None:
    rows = [(name, float(ratio)) for name, ratio in ROW.findall(sys.stdin.read())]
    if not rows:
        sys.exit("bench_chart: the input has no `parser: ..., parse` rows")
    width = LEFT + SCALE * max(1.0, *(ratio for _, ratio in rows)) + 70
    bottom = TOP + STEP * len(rows)
    print(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{bottom + 10}"'
        ' font-family="sans-serif" font-size="13">\n'
        '<rect width="100%" height="100%" fill="white"/>\n'
        '<text x="10" y="20" font-weight="bold">'
        "Time to parse RON, against simdjson on the same data as JSON</text>\n"
        f'<text x="{LEFT + SCALE}" y="{TOP - 10}" text-anchor="middle">simdjson = 1</text>'
    )
    for index, (name, ratio) in enumerate(rows):
        top = TOP + STEP * index
        colour = "#2b6cb0" if ratio <= 1 else "#c05621"
        print(
            f'<text x="{LEFT - 8}" y="{top + 15}" text-anchor="end">{escape(name)}</text>\n'
            f'<rect x="{LEFT}" y="{top}" width="{SCALE * ratio:.0f}" height="20" fill="{colour}"/>\n'
            f'<text x="{LEFT + 6}" y="{top + 15}" fill="white">{ratio:.2f}</text>'
        )
    print(f'<path d="M{LEFT + SCALE} {TOP - 6}V{bottom}" stroke="black"/>\n</svg>')


if __name__ == "__main__":
    main()
