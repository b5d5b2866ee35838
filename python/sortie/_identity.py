"""A checksum of a planner, so that one run is never carried on by another planner.

It covers the planner's code, that of the helpers in its module, and the constants that they use:
numbers, texts, tuples, arrays and dataclasses. It leaves out whatever they change as they run.
"""

import dataclasses
import dis
import functools
import hashlib
from collections.abc import Iterator
from types import CodeType, FunctionType, MethodType
from typing import Any

import numpy as np

_CONSTANTS = (bool, int, float, str, bytes, np.generic, type(None))
_STORES = ("STORE_ATTR", "STORE_DEREF", "STORE_GLOBAL")


def checksum_of(planner: object) -> str:
    digest = hashlib.sha256()
    for part in _Walk(_modules_of(planner)).parts_of(planner):
        digest.update(part)
    return digest.hexdigest()[:16]


def name_of(planner: Any) -> str:
    if isinstance(planner, functools.partial):
        return name_of(planner.func)
    return str(getattr(planner, "__qualname__", type(planner).__qualname__))


def _modules_of(planner: Any) -> set[object]:
    """Its own, and those of its base classes."""
    if isinstance(planner, functools.partial):
        return _modules_of(planner.func)
    owner = getattr(planner, "__self__", planner)
    classes = (owner if isinstance(owner, type) else type(owner)).__mro__
    members = [each for own in classes for each in vars(own).values()]
    functions = [each for each in members if isinstance(each, FunctionType)]
    return {getattr(each, "__module__", None) for each in (planner, *functions)}


def _codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes_in(constant)


def _names_set_by(function: FunctionType) -> set[str]:
    return {
        step.argval
        for code in _codes_in(function.__code__)
        for step in dis.get_instructions(code)
        if step.opname in _STORES
    }


class _Walk:
    def __init__(self, modules: set[object]) -> None:
        self._modules = modules
        self._seen: dict[int, object] = {}

    def parts_of(self, value: Any) -> Iterator[bytes]:
        if isinstance(value, _CONSTANTS):
            yield repr(value).encode()
        elif isinstance(value, np.ndarray):
            yield b"" if value.dtype.hasobject else value.tobytes()
        elif isinstance(value, tuple):
            for each in value:
                yield from self.parts_of(each)
        elif isinstance(value, functools.partial):
            yield from self.parts_of((value.func, value.args, tuple(value.keywords.items())))
        elif isinstance(value, MethodType):
            yield from self.parts_of((value.__func__, value.__self__))
        elif isinstance(value, staticmethod | classmethod):
            yield from self.parts_of(value.__func__)
        elif isinstance(value, property):
            yield from self.parts_of(value.fget)
        elif (
            dataclasses.is_dataclass(value) and not isinstance(value, type) and not callable(value)
        ):
            yield from self.parts_of(dataclasses.astuple(value))
        elif id(value) not in self._seen and getattr(value, "__module__", "") in self._modules:
            self._seen[id(value)] = value
            own = self._of_function if isinstance(value, FunctionType) else self._of_object
            yield from own(value)

    def _of_function(self, function: FunctionType) -> Iterator[bytes]:
        used: dict[str, object] = {}
        for code in _codes_in(function.__code__):
            yield code.co_code
            yield from self.parts_of((code.co_names, code.co_consts))
            used |= {name: function.__globals__.get(name) for name in code.co_names}
        for name, cell in zip(
            function.__code__.co_freevars, function.__closure__ or (), strict=True
        ):
            used[name] = cell.cell_contents
        changed = _names_set_by(function)
        yield from self.parts_of(tuple(used[name] for name in used if name not in changed))
        yield from self.parts_of(
            (function.__defaults__, tuple((function.__kwdefaults__ or {}).items()))
        )

    def _of_object(self, value: Any) -> Iterator[bytes]:
        """A class, or an instance of one."""
        classes = (value if isinstance(value, type) else type(value)).__mro__[:-1]
        members = {name: each for own in reversed(classes) for name, each in vars(own).items()}
        changed = {"__firstlineno__", "__doc__", "__module__", "__static_attributes__"}
        for name, each in members.items():
            if isinstance(each, FunctionType) and name != "__init__":
                changed |= _names_set_by(each)
        if not isinstance(value, type):
            members |= getattr(value, "__dict__", {})
        yield from self.parts_of(tuple(members[name] for name in members if name not in changed))
