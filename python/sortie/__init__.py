"""Monte Carlo studies of robotic search, and fits of row patterns to found mines.

Bad input raises ValueError, whose message names the key and the remedy.
"""

from typing import TYPE_CHECKING, Any

from sortie import _core
from sortie._commands import merge, replay, report, studies
from sortie._fit import Fit, fit
from sortie._results import Replay, Results
from sortie._run import run

if TYPE_CHECKING:
    from sortie._environment import Env as Env
    from sortie._environment import VectorEnv as VectorEnv

__all__ = ["Fit", "Replay", "Results", "fit", "merge", "replay", "report", "run", "studies"]
__version__ = _core.version()


def __getattr__(name: str) -> Any:
    """The environments need Gymnasium, so they are imported only when asked for."""
    if name not in ("Env", "VectorEnv"):
        raise AttributeError(f"module 'sortie' has no attribute {name!r}")
    try:
        from sortie import _environment
    except ModuleNotFoundError as error:
        raise ImportError(f"sortie.{name} needs Gymnasium; pip install gymnasium") from error
    return getattr(_environment, name)
