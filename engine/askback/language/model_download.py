"""Gets spaCy's English model from conda-forge, once for each user."""

import shutil
from pathlib import Path

from filelock import FileLock

from askback.errors import UsageError
from askback.server.cache import cache_folder

MODEL = "en_core_web_sm"
SERIES = "3.8"


def english_model() -> Path:
    """The folder of the model. It appears whole or not at all."""
    folder = cache_folder() / f"{MODEL}-{SERIES}"
    if not folder.exists():
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                _fetch(folder)
    return folder


def _fetch(folder: Path) -> None:
    from askback.server.conda import unpack

    draft = folder.with_name(f"{folder.name}.partial")
    shutil.rmtree(draft, ignore_errors=True)
    try:
        # To install it would bring a second Python and a second spaCy.
        unpack(f"spacy-model-{MODEL} {SERIES}.*", draft, "Getting spaCy's English model")
        next(draft.glob(f"package/site-packages/{MODEL}/*/config.cfg")).parent.rename(folder)
    except Exception as error:  # rattler's errors have no common base.
        reason = str(error).strip().partition("\n")[0]
        raise UsageError(
            f"cannot get spaCy's English model from conda-forge: {reason}",
            f"check the network and try again, or run `python -m spacy download {MODEL}`",
        ) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
