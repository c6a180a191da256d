#!/usr/bin/env python3
"""Check the code samples of a Markdown page, in order, in a scratch copy of the files it names.

cpp, c    Compiled without warnings. One that has a main is run, and must exit with 0.
console   Each `$ ` line is run, and must print the lines below it. A line `...` stands for any.
ron       Must parse, as it is or as the fields of a struct. One that begins with a line
          such as `// game/a.ron` is saved there, for the samples after it.
sh        Must be valid shell. Its `./dev run` lines are run, and must exit with 0. Its `rondo`
          lines must use commands and options that exist.
cmake     Must be valid CMake.
toml      Must parse.
lua       Must be valid Lua, by Neovim, which also runs it in tests/lsp/.
"""

import argparse
import difflib
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"^( *)```(\S*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
NOT_CODE = {"text", "json", "gitattributes", "gitignore"}
# Others could take long, or reach outside the scratch copy.
RUNNABLE = re.compile(r"(rondo|\./dev run|cat|cp|diff|echo|grep|head|ls|mv|printf|sed) ")
WARNINGS = ["-Wall", "-Wextra", "-Wconversion", "-Werror"]


class BrokenSample(Exception):
    pass


class Checker:
    def __init__(self, arguments: argparse.Namespace, scratch: Path) -> None:
        self.arguments = arguments
        self.scratch = scratch
        text = arguments.page.read_text(encoding="utf-8")
        for folder in ("corpus", "examples", "tests"):
            if f"{folder}/" in text:
                shutil.copytree(ROOT / folder, scratch / folder)
        (scratch / "dev").write_text('#!/bin/sh\nshift\nexec rondo "$@"\n')
        (scratch / "dev").chmod(0o755)
        path = f"{arguments.rondo.resolve().parent}{os.pathsep}{os.environ['PATH']}"
        self.environment = {**os.environ, "PATH": path}

    def run(self, command: list[str], stdin: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command,
            input=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=self.scratch,
            env=self.environment,
            encoding="utf-8",
            errors="replace",
        )

    def require(self, command: list[str], stdin: str = "") -> str:
        done = self.run(command, stdin)
        if done.returncode != 0:
            raise BrokenSample(f"{command[0]} exited with {done.returncode}\n{done.stdout}")
        return done.stdout

    def check(self, language: str, code: str) -> None:
        if language == "cpp":
            self.check_program(code, ["-x", "c++", "-std=c++20"])
        elif language == "c":
            self.check_program(code, ["-x", "c", "-std=c99", "-pedantic"])
        elif language == "console":
            self.check_console(code)
        elif language == "ron":
            self.check_ron(code)
        elif language == "toml":
            self.require(
                [sys.executable, "-c", "import tomllib; tomllib.load(open(0, 'rb'))"], code
            )
        elif language == "lua":
            check = "lua if not loadstring(io.read('*a')) then os.exit(1) end"
            self.require(["nvim", "--headless", "--clean", "--cmd", check, "--cmd", "quit"], code)
        elif language == "sh":
            self.check_shell(code)
        elif language == "cmake":
            (self.scratch / "sample.cmake").write_text(f"function(unused)\n{code}endfunction()\n")
            self.require(["cmake", "-P", "sample.cmake"])
        else:
            raise BrokenSample(f"nothing checks `{language}`; mark what is not code as `text`")

    def check_program(self, code: str, language: list[str]) -> None:
        command = [self.arguments.compiler, *self.arguments.flag, *WARNINGS, *language, "-"]
        if re.search(r"\bint main\(", code):
            self.require([*command, "-x", "none", *self.arguments.link, "-o", "sample"], code)
            self.require(["./sample"])
        else:
            self.require([*command, "-fsyntax-only"], code)

    def check_console(self, code: str) -> None:
        before, *steps = re.split(r"^\$ ", code, flags=re.MULTILINE)
        if before.strip():
            raise BrokenSample("it has to start with a `$ ` line")
        for step in steps:
            command, _, expected = step.replace("\\\n", "").partition("\n")
            if not RUNNABLE.match(command):
                raise BrokenSample(f"the tests will not run `{command}`; mark the block as `sh`")
            compare(command, expected, self.run(["sh", "-c", command]).stdout)

    def check_ron(self, code: str) -> None:
        if named := re.match(r"// (game/[\w.]+)\n", code):
            (self.scratch / "game").mkdir(exist_ok=True)
            (self.scratch / named[1]).write_text(code, encoding="utf-8")
        if self.run(["rondo", "check", "-"], f"(\n{code})").returncode != 0:
            self.require(["rondo", "check", "-"], code)

    def check_shell(self, code: str) -> None:
        self.require(["sh", "-n"], code)
        for line in re.findall(r"^\./dev run .*", code, flags=re.MULTILINE):
            self.require(["sh", "-c", line])
        for line in re.findall(r"^rondo .*[^\\\n]$", code, flags=re.MULTILINE):
            words = shlex.split(line, comments=True)
            name = words[1:3] if words[1] in ("assets", "save") else words[1:2]
            manual = self.require(["rondo", *name, "--help"])
            for option in re.findall(r" (--[a-z-]+)", " ".join(words).partition(" | ")[0]):
                if option not in manual:
                    raise BrokenSample(f"`rondo {' '.join(name)}` has no option {option}")


def compare(command: str, expected: str, printed: str) -> None:
    wanted, found = (
        [line.rstrip() for line in text.rstrip().splitlines()] for text in (expected, printed)
    )
    pattern = "".join("(.*\n)*?" if x.strip() == "..." else re.escape(x) + "\n" for x in wanted)
    if not re.fullmatch(pattern, "".join(line + "\n" for line in found)):
        changes = difflib.unified_diff(wanted, found, "the page", "the command", lineterm="")
        raise BrokenSample("\n".join([f"`{command}` prints something else", *changes]))


def count_broken(page: Path, samples: list[re.Match[str]], checker: Checker) -> int:
    broken = 0
    for sample in samples:
        indent, language, code = sample.groups()
        try:
            checker.check(language, textwrap.dedent(code) if indent else code)
        except BrokenSample as fault:
            line = sample.string.count("\n", 0, sample.start()) + 1
            print(f"{page}:{line}: {fault}")
            broken += 1
    return broken


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("page", type=Path)
    parser.add_argument("--rondo", type=Path, required=True, help="the built command")
    parser.add_argument("--compiler", required=True, help="g++ or clang++")
    parser.add_argument("--flag", action="append", default=[], help="one for compiling")
    parser.add_argument("--link", action="append", default=[], help="a library, or a flag")
    arguments = parser.parse_args()

    blocks = BLOCK.finditer(arguments.page.read_text(encoding="utf-8"))
    samples = [block for block in blocks if block[2] not in NOT_CODE]
    with tempfile.TemporaryDirectory(prefix="rondo-samples-") as scratch:
        broken = count_broken(arguments.page, samples, Checker(arguments, Path(scratch)))
    print(f"{arguments.page.name}: {len(samples) - broken} of {len(samples)} samples work")
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main())
