"""What runs on a Dask worker."""

import hashlib
import pickle
import threading
from collections.abc import Collection
from importlib.metadata import version
from pathlib import Path
from typing import Any

from askback import errors

# A client that is killed cannot take its functions back. One that is still in use is sent again.
_MOST_KEPT = 4

_functions: dict[str, Any] = {}
# The work is Python code, which gains nothing from threads, and its caches are not made for them.
_one_at_a_time = threading.Lock()


def build() -> str:
    """The version and a digest of the code: installs from two commits may have one version."""
    root, digest = Path(errors.__file__).parent, hashlib.sha256()
    for name in sorted(file.relative_to(root).as_posix() for file in root.rglob("*.py")):
        digest.update((root / name).read_bytes().replace(b"\r\n", b"\n"))
    return f"{version('askback')} ({digest.hexdigest()[:8]})"


def survey(key: str) -> tuple[str, bool]:
    return build(), key in _functions


def keep(key: str, function: bytes) -> None:
    _functions.setdefault(key, function)
    forget(list(_functions)[:-_MOST_KEPT])


def forget(keys: Collection[str]) -> None:
    for key in keys:
        _functions.pop(key, None)


def work(key: str, item: object) -> bytes | None:
    """None where this worker has not been sent the function."""
    with _one_at_a_time:
        function = _functions.get(key)
        if function is None:
            return None
        if isinstance(function, bytes):
            function = _functions[key] = pickle.loads(function)
        try:
            return pickle.dumps(function(item))
        except errors.Error as error:  # for the user to read, and no fault for the cluster's log
            return pickle.dumps(error)
