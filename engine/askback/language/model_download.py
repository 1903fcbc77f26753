"""Gets spaCy's English model from conda-forge, once for each user."""

import asyncio
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from filelock import FileLock

from askback.errors import UsageError
from askback.progress import progress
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
    draft = folder.with_name(f"{folder.name}.partial")
    shutil.rmtree(draft, ignore_errors=True)
    try:
        # In a thread of its own, because a notebook's thread already runs an event loop.
        with ThreadPoolExecutor(1) as pool:
            pool.submit(asyncio.run, _unpack(draft)).result()
        next(draft.glob(f"package/site-packages/{MODEL}/*/config.cfg")).parent.rename(folder)
    except Exception as error:  # rattler's errors have no common base.
        reason = str(error).strip().partition("\n")[0]
        raise UsageError(
            f"cannot get spaCy's English model from conda-forge: {reason}",
            f"check the network and try again, or run `python -m spacy download {MODEL}`",
        ) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)


async def _unpack(draft: Path) -> None:
    """Unpack the one package. To install it would bring a second Python and a second spaCy."""
    import rattler
    from rattler.package_streaming import download_and_extract

    gateway = rattler.Gateway(cache_dir=draft / "index")
    found = await gateway.query(
        ["conda-forge"], ["noarch"], [f"spacy-model-{MODEL} {SERIES}.*"], recursive=False
    )
    record = max(record for records in found for record in records)
    with progress("Getting spaCy's English model", record.size, "B") as advance:
        advance(0)
        client = rattler.Client.default_client()
        await download_and_extract(client, record.url, draft / "package", record.sha256)
