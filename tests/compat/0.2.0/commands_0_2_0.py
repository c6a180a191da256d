"""Uses every command and flag that release 0.2.0 adds to `rondo`, as a user's script would.

python3 commands_0_2_0.py RONDO
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROJECT = Path(__file__).resolve().parent / "fixtures" / "project"
RONDO = Path(sys.argv[1]).resolve()


class Commands(unittest.TestCase):
    """Each test runs in a copy of the stored project."""

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = shutil.copytree(PROJECT, Path(scratch.name) / "work")

    def run_line(self, line: str, status: int = 0, stdin: bytes = b"") -> str:
        """Checks the exit status, and returns stdout. Git finds `rondo` on the PATH."""
        path = f"{RONDO.parent}{os.pathsep}{os.environ['PATH']}"
        done = subprocess.run(
            shlex.split(line),
            cwd=self.folder,
            env=os.environ | {"PATH": path},
            input=stdin,
            capture_output=True,
        )
        self.assertEqual(done.returncode, status, f"{line}\n{done.stderr.decode()}")
        return done.stdout.decode()

    def rondo(self, line: str, status: int = 0, stdin: bytes = b"") -> str:
        return self.run_line(f"{shlex.quote(str(RONDO))} {line}", status, stdin)

    def test_check_and_fmt(self) -> None:
        self.rondo("check --strict .")
        (self.folder / "items/anvil.ron").write_text("(weight:99)\n")
        self.rondo("check items", 1)
        self.rondo("check --syntax-only items")
        self.rondo("check --exclude anvil.ron --exclude other.ron items")
        self.rondo("check --schema schemas/game/Item.schema.ron -", 1, b"(weight: 99)")
        self.rondo("fmt --check items", 1)
        self.rondo("fmt --check --exclude anvil.ron items")

    def test_schema_infer(self) -> None:
        self.assertIn('"weight"', self.rondo("schema infer --exclude other.ron items"))
        for flag in ("-o", "--output"):
            self.rondo(f"schema infer items {flag} item.schema.ron")
            self.rondo("check --schema item.schema.ron -", 1, b'(weight: "much")')

    def test_set_appends(self) -> None:
        (self.folder / "a.ron").write_text("(tags: [1])")
        self.rondo("set a.ron 'tags[]' 2")
        self.assertEqual(json.loads(self.rondo("to-json a.ron")), {"tags": [1, 2]})

    def test_explain_takes_a_path(self) -> None:
        self.assertIn("1.5", self.rondo("explain cave.level 4 at.x"))

    def test_refs(self) -> None:
        self.assertIn("room.mold", self.rondo("refs bat.mold"))
        self.rondo("refs --project . ghost", 1)

    def test_rename(self) -> None:
        self.assertIn("bat.mold", self.rondo("rename property --dry-run at place"))
        self.rondo("refs place", 1)
        self.rondo("rename property --project . at place")
        self.assertIn("1.5", self.rondo("explain cave.level 4 place.x"))
        self.rondo("rename type --dry-run --project . enemy foe")
        self.rondo("rename type enemy foe")
        self.assertIn('"foe"', self.rondo("resolve cave.level"))

    def test_diff_takes_any_ron(self) -> None:
        line = self.rondo("diff --format json items/sword.ron -", 1, b"(weight: 5)")
        expected = {"type": "changed", "path_before": "weight", "path_after": "weight"}
        expected |= {"before": "4", "after": "5"}
        self.assertLessEqual(expected.items(), json.loads(line).items())

    def merged(self, flags: str, status: int) -> str:
        for name, value in (("base", 1), ("ours", 2), ("theirs", 3)):
            (self.folder / name).write_text(f"(\n    a: {value},\n)\n")
        self.rondo(f"merge {flags} base ours theirs", status)
        return (self.folder / "ours").read_text()

    def test_merge_takes_any_ron(self) -> None:
        self.assertIn("a: 2", self.merged("--ours", 0))
        self.assertIn("a: 3", self.merged("--theirs --name a.ron", 0))
        labels = "--our-label L --base-label B --their-label R"
        text = self.merged(f"--diff3 --marker-size 3 {labels}", 1)
        self.assertLessEqual({"<<< L", "||| B", ">>> R"}, set(text.splitlines()))

    def test_git_install(self) -> None:
        self.run_line("git init --quiet")
        self.rondo("git install")
        self.assertIn("merge: rondo", self.run_line("git check-attr merge cave.level"))

    def test_lsp(self) -> None:
        messages: list[dict[str, object]] = [
            {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
            {"id": 2, "method": "shutdown"},
            {"method": "exit"},
        ]
        bodies = [json.dumps({"jsonrpc": "2.0"} | message) for message in messages]
        stream = "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies)
        for line in ("lsp", "lsp --stdio"):
            self.assertIn("completionProvider", self.rondo(line, 0, stream.encode()))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
