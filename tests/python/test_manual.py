"""Runs the manual's examples. A block marked `bash` needs a cluster, root or a long build."""

import json
import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.M | re.S)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text())], ids=lambda page: page.name
)
def test_examples(page, shell):
    shutil.copytree(ROOT / "examples", "examples")
    Path("build").symlink_to(Path(shutil.which("sortie")).parent)
    variables, printed = {}, ""
    for language, text in BLOCK.findall(page.read_text()):
        if language == "sh":
            printed = shell(text)
        elif language == "text":
            assert set(text.splitlines()) <= {line.rstrip() for line in printed.splitlines()}
        elif language == "json":
            file = Path(json.loads(re.sub("//.*", "", text))["name"] + ".json")
            file.write_text(text)
            shell(f"sortie run {file} --dry-run")
        elif language == "python":
            exec(text, variables)
        elif language in ("cpp", "cmake"):
            sources = [
                *ROOT.glob("examples/cpp/*"),
                *ROOT.glob("kernels/missions/search/policies/*"),
            ]
            assert any(squeezed(text) in squeezed(file.read_text()) for file in sources)
        else:
            assert language in ("bash", "mermaid")


def squeezed(text):
    return "".join(text.split())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for file, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
