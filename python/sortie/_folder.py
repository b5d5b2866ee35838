"""What the results of a run and of a fit have in common: a folder with a report in it."""

import html
import json
import os
import shutil
import tempfile
import weakref
from pathlib import Path
from typing import Any

StrPath = str | os.PathLike[str]


class Folder:
    def __init__(self, folder: StrPath | None) -> None:
        """Without a folder it makes a temporary one, which lasts as long as this object."""
        self.folder = Path(folder or tempfile.mkdtemp(prefix="sortie-")).absolute()
        if not folder:
            weakref.finalize(self, _remove_if_ours, self.folder, os.getpid())

    def __getstate__(self) -> object:
        raise TypeError("results live in their folder; give out= or save() them, and pass its path")

    @property
    def report(self) -> Path:
        return self.folder / "report.html"

    def save(self, folder: StrPath) -> Path:
        """Copies all the files to a folder, which must not exist yet."""
        return Path(shutil.copytree(self.folder, folder))

    def _read_json(self, name: str) -> dict[str, Any]:
        document: dict[str, Any] = json.loads((self.folder / name).read_bytes())
        return document

    def _repr_html_(self) -> str:
        page = html.escape(self.report.read_text(encoding="utf-8"))
        return f'<iframe srcdoc="{page}" style="width:100%;height:800px;border:0"></iframe>'


def _remove_if_ours(folder: Path, owner: int) -> None:
    """A forked process leaves it to its parent."""
    if os.getpid() == owner:
        shutil.rmtree(folder, ignore_errors=True)
