#!/usr/bin/env python3
"""Put the saved output of one `./dev bench` run into docs/benchmarks.md and its chart."""

import argparse
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from bench_chart import Job, draw

# The page's first table: what to call a row there, and a pattern for its whole name. Where several
# rows match, the table shows the one that is worst for Rondo.
HEADLINES = [
    ("Parse the level", r"parser: level of 5,000, parse"),
    ("Parse it and read every value", r"parser: level of 5,000, parse and read"),
    ("Parse canada, citm_catalog and twitter: the worst", r"\w+: (canada|citm_catalog|twitter).*"),
    ("Parse real files under 600 bytes", r"parser: .*under 600 bytes.*"),
    ("Pull each piece's name", r"pull: .*name.*"),
    ("Pull every value", r"pull: .*every value.*"),
    ("The level into structs, and free them", r"bind: .* into structs, against On-Demand"),
    ("The level into structs, against Rust", r"bind: .* into structs, against serde"),
    ("Write the level", r"write: .* from values, pretty, against yyjson.*"),
    ("Parse it with no vector kernel", r"kernels: .*, no vector kernel"),
    ("Parse it in WebAssembly", r"kernels: .*, WebAssembly under Node"),
]

# The chart's groups. Each has a bar for the peer of every row that its pattern matches.
JOBS = [
    ("Parse the level", r"parser: level of 5,000, (parse|against .*)"),
    ("Parse small real files", r"parser: small real files, (parse|against .*)"),
    ("Pull each piece's name", r"pull: .*name.*"),
    ("Pull every value of the level", r"pull: .*every value.*"),
    ("Read the level into structs, and free them", r"bind: .* into structs, .*"),
    ("Write the level", r"write: .* from values, pretty, .*"),
    ("Parse the level with no vector kernel", r"kernels: .*, no vector kernel.*"),
    ("Parse the level in WebAssembly", r"kernels: .*, WebAssembly under Node"),
]

# A row's part is the word before its colon. Any other part follows these, under that word.
PARTS = {
    "parser": "Parsing",
    "kernels": "Other kernels",
    "pull": "The pull reader",
    "bind": "Binding",
    "schema": "Schemas",
    "index": "The index",
    "write": "Writing",
    "format": "Formatting",
    "edit": "Editing",
    "check": "`rondo check`",
    "scaling": "Ten times the input",
    "tolerant": "Parsing broken text",
    "headers": "Headers",
    "scene": "Scenes",
    "editor": "The scene editor",
    "lsp": "The language server",
    "merge": "Merging",
    "assets": "Assets",
    "save": "Saves",
    "mexp": "MExp saves",
}

SECONDS = {"ns": 1e-9, "µs": 1e-6, "ms": 1e-3, "s": 1.0}


@dataclass
class Row:
    name: str
    # Ours, peer, ratio, target and result. The first is empty if the row was not measured.
    cells: list[str]

    def is_timed(self) -> bool:
        return bool(self.cells[0]) and self.cells[0].split(" ")[1] in SECONDS

    def peer(self) -> str:
        """From a cell such as `1.40 ms (simdjson)`."""
        return self.cells[1].split(" ", 2)[2][1:-1]

    def peer_multiple(self) -> float:
        """The peer's time divided by Rondo's."""
        ours, theirs = (cell.split(" ") for cell in self.cells[:2])
        return float(theirs[0]) * SECONDS[theirs[1]] / (float(ours[0]) * SECONDS[ours[1]])


def read_rows(run: str) -> list[Row]:
    lines = re.findall(r"^\|( \w+: .*)\|$", run, re.MULTILINE)
    cells = [[cell.strip() for cell in line.split("|")] for line in lines]
    return [Row(name, rest) for name, *rest in cells]


def timed(rows: list[Row], pattern: str) -> list[Row]:
    return [row for row in rows if row.is_timed() and re.fullmatch(pattern, row.name)]


def faults(rows: list[Row]) -> list[str]:
    """Why this run cannot be published."""
    found = [f"`{row.name}` failed" for row in rows if row.cells[-1].startswith("**failed**")]
    patterns = dict.fromkeys(pattern for _, pattern in HEADLINES + JOBS)
    return found + [f"no timed row matches `{each}`" for each in patterns if not timed(rows, each)]


def table(rows: list[Row]) -> str:
    lines = ["| Row | Ours | Peer | Ratio | Target | Result |", "|---|---|---|---|---|---|"]
    lines += [f"| {' | '.join([row.name, *row.cells])} |".replace("  ", " ") for row in rows]
    return "\n".join(lines)


def headlines(rows: list[Row]) -> str:
    worst = {name: min(timed(rows, pattern), key=Row.peer_multiple) for name, pattern in HEADLINES}
    return table([Row(name, row.cells) for name, row in worst.items()])


def results(run: str, rows: list[Row]) -> str:
    parts: dict[str, list[Row]] = {part: [] for part in PARTS}
    for row in rows:
        part, name = row.name.split(": ", 1)
        parts.setdefault(part, []).append(Row(name, row.cells))
    machine = "\n".join(re.findall(r"^- .*", run, re.MULTILINE))
    tables = [f"### {PARTS.get(part, part)}\n\n{table(own)}" for part, own in parts.items() if own]
    return "\n\n".join([machine, *tables])


def chart(rows: list[Row]) -> str:
    return draw(
        [
            Job(name, [(row.peer(), row.peer_multiple()) for row in timed(rows, pattern)])
            for name, pattern in JOBS
        ]
    )


def with_section(page: str, name: str, content: str) -> str:
    before, start, rest = page.partition(f"<!-- {name}: written by tools/bench_page.py -->")
    _, end, after = rest.partition("<!-- end -->")
    if not end:
        sys.exit(f"bench_page: the page has lost the comments around its {name}")
    return f"{before}{start}\n\n{content}\n\n{end}{after}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path, help="the file that holds the run's output")
    parser.add_argument("--docs", type=Path, default=Path(__file__).parent.parent / "docs")
    arguments = parser.parse_args()
    try:
        run = arguments.run.read_text(encoding="utf-8")
    except OSError as error:
        parser.error(f"cannot read {arguments.run}: {error.strerror}")
    rows = read_rows(run)
    if found := faults(rows):
        sys.exit(
            "\n  ".join([f"bench_page: nothing was written, since in {arguments.run}", *found])
        )
    path = arguments.docs / "benchmarks.md"
    page = with_section(path.read_text(encoding="utf-8"), "headlines", headlines(rows))
    path.write_text(with_section(page, "results", results(run, rows)), encoding="utf-8")
    path.with_suffix(".svg").write_text(chart(rows), encoding="utf-8")


if __name__ == "__main__":
    main()
