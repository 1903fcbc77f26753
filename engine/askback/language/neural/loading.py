"""Whether the extra is there, and what a model that will not load says."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from askback.errors import UsageError


def has_extra() -> bool:
    return find_spec("sentence_transformers") is not None


def require_extra() -> None:
    if not has_extra():
        raise UsageError(
            "neural models need the neural extra, which is not installed",
            "run: pip install sentence-transformers",
        )


@contextmanager
def loading(name: str) -> Iterator[None]:
    """Import the libraries and load the model `name` within this block."""
    require_extra()
    from transformers.utils import logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    except (OSError, ValueError) as error:
        reason = str(error).strip().partition("\n")[0]
        raise UsageError(
            f"cannot load the model {name!r}: {reason}",
            "check its name on Hugging Face and the network, or give the path of its folder",
        ) from None
