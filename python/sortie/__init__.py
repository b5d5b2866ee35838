"""Monte Carlo studies of robotic search, and fits of row patterns to found mines.

Bad input raises ValueError, whose message names the key and the remedy.
"""

from sortie import _core
from sortie._fit import Fit, fit
from sortie._results import Results
from sortie._run import run

__all__ = ["Fit", "Results", "fit", "run"]
__version__ = _core.version()
