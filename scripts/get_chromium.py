"""Makes sure that the page's tests have a Chromium. ASKBACK_CHROMIUM names one that is not on the PATH."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
MISSING = (
    "the tests of the web page need Chromium or Chrome, and none was found\n"
    "  fix: install one, and put it on the PATH or its path into ASKBACK_CHROMIUM"
)
# It would otherwise call home at every start.
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def find_chromium() -> str | None:
    if named := os.environ.get("ASKBACK_CHROMIUM"):
        return shutil.which(named)
    return next(filter(_starts, filter(None, map(shutil.which, NAMES))), None) or _playwrights_own()


def _starts(program: str) -> bool:
    """Ubuntu's package is a stub that needs Snap, which containers lack."""
    return os.name == "nt" or subprocess.run([program, "--version"], capture_output=True).returncode == 0


def _playwrights_own() -> str | None:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        return shutil.which(playwright.chromium.executable_path)


def _with_apt() -> None:
    if shutil.which("apt-get"):
        apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        apt = apt if os.geteuid() == 0 else ["sudo", "--non-interactive", *apt]
        subprocess.run([*apt, "update"])
        subprocess.run([*apt, "install", "-y", "--no-install-recommends", "chromium", "fonts-liberation"])


def _with_playwright() -> None:
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"])


def main() -> None:
    for install in () if os.environ.get("ASKBACK_CHROMIUM") else (_with_apt, _with_playwright):
        if find_chromium():
            return
        with suppress(OSError):  # no sudo
            install()
    if not find_chromium():
        sys.exit(MISSING)


if __name__ == "__main__":
    main()
