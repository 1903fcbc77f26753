"""The inner loops are Python that Numba compiles on first use and keeps for later runs."""

import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit
from numba.core import event
from numba.extending import intrinsic
from numpy.typing import NDArray

F = TypeVar("F", bound=Callable[..., Any])
Array = NDArray[Any]


def compiled(function: F) -> F:
    return cast(F, njit(cache=True, nogil=True, error_model="numpy")(function))


@intrinsic
def _popcount(_context: Any, word: Any) -> Any:
    from numba import int64

    return int64(word), lambda _context, builder, _signature, arguments: builder.ctpop(arguments[0])


popcount = cast(Callable[[np.uint64], int], _popcount)


class _Announcer(event.Listener):
    announced = False

    def on_start(self, started: event.Event) -> None:
        ours = started.data["dispatcher"].py_func.__module__.startswith("askback.")
        if ours and not self.announced and sys.stderr.isatty():
            self.announced = True
            print("Compiling the inner loops for this machine, once…", file=sys.stderr)

    def on_end(self, _: event.Event) -> None:
        pass


event.register("numba:compile", _Announcer())
