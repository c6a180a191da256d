import re
import subprocess
from pathlib import Path

HERE = Path(__file__).parent


def test_neovim_edits_a_level_with_the_lines_from_the_manual(folder, tmp_path):
    manual = (HERE.parent.parent / "docs/language-server.md").read_text()
    (tmp_path / "init.lua").write_text(re.search("```lua\n(.*?)```", manual, re.DOTALL)[1])
    command = ["nvim", "--headless", "--clean", "-n", "--cmd", f"luafile {HERE / 'neovim_07.lua'}"]
    command += ["-u", tmp_path / "init.lua", "-c", f"luafile {HERE / 'neovim.lua'}"]
    level = folder / "levels/tower.level"
    before = level.read_text()
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    assert level.read_text() == before.replace(
        "value: 10,", "value: 10,\n" + " " * 16 + "active: false,"
    )
