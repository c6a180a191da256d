#!/usr/bin/env python3
"""Tests the wildcards of the command for Windows, which is started with no shell.

usage: windows_wildcards.py [EMULATOR] ABSOLUTE_PATH_OF_RONDO
"""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

FILES = "b.ron a.ron ab.RON a.ron_old .hidden.ron Éa.ron x[1].ron x1.ron one/c.ron two/c.ron two/d.ron two/long.ron"


class Wildcards(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        for name in FILES.split():
            (self.folder / name).parent.mkdir(exist_ok=True)
            # Each file has one error, so the diagnostics say which files were read.
            (self.folder / name).write_bytes(b"(a = 1)")

    def rondo(self, *words: str, status: int = 0) -> str:
        done = subprocess.run(
            [*sys.argv[1:], *words], cwd=self.folder, capture_output=True, timeout=120, check=False
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout.decode()

    def checked(self, *words: str, status: int = 1) -> list[str]:
        output = self.rondo("check", "--format", "json", *words, status=status)
        return [json.loads(line)["file"] for line in output.splitlines()]

    def test_a_star_takes_neither_hidden_files_nor_longer_extensions(self) -> None:
        self.assertEqual(
            self.checked("*.ron"), ["a.ron", "ab.RON", "b.ron", "x1.ron", "x[1].ron", "Éa.ron"]
        )
        self.assertEqual(self.checked(".h*"), [".hidden.ron"])

    def test_a_question_mark_is_one_character(self) -> None:
        self.assertEqual(self.checked("?.ron", "?a.ron"), ["a.ron", "b.ron", "Éa.ron"])

    def test_case_is_ignored_beyond_ascii(self) -> None:
        self.assertEqual(self.checked("é*"), ["Éa.ron"])

    def test_brackets_are_ordinary_characters(self) -> None:
        self.assertEqual(self.checked("x[1].*"), ["x[1].ron"])

    def test_folders_may_have_wildcards(self) -> None:
        self.assertEqual(self.checked("*\\d.ron", "o*/*.ron"), ["two\\d.ron", "one/c.ron"])

    def test_a_path_may_begin_with_a_drive_or_the_long_prefix(self) -> None:
        # Wine shows the host's files as drive Z.
        folder = str(self.folder) if os.name == "nt" else "Z:" + str(self.folder).replace("/", "\\")
        for start in (folder, "\\\\?\\" + folder):
            self.assertEqual(self.checked(start + "\\b*"), [start + "\\b.ron"])

    def test_a_pattern_that_matches_nothing_is_reported(self) -> None:
        self.assertEqual(self.checked("*.level", status=2), ["*.level"])

    def test_an_option_keeps_its_pattern(self) -> None:
        self.assertEqual(self.checked("--exclude", "?.ron", "t*"), ["two/long.ron"])

    def test_queries_and_values_are_left_alone(self) -> None:
        (self.folder / "a.ron").write_bytes(b'(tags: ["old"])')
        self.rondo("set", "--string", "a.ron", "tags[]", "*")
        self.rondo("set", "a.ron", "tags[]", '"?.ron"')
        self.assertEqual(self.rondo("get", "a.ron", "tags"), '["old", "*", "?.ron"]\n')

    def test_every_command_that_takes_many_files_expands_them(self) -> None:
        (self.folder / "b.ron").write_bytes(b"(speed:1)")
        self.rondo("fmt", "b*")
        self.assertIn(b"speed: 1", (self.folder / "b.ron").read_bytes())
        self.assertIn("speed", self.rondo("schema", "infer", "b*"))
        # The file is no save, which is status 1. A missing file would be 2.
        self.rondo("save", "verify", "b*", status=1)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
