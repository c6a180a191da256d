"""Uses every command and flag of the `rondo` of release 0.1.0, as a user's script would.

python3 commands_0_1_0.py RONDO
"""

import json
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

FIXTURES = Path(__file__).resolve().parent / "fixtures"
RONDO = str(Path(sys.argv[1]).resolve())

TWICE = "(\n    a: 1,\n    a: 2,\n    a: 3,\n)\n"
BOSS = "e474c66a4b98b030/12a764fb66abc9cf"


def level(props: str, version: int = 1) -> str:
    return f'(version: {version}, pieces: [(id: "1", type: "t", props: ({props}))])\n'


class Commands(unittest.TestCase):
    """Each test runs in a copy of the fixtures."""

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name) / "work"
        shutil.copytree(FIXTURES, self.folder)
        self.stderr = ""

    def rondo_bytes(self, line: str, status: int = 0, stdin: str | bytes = b"") -> bytes:
        done = subprocess.run(
            [RONDO, *shlex.split(line)],
            cwd=self.folder,
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
        )
        self.stderr = done.stderr.decode()
        self.assertEqual(done.returncode, status, f"rondo {line}\n{self.stderr}")
        return done.stdout

    def rondo(self, line: str, status: int = 0, stdin: str | bytes = b"") -> str:
        """Checks the exit status, and returns stdout."""
        return self.rondo_bytes(line, status, stdin).decode()

    def data(self, ron: str | bytes) -> Any:
        return json.loads(self.rondo("to-json -", stdin=ron))

    def write(self, name: str, content: str | bytes) -> None:
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)

    def read_bytes(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def read(self, name: str) -> str:
        return self.read_bytes(name).decode()

    def check_includes(self, found: Any, expected: Any) -> None:
        """Equal, but for keys that a later release has added."""
        if isinstance(expected, dict):
            for key, value in expected.items():
                self.check_includes(found[key], value)
        elif isinstance(expected, list):
            self.assertEqual(len(found), len(expected))
            for index, value in enumerate(expected):
                self.check_includes(found[index], value)
        else:
            self.assertEqual(found, expected)

    def check_shared_options(self, command: str, arguments: str, stdin: str | bytes = b"") -> None:
        for flag in ("-h", "--help"):
            self.assertIn(f"rondo {command}", self.rondo(f"{command} {flag}"))
        self.rondo(command, 2)
        self.rondo(f"{command} --no-such-flag {arguments}", 2, stdin)
        self.rondo(f"{command} --strict {arguments} --max-diagnostics 5", 0, stdin)

    def test_help_and_version(self) -> None:
        for flag in ("-h", "--help", "help"):
            self.assertIn("check", self.rondo(flag))
        self.assertRegex(self.rondo("--version"), r"^rondo \d+\.\d+\.\d+")
        self.assertIn("--width", self.rondo("help fmt"))
        self.assertIn("verify", self.rondo("save --help"))
        self.rondo("", 2)
        self.rondo("no-such-command", 2)

    def test_shared_options(self) -> None:
        for command in ("check", "fmt", "to-json"):
            self.check_shared_options(command, "-", "(a: 1)")
        self.check_shared_options("get", "- a", "(a: 1)")
        self.check_shared_options("set", "- a 2", "(a: 1)")
        self.check_shared_options("remove", "- a", "(a: 1)")

    def test_check(self) -> None:
        self.write("good/a.ron", "(a: 1)")
        self.write("good/.hidden.ron", "(")
        self.write("good/other.txt", "(")
        self.write("twice.ron", TWICE)
        for flags in ("", "-j 1", "-j2", "--jobs 2", "--jobs=1", "--format text"):
            self.assertEqual(self.rondo(f"check {flags} good good/a.ron") + self.stderr, "")
        self.assertEqual(self.rondo("check twice.ron"), "")
        self.assertIn("twice.ron:3:5: warning: ", self.stderr)
        self.rondo("check --strict twice.ron", 1)
        self.rondo("check good/other.txt", 1)
        self.rondo("check -", 1, "[1 2]")
        self.assertIn("<stdin>:1:4: error: ", self.stderr)
        self.rondo("check missing.ron good/other.txt", 2)
        self.assertIn("other.txt", self.stderr)

    def test_check_as_json(self) -> None:
        def diagnostics(arguments: str, status: int = 0, stdin: str = "") -> list[Any]:
            lines = self.rondo(f"check --format json {arguments}", status, stdin).splitlines()
            return [json.loads(line) for line in lines]

        def check_keys(found: Any, **expected: object) -> None:
            self.check_includes(found, expected)
            self.assertIsInstance(found["message"], str)

        self.write("twice.ron", TWICE)
        first, _ = diagnostics("twice.ron")
        check_keys(first, file="twice.ron", line=3, column=5, offset=16)
        check_keys(first, severity="warning", code="duplicate-field")
        check_keys(first["notes"][0], file="twice.ron", line=2, column=5)
        check_keys(diagnostics("-", 1, "[1 2]")[0], file="<stdin>", severity="error")
        check_keys(diagnostics("missing.ron", 2)[0], code="io-not-found", line=0, column=0)

        for limit, shown in ((1, 1), (0, 2)):
            codes = [found["code"] for found in diagnostics(f"--max-diagnostics {limit} twice.ron")]
            self.assertEqual(codes.count("duplicate-field"), shown)

    def test_fmt(self) -> None:
        untidy = "(a:0x1,// one\nb:[1000000,2000000,3000000])"
        self.write("texts/a.ron", untidy)
        self.assertIn("a.ron", self.rondo("fmt --check texts", 1))
        self.assertEqual(self.read("texts/a.ron"), untidy)
        self.rondo("fmt -j 1 texts")
        self.rondo("fmt --check --jobs 2 texts/a.ron")
        self.assertIn("a: 0x1", self.read("texts/a.ron"))
        self.assertIn("// one", self.read("texts/a.ron"))
        self.assertEqual(self.data(self.read("texts/a.ron")), self.data(untidy))

        self.assertEqual(self.rondo("fmt --compact -", 0, "( a : [ 1 , 2 ] )"), "(a:[1,2])\n")
        self.assertIn("\n   b: ", self.rondo("fmt --indent 3 -", 0, untidy))
        self.assertIn("\n\t\t", self.rondo("fmt --tabs --width 12 -", 0, untidy))

        self.write("bad.ron", "[1 2]")
        self.rondo("fmt bad.ron", 1)
        self.assertEqual(self.read("bad.ron"), "[1 2]")

    def test_to_json(self) -> None:
        self.write("a.ron", "(a: [1, Some(2.50)], b: Id(None))")
        self.assertEqual(
            json.loads(self.rondo("to-json a.ron")), {"a": [1, 2.5], "b": {"Id": None}}
        )
        self.assertEqual(self.rondo("to-json --compact a.ron"), '{"a":[1,2.50],"b":{"Id":null}}\n')
        self.rondo("to-json -", 1, "(")

    def test_get(self) -> None:
        self.write("a.ron", r'(size: (0x10, 2), keys: {"up": "w\t"})')
        self.assertEqual(self.rondo("get a.ron size[0]"), "0x10\n")
        self.assertEqual(self.rondo("""get a.ron 'keys["up"]'"""), '"w\\t"\n')
        self.assertEqual(self.rondo("get --raw a.ron keys.up"), "w\t\n")
        self.assertEqual(self.rondo("get - .", 0, "[1]"), "[1]\n")
        self.rondo("get a.ron missing", 1)
        self.rondo("get missing.ron .", 2)

    def test_set_and_remove(self) -> None:
        self.write("a.ron", "// top\r\n(a: 1, /* b */ b: 2, c: 3, d: 4)")
        self.rondo("set a.ron a -5")
        self.rondo("set --string a.ron b -- --x")
        self.rondo("set a.ron e '[1, 2]'")
        self.rondo("remove a.ron c")
        expected = '// top\r\n(a: -5, /* b */ b: "--x", d: 4, e: [1, 2])'
        self.assertEqual(self.read("a.ron"), expected)
        self.rondo("set a.ron x.y 1", 1)
        self.rondo("remove a.ron x", 1)
        self.assertEqual(self.read("a.ron"), expected)
        self.assertEqual(self.rondo("set - [0] -inf", 0, "[1]"), "[-inf]")
        self.assertEqual(self.rondo("set - [0] 2", 0, "[Some(1)]"), "[2]")
        self.assertIn("warning", self.stderr)
        self.assertEqual(self.rondo("remove - [0]", 0, "[1, 2]"), "[2]")

        self.write("wide.ron", "\ufeff(a: 1)".encode("utf-16-le"))
        self.rondo("set wide.ron a 2")
        self.assertEqual(self.read_bytes("wide.ron"), "\ufeff(a: 2)".encode("utf-16-le"))

    def test_from_json(self) -> None:
        self.check_shared_options("from-json", "-", "1")
        self.write("a.json", '{"hp": [3, null]}')
        self.assertEqual(self.data(self.rondo("from-json a.json")), {"hp": [3, None]})
        self.assertEqual(self.rondo("from-json --compact a.json"), "(hp:[3,None])\n")
        self.assertEqual(self.rondo("from-json --compact --maps a.json"), '{"hp":[3,None]}\n')
        self.rondo("from-json -", 1, "{")

    def test_shared_options_of_scenes_and_saves(self) -> None:
        cave = "project/levels/cave.level"
        for command, arguments in {
            "tree": cave,
            "resolve": cave,
            "explain": f"{cave} {BOSS} speed",
            "diff": f"{cave} {cave}",
            "merge": f"{cave} {cave} {cave}",
            "assets scan": "project",
            "save dump": "saves/bank.sav",
            "save pack": "dumps/state.sav.ron -o new.sav",
            "save verify": "saves/bank.sav",
            "save map": "saves/MEXPWORL.8xv",
            "save init": "saves/MEXPWORL.8xv -o new.8xv",
        }.items():
            self.check_shared_options(command, arguments)

    def test_check_of_a_project(self) -> None:
        self.rondo("check --strict project manifest.ron dumps saves/slots.ron")
        self.write("project/odd.level", level(""))
        found = json.loads(self.rondo("check --format=json project/odd.level"))
        self.assertEqual(found["code"], "unknown-type")
        self.write("newer.level", level("", version=999))
        found = json.loads(self.rondo("check --format=json newer.level", 1))
        self.assertEqual(found["code"], "newer-version")

    def test_tree_resolve_and_explain(self) -> None:
        cave = "project/levels/cave.level"
        lines = self.rondo(f"tree {cave}").splitlines()
        self.assertEqual(len(lines), 11)
        self.assertIn(f"Boss (enemy, molds/fire_bat.mold) {BOSS}", lines[2])
        self.assertIn("(t) 1", self.rondo("tree -", 0, level("")))

        resolved = self.data(self.rondo(f"resolve {cave}"))
        self.assertEqual(resolved["pieces"], self.data(self.read("resolved/cave.ron"))["pieces"])
        self.rondo("resolve -", 1, level("", version=999))

        for piece in (BOSS, "82df9c60ae01b058"):
            explanation = self.rondo(f"explain {cave} {piece} speed")
            self.assertEqual(explanation.splitlines()[0], "speed = 3.0")
            self.assertRegex(explanation, r"(?s)project.ron.*/bat.mold.*fire_bat.*room.*cave.level")
        self.rondo(f"explain {cave} 99 speed", 1)

    def test_assets_scan(self) -> None:
        self.rondo("assets scan -j 1 --manifest new.ron project")
        stored = self.data(self.read("manifest.ron"))["assets"]
        self.assertEqual(self.data(self.read("new.ron"))["assets"], stored)

        (self.folder / "project/sprites/wings.png").rename(self.folder / "project/moved.png")
        self.assertIn("moved.png", self.rondo("assets scan --dry-run project"))
        self.assertFalse((self.folder / "project/moved.png.meta").exists())
        self.assertIn("moved.png", self.rondo("assets scan --jobs 2 project/molds"))
        meta = self.data(self.read("project/moved.png.meta"))
        self.assertEqual(stored[meta["id"]], "sprites/wings.png")
        image = self.data(self.read("project/molds/bat.mold"))["pieces"][1]["props"]["image"]
        self.assertEqual(image, {"id": meta["id"], "path": "moved.png"})
        self.rondo("assets scan missing", 2)

    def test_diff(self) -> None:
        self.write("a.level", level("speed: 1"))
        self.assertEqual(self.rondo("diff - a.level", 0, level("speed : 0x1 /* same */")), "")
        self.assertRegex(self.rondo("diff a.level -", 1, level("speed: 2")), "speed.*1.*2")
        self.rondo("diff a.level missing.level", 2)

    def test_merge(self) -> None:
        self.write("base", level("a: 1, b: 1"))
        self.write("ours", level("a: 2, b: 1"))
        self.write("theirs", level("a: 1, b: 3"))
        # As Git calls it, with the line that the release's manual gives.
        self.rondo("merge --name=levels/a.level base ours theirs")
        self.assertEqual(self.read("ours"), level("a: 2, b: 3"))

        self.write("empty", "")
        self.rondo("merge empty base base")
        self.write("newer", level("a: 1, b: 1", version=999))
        self.rondo("merge base ours newer", 1)
        self.rondo("merge base ours missing", 2)
        self.assertEqual(self.read("ours"), level("a: 2, b: 3"))

        self.write("theirs", level("a: 4, b: 1"))
        self.rondo("merge base ours theirs --name levels/a.level", 1)
        self.assertIn("levels/a.level", self.stderr)
        self.assertRegex(self.read("ours"), r"(?s)\n<{7} .*a: 2.*\n={7}\n.*a: 4.*\n>{7} ")

    def test_save_dump_and_pack(self) -> None:
        for name in ("bank.sav", "state.sav", "archive.sav", "MEXPWORL.8xv", "MEXPSAVE.8xv"):
            layout = "--layout saves/slots.ron" if name == "bank.sav" else ""
            dump = self.rondo(f"save dump {layout} --max-memory 100000 saves/{name}")
            stored = self.data(self.read(f"dumps/{name}.ron"))
            self.check_includes(self.data(dump), stored)
            self.rondo(f"save pack {layout} --max-memory 100000 dumps/{name}.ron --output {name}")
            again = self.rondo(f"save dump {layout} -", 0, self.read_bytes(name))
            self.check_includes(self.data(again), stored)

        packed = self.rondo_bytes("save pack - -o -", 0, self.read("dumps/MEXPWORL.8xv.ron"))
        self.assertEqual(packed, self.read_bytes("saves/MEXPWORL.8xv"))
        self.rondo("save dump --max-memory 4 saves/bank.sav", 1)

        self.write("notes.txt", "not a save")
        self.rondo("save pack dumps/state.sav.ron -o notes.txt", 2)
        self.assertEqual(self.read("notes.txt"), "not a save")
        self.rondo("save pack dumps/state.sav.ron -o notes.txt --force")
        self.rondo("save verify notes.txt")

    def test_save_verify(self) -> None:
        self.rondo("save verify saves/archive.sav saves/progress.sav.bak saves/MEXPSAVE.8xv")
        self.rondo("save verify --layout saves/slots.ron --max-memory 100000 saves/bank.sav")
        self.write("other.ron", '(slot_count: 16, slots: [(name: "other")])')
        self.rondo("save verify --layout other.ron saves/bank.sav", 1)
        self.rondo("save verify --max-memory 4 saves/bank.sav", 1)
        self.rondo("save verify -", 1, self.read_bytes("saves/bank.sav")[:-1])
        self.rondo("save verify missing.sav", 2)

    def test_save_map_and_init(self) -> None:
        self.assertIn("T.~H", self.rondo("save map saves/MEXPWORL.8xv"))
        self.assertIn("@=o~?", self.rondo("save map saves/MEXPSAVE.8xv --world saves/MEXPWORL.8xv"))

        played = self.read_bytes("saves/MEXPSAVE.8xv")
        self.rondo("save init saves/MEXPWORL.8xv -o saves/MEXPSAVE.8xv", 2)
        self.assertEqual(self.read_bytes("saves/MEXPSAVE.8xv"), played)
        self.rondo("save init saves/MEXPWORL.8xv --output saves/MEXPSAVE.8xv --force")
        start = self.rondo_bytes("save init - -o -", 0, self.read_bytes("saves/MEXPWORL.8xv"))
        self.assertEqual(start, self.read_bytes("saves/MEXPSAVE.8xv"))
        self.assertIn("@T", self.rondo("save map -", 0, start))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
