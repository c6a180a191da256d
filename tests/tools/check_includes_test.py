"""tools/check_includes.py finds each kind of wrong include, in small trees made for it."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CHECKER = Path(__file__).parents[2] / "tools" / "check_includes.py"
HEADERS = """
    base/include/rondo/detail/array.h parser/src/read/lexer.h parser/src/edit/plan.h
    io/include/rondo/files.h model/scene/src/editor/editing.h model/save/mexp/text/dump.h
    model/save/include/rondo/mexp/save.h
""".split()


def check(source: str, include: str) -> tuple[int, str]:
    with tempfile.TemporaryDirectory() as folder:
        for path in [*HEADERS, source]:
            file = Path(folder, path)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(f"\n#include {include}\n" if path == source else "")
        run = subprocess.run([sys.executable, CHECKER, folder], capture_output=True, text=True)
        return run.returncode, run.stderr


class Includes(unittest.TestCase):
    def test_those_that_point_down_pass(self) -> None:
        self.assertEqual(check("parser/src/edit/a.cpp", '"read/lexer.h"'), (0, ""))
        self.assertEqual(check("cli/commands/a.cpp", '"rondo/files.h"'), (0, ""))

    def test_each_wrong_one_is_named_with_its_line(self) -> None:
        for source, include, reason in [
            ("parser/src/read/a.cpp", '"edit/plan.h"', "higher layer"),
            ("model/scene/src/runtime/a.h", '"editor/editing.h"', "higher layer"),
            ("model/save/src/a.cpp", '"mexp/text/dump.h"', "higher layer"),
            ("model/save/src/a.cpp", '"rondo/mexp/save.h"', "higher layer"),
            ("parser/src/read/a.cpp", "<rondo/files.h>", "may not use io/"),
            ("io/src/a.cpp", '"read/lexer.h"', "private to parser/"),
            ("io/src/a.cpp", '"../../parser/src/read/lexer.h"', "private to parser/"),
            ("tests/parser/a.cpp", '"read/lexer.h"', "private to parser/"),
            ("parser/include/rondo/a.h", '"read/lexer.h"', "public header includes a private"),
            ("cli/commands/a.cpp", '"rondo/detail/array.h"', "only the public API"),
        ]:
            with self.subTest(source=source, include=include):
                status, output = check(source, include)
                self.assertEqual(status, 1)
                self.assertRegex(output, f"^{source}:2: error: .*{reason}")

    def test_a_new_folder_must_be_given_a_layer(self) -> None:
        status, output = check("parser/src/new/a.cpp", "<string>")
        self.assertEqual(status, 1)
        self.assertIn("in no layer", output)


if __name__ == "__main__":
    unittest.main()
