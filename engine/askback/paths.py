import os
from pathlib import Path

from askback.errors import UsageError


def user_path(given: str | os.PathLike[str]) -> Path:
    """With `~` expanded. Unlike `Path.expanduser`, it takes `~$notes.xlsx` for a name and not for a user."""
    if "\0" in (text := os.fspath(given)):
        raise UsageError(f"the path {text!r:.100} holds a null character", "take it out")
    return Path(os.path.expanduser(text))
