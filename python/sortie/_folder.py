"""What the results of a run and of a fit have in common: a folder with a report in it."""

import html
import json
import os
import shutil
import tempfile
import weakref
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

StrPath = str | os.PathLike[str]


class Scratch:
    """A temporary folder, which lasts as long as this object."""

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="sortie-"))
        weakref.finalize(self, _remove_if_ours, self.path, os.getpid())

    def __fspath__(self) -> str:
        return str(self.path)

    def __getstate__(self) -> object:
        raise TypeError("temporary results cannot be pickled or copied; give out=")


def _remove_if_ours(folder: Path, owner: int) -> None:
    """A forked process leaves it to its parent."""
    if os.getpid() == owner:
        shutil.rmtree(folder, ignore_errors=True)


class Folder:
    _SUMMARY: ClassVar[str]

    def __init__(self, folder: StrPath) -> None:
        self._keep_alive = folder
        self.folder = Path(folder).absolute()
        self._opened = self._stamp()

    @cached_property
    def summary(self) -> dict[str, Any]:
        """summary.json of a run, or fit.json of a fit."""
        document: dict[str, Any] = json.loads(self._file(self._SUMMARY).read_bytes())
        return document

    @property
    def report(self) -> Path:
        return self._file("report.html")

    def save(self, folder: StrPath) -> Path:
        """Copies all the files to a folder, which must not exist yet."""
        return Path(shutil.copytree(self._file(""), folder))

    def _stamp(self) -> tuple[int, int]:
        status = (self.folder / self._SUMMARY).stat()
        return status.st_ino, status.st_mtime_ns

    def _file(self, name: str) -> Path:
        """Files are read late, and must not then be those of a later run."""
        if self._stamp() != self._opened:
            raise RuntimeError(f"{self.folder} was written again since; open it anew")
        return self.folder / name

    def __fspath__(self) -> str:
        return str(self._file(""))

    def __repr__(self) -> str:
        return f"sortie.{type(self).__name__}({str(self.folder)!r})"

    def _repr_html_(self) -> str:
        return framed(self.report)


def framed(page: Path) -> str:
    """A page as a notebook shows it."""
    text = html.escape(page.read_text(encoding="utf-8"))
    return f'<iframe srcdoc="{text}" style="width:100%;height:800px;border:0"></iframe>'
