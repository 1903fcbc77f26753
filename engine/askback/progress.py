"""Progress of long work, on standard error. Quick work and redirected output show none."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(
    task: str, total: int | None = None, unit: str = "documents"
) -> Iterator[Callable[[int], object]]:
    """Yield a function that takes the number of units just done."""
    from tqdm import tqdm

    shown = sys.stderr.isatty() or "ipykernel" in sys.modules
    in_bytes = unit == "B"
    with tqdm(
        desc=task,
        total=total,
        unit=unit if in_bytes else f" {unit}",
        unit_scale=in_bytes,
        delay=0.5,
        leave=False,
        disable=not shown,
    ) as bar:
        yield bar.update
