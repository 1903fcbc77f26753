"""The folder for downloads, which all of a user's databases share."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    chosen = os.environ.get("ASKBACK_CACHE")
    folder = Path(chosen).expanduser().resolve() if chosen else user_cache_path("askback", appauthor=False)
    folder.mkdir(parents=True, exist_ok=True)
    return folder
