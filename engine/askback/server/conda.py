"""Gets a package of conda-forge, with no conda on the machine."""

import asyncio
import shutil
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import rattler
from rattler.install import InstallerReporter
from rattler.package_streaming import download_and_extract

from askback.progress import progress


class _Reporter(InstallerReporter):
    def __init__(self, advance: Callable[[int], object]) -> None:
        self._advance = advance
        self._received: dict[int, int] = {}

    def on_download_start(self, cache_entry: int) -> int:
        return cache_entry

    def on_populate_cache_start(self, operation: int, package_name: str) -> int:
        return operation

    def on_download_progress(self, download_idx: int, progress: int, total: int | None) -> None:
        self._advance(progress - self._received.get(download_idx, 0))
        self._received[download_idx] = progress


def install(requirement: str, prefix: Path, task: str) -> None:
    """Install a package and all that it needs. rattler checks each against the channel's SHA-256."""
    downloads = prefix.with_name(f"{prefix.name}.partial")
    _run(_install(requirement, prefix, downloads, task))
    shutil.rmtree(downloads, ignore_errors=True)


def unpack(requirement: str, folder: Path, task: str) -> None:
    """Put one package's files into `folder / "package"`, without the packages that it needs."""
    _run(_unpack(requirement, folder, task))


def _run(work: Coroutine[None, None, None]) -> None:
    """In a thread of its own, because a notebook's thread already runs an event loop."""
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, work).result()


async def _unpack(requirement: str, folder: Path, task: str) -> None:
    gateway = rattler.Gateway(cache_dir=folder / "index")
    found = await gateway.query(["conda-forge"], ["noarch"], [requirement], recursive=False)
    record = max(record for records in found for record in records)
    with progress(task, record.size, "B") as advance:
        advance(0)
        client = rattler.Client.default_client()
        await download_and_extract(client, record.url, folder / "package", record.sha256)


async def _install(requirement: str, prefix: Path, downloads: Path, task: str) -> None:
    records = await rattler.solve(
        ["conda-forge"],
        [requirement],
        gateway=rattler.Gateway(cache_dir=downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    with progress(task, sum(record.size or 0 for record in records), "B") as advance:
        await rattler.install(
            records,
            prefix,
            cache_dir=downloads / "packages",
            execute_link_scripts=False,
            show_progress=False,
            reporter=_Reporter(advance),  # type: ignore[abstract]  # The other callbacks are optional.
        )
