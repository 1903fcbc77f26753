"""The folder for downloads, which all of a user's databases share."""

import os
from pathlib import Path

from platformdirs import user_cache_path

from askback.paths import user_path


def cache_folder() -> Path:
    chosen = os.environ.get("ASKBACK_CACHE")
    folder = user_path(chosen).resolve() if chosen else user_cache_path("askback", appauthor=False)
    folder.mkdir(parents=True, exist_ok=True)
    return folder
