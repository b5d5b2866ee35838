"""Runs the manual's examples. A block marked `bash` needs a cluster, root or a long build."""

import json
import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*/*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.M | re.S)


def name_of(page):
    return str(page.relative_to(ROOT))


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text())], ids=name_of
)
def test_examples(page, shell, capsys):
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
            printed = capsys.readouterr().out
        elif language in ("cpp", "cmake"):
            sources = [
                *ROOT.glob("examples/*/*"),
                *ROOT.glob("kernels/missions/search/policies/*"),
            ]
            assert any(squeezed(text) in squeezed(file.read_text()) for file in sources)
        else:
            assert language in ("bash", "mermaid")


def squeezed(text):
    return "".join(text.split())


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links(page):
    for file, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("page", sorted(ROOT.glob("docs/methods/*.md")), ids=name_of)
def test_the_code_and_tests_that_a_method_names_exist(page):
    sources = [
        str(file) for part in ("kernels", "host", "tests") for file in ROOT.glob(f"{part}/**/*pp")
    ]
    for path in re.findall(r"`([\w/]+\.[ch]pp)`", page.read_text()):
        assert any(source.endswith("/" + path) for source in sources), path
    tests = squeezed("".join(file.read_text() for file in ROOT.glob("tests/**/*_test.cpp")))
    for suite, name in re.findall(r"`([A-Z]\w+)\.([A-Z]\w+)`", page.read_text()):
        assert f"({suite},{name}" in tests
