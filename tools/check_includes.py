#!/usr/bin/env python3
"""Fails on an #include that points the wrong way, or into another target's sources.

usage: check_includes.py [ROOT]
"""

import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Part:
    """A folder whose include/ is public and whose other headers are its own."""

    folder: str
    # The parts whose public headers it may include.
    uses: str = ""
    # Its folders and files, lowest first. Each may include those of its own and earlier layers.
    layers: tuple[str, ...] = ()
    # Whether it may include the headers in rondo/detail/.
    sees_detail: bool = True


LIBRARIES = "base parser parser/json io model/assets model/scene model/save model/save/scene_state"

PARTS = (
    Part("base"),
    Part(
        "parser",
        "base",
        layers=(
            "src/compact.h src/text src/storage.h src/storage.cpp",
            "src/read src/simd",
            "src/document src/schema/field_reader.cpp src/schema/version.cpp",
            "src/syntax",
            "src/diagnose src/compare",
            "src/syntax/tolerant src/parser.cpp",
            "src/format src/write src/pull",
            "src/edit src/json",
            "src/bind src/c src/schema",
        ),
    ),
    Part("parser/json", "base parser"),
    Part("io", "base parser"),
    Part("model/common"),
    Part("model/assets", "base parser io"),
    Part(
        "model/scene",
        "base parser io model/assets",
        layers=(
            "src/access.h src/piece_id.cpp",
            "src/level_file",
            "src/merge",
            "src/storage",
            "src/project",
            "src/flatten",
            "src/runtime",
            "src/editor",
            "src/names",
        ),
    ),
    Part(
        "model/save",
        "base parser io",
        layers=("src", "mexp include/rondo/mexp", "game_formats.cpp"),
    ),
    Part("model/save/scene_state", "base parser io model/scene model/save"),
    Part("reports", LIBRARIES, sees_detail=False),
    Part(
        "lsp",
        LIBRARIES,
        layers=(
            "protocol",
            "workspace",
            "meaning",
            "features",
            "server.h server.cpp serve.h serve.cpp",
        ),
        sees_detail=False,
    ),
    Part("cli", LIBRARIES, layers=("framework", "common", "commands main.cpp"), sees_detail=False),
    Part("examples", LIBRARIES, sees_detail=False),
    Part("fuzz", LIBRARIES),
    Part("bench", LIBRARIES),
    Part("tests", LIBRARIES),
)

# Who may include headers that are not public. model/common/ is no target, reports/ and lsp/ are parts
# of the command, and tests and benchmarks use the fuzzers' generators and checks.
SHARES_SOURCES = {
    ("model/assets", "model/common"),
    ("model/scene", "model/common"),
    ("lsp", "reports"),
    ("cli", "reports"),
    ("cli", "lsp"),
    ("fuzz", "reports"),
    ("fuzz", "lsp"),
    ("tests", "lsp"),
    ("tests", "fuzz"),
    ("bench", "fuzz"),
}
# The one header of rondo::scene_state lies among those of rondo::save.
OWNERS = {"model/save/include/rondo/scene_state.h": "model/save/scene_state"}

INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*(?:"([^"\n]+)"|<(rondo/[^>\n]+)>)', re.MULTILINE)


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder + "/")


def part_of(path: str) -> Part:
    owned = OWNERS.get(path, path)
    return max(
        (part for part in PARTS if is_within(owned, part.folder)), key=lambda part: len(part.folder)
    )


def is_public(path: str) -> bool:
    return "/include/rondo/" in path


def layer_of(path: str) -> int | None:
    """The layer of the longest entry that holds the file."""
    part = part_of(path)
    holders = [
        (len(entry), number)
        for number, layer in enumerate(part.layers)
        for entry in layer.split()
        if is_within(path, f"{part.folder}/{entry}")
    ]
    return max(holders)[1] if holders else None


def resolve(source: str, name: str, files: set[str]) -> str | None:
    """The file that an include names. One of the source's own part wins, as in the build."""
    beside = os.path.normpath(f"{os.path.dirname(source)}/{name}").replace(os.sep, "/")
    if beside in files:
        return beside
    found = [path for path in files if f"/{path}".endswith(f"/{name}")]
    own = part_of(source)

    def distance(path: str) -> tuple[bool, bool, int, str]:
        part = part_of(path)
        return part != own, (own.folder, part.folder) not in SHARES_SOURCES, len(path), path

    return min(found, key=distance, default=None)


def fault_of(source: str, target: str) -> str | None:
    here, there = part_of(source), part_of(target)
    if not is_public(target):
        if is_public(source):
            return "a public header includes a private one"
        if here != there and (here.folder, there.folder) not in SHARES_SOURCES:
            return f"it is private to {there.folder}/"
    elif here != there and there.folder not in here.uses.split():
        return f"{here.folder}/ may not use {there.folder}/"
    elif "/detail/" in target and not here.sees_detail:
        return f"{here.folder}/ may use only the public API"
    lower, upper = layer_of(source), layer_of(target)
    if here == there and lower is not None and upper is not None and upper > lower:
        return "it lies in a higher layer"
    return None


def faults_in(root: Path) -> Iterator[str]:
    files = {
        path.relative_to(root).as_posix()
        for part in PARTS
        for path in (root / part.folder).rglob("*")
        if path.suffix in (".h", ".c", ".cpp")
    }
    for source in sorted(files):
        if part_of(source).layers and not is_public(source) and layer_of(source) is None:
            yield f"{source}:1: error: the file is in no layer of {Path(__file__).name}"
        text = (root / source).read_text(encoding="utf-8")
        for include in INCLUDE.finditer(text):
            target = resolve(source, include[1] or include[2], files)
            if target is not None and (fault := fault_of(source, target)):
                line = text.count("\n", 0, include.start()) + 1
                yield f"{source}:{line}: error: cannot include {target}: {fault}"


def main() -> int:
    faults = list(
        faults_in(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent)
    )
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
