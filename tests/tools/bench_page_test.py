"""tools/bench_page.py puts a run's rows into a copy of the benchmarks' page."""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).parents[2]
OTHER_HEADLINES = [
    "parser: level of 5,000, parse and read",
    "parser: canada, compact",
    "parser: small real files, parse",
    "parser: real files under 600 bytes",
    "pull: each piece's name",
    "pull: every value",
    "bind: level into structs, against On-Demand",
    "bind: level into structs, against serde",
    "write: level from values, pretty, against yyjson",
    "kernels: level, no vector kernel",
    "kernels: level, WebAssembly under Node",
]
RUN = """- Processor: an abacus

| Row | Ours | Peer | Ratio | Target | Result |
|---|---|---|---|---|---|
| parser: level of 5,000, parse | 800 µs (Rondo) | 2.00 ms (simdjson) | 0.40 | at most 1 | met |
| parser: level of 5,000, against a snail | 1.00 ms (Rondo) | 1.00 s (snail) | 0.001 | | |
| parser: level of 5,000, against yyjson | | | | | skipped: absent |
| parser: twitter, pretty | 3.00 ms (Rondo) | 2.00 ms (hare) | 1.50 | | |
| parser: twitter, size of the text | 9.00 MB (RON) | 1.00 MB (twin) | 9.00 | | |
| weaving: one rug | 1.00 s (Rondo) | 2.00 s (loom) | 0.50 | | |
""" + "".join(f"| {name} | 1 s (Rondo) | 1 s (peer) | 1.00 | | |\n" for name in OTHER_HEADLINES)


def page_and_chart(*runs: str) -> tuple[str, str]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copy(ROOT / "docs" / "benchmarks.md", folder)
        for run in runs:
            (folder / "run").write_text(run, encoding="utf-8")
            command = [sys.executable, f"{ROOT}/tools/bench_page.py", f"{name}/run", "--docs", name]
            subprocess.run(command, check=True, capture_output=True, text=True)
        return (
            (folder / "benchmarks.md").read_text(encoding="utf-8"),
            (folder / "benchmarks.svg").read_text(encoding="utf-8"),
        )


class Page(unittest.TestCase):
    def test_every_row_is_under_its_part_and_a_headline_comes_first(self) -> None:
        page, _ = page_and_chart(RUN)
        in_order = ["| Parse the level | 800 µs", "## Method", "an abacus", "### Parsing"]
        in_order += ["a snail", "skipped: absent", "### weaving", "| one rug | 1.00 s"]
        places = [page.index(text) for text in in_order]
        self.assertEqual(places, sorted(places))

    def test_the_chart_gives_each_peer_as_a_multiple_across_units(self) -> None:
        _, chart = page_and_chart(RUN)
        self.assertRegex(chart, r">simdjson<.*>2\.50<")
        self.assertRegex(chart, r">snail<.*>1000<")

    def test_a_headline_of_several_rows_shows_the_worst_time(self) -> None:
        page, _ = page_and_chart(RUN)
        self.assertIn("the worst | 3.00 ms (Rondo) | 2.00 ms (hare)", page)

    def test_a_missing_headline_or_a_failed_row_is_refused_by_name(self) -> None:
        for run, reason in [
            (RUN.replace("under Node", "elsewhere"), "WebAssembly under Node"),
            (RUN.replace("skipped:", "**failed**:"), "against yyjson` failed"),
        ]:
            with self.assertRaises(subprocess.CalledProcessError) as refusal:
                page_and_chart(run)
            self.assertIn(reason, refusal.exception.stderr)

    def test_a_run_replaces_the_one_before(self) -> None:
        self.assertEqual(page_and_chart(RUN.replace("rug", "mat"), RUN), page_and_chart(RUN))


if __name__ == "__main__":
    unittest.main()
