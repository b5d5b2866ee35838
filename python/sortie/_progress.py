import sys
import time


class ProgressBar:
    """Draws on standard error, once a run has lasted half a second."""

    _WIDTH = 24
    _DELAY = 0.5

    def __init__(self) -> None:
        self._start = time.monotonic()
        self._drawn = 0

    def __call__(self, flown: int, left: int) -> None:
        seconds = time.monotonic() - self._start
        if seconds < self._DELAY or flown == 0:
            return
        done = flown / (flown + left)
        bar = "#" * int(self._WIDTH * done)
        self._draw(
            f"[{bar:<{self._WIDTH}}] {done:4.0%}  {flown / seconds:,.0f} missions/s"
            f"  {seconds * left / flown:,.0f} s left"
        )

    def erase(self) -> None:
        if self._drawn:
            self._draw("")

    def _draw(self, line: str) -> None:
        print(f"\r{line:<{self._drawn}}\r", end="", file=sys.stderr, flush=True)
        self._drawn = len(line)


def is_watched() -> bool:
    """In a terminal or a notebook."""
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
