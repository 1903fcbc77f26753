"""A file appears whole or not at all, and takes the place of another only where that was asked for."""

import gzip
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from askback.effects import before_effect
from askback.errors import FileError


def check_target(path: Path, replace: bool) -> None:
    if path.exists() and not path.is_file():
        raise FileError(f"{path} is not a regular file", "name a file to write")
    if path.exists() and not replace:
        raise FileError(f"{path} exists already", "choose another name, or pass --replace")
    if not path.parent.is_dir():
        raise FileError(f"there is no folder {path.parent}", "make it, or check the path")


@contextmanager
def whole_or_not_at_all(path: Path, replace: bool, packs: bool = True) -> Iterator[IO[bytes] | gzip.GzipFile]:
    target = path.resolve()
    draft = target.with_name(f".askback-{uuid.uuid4().hex[:8]}.part")
    try:
        with draft.open("xb") as file:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            if packs and path.suffix.lower() == ".gz":
                with gzip.GzipFile(path.name, "wb", 6, file) as packed:
                    yield packed
            else:
                yield file
            file.flush()
            os.fsync(file.fileno())  # or a crash could leave an empty file in the old one's place
        before_effect()
        check_target(path, replace)
        os.replace(draft, target)
    except OSError as error:
        raise FileError(
            f"cannot write {path}: {error.strerror}",
            "check that you may write there and that the disk has room",
        ) from None
    finally:
        draft.unlink(missing_ok=True)
