import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import command

ROOT = Path(__file__).parents[2]


def blocks(page, kind):
    return "".join(re.findall(rf"^```{kind}\n(.*?)^```$", page.read_text(), re.MULTILINE | re.DOTALL))


def pages(kind):
    found = [page for page in (*sorted(ROOT.glob("docs/*.md")), ROOT / "python/README.md") if blocks(page, kind)]
    assert found
    return pytest.mark.parametrize("page", found, ids=[page.name for page in found])


@pages("python")
def test_the_examples_of_a_page_run_in_order(page, tmp_path):
    subprocess.run([sys.executable, "-W", "error", "-c", blocks(page, "python")], cwd=tmp_path, check=True)


@pages("sh python")
def test_the_commands_of_a_page_run_and_what_they_train_has_learnt(page, provider, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    settings = {**os.environ, "PATH": path, "PYTHONDONTWRITEBYTECODE": "1"}
    subprocess.run(["bash", "-euc", blocks(page, "sh python")], cwd=tmp_path, env=settings, check=True)
    for folder in re.findall(r"examples/\w+\.py --out (\S+)", blocks(page, "sh python")):
        command("verify", tmp_path / folder / "report")
        report = json.loads((tmp_path / folder / "report/results.json").read_text())
        learnt, greedy = report["results"]
        assert (report["suite"], learnt["episodes"], learnt["faults"]) == ("quick-2", 6, {})
        assert learnt["normalized"] > greedy["normalized"]
