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
    try:
        return (
            os.name == "nt"
            or not subprocess.run([program, "--version"], capture_output=True, timeout=120).returncode
        )
    except (OSError, subprocess.TimeoutExpired):
        return False


def _playwrights_own() -> str | None:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        return shutil.which(playwright.chromium.executable_path)


def _with_apt() -> None:
    if shutil.which("apt-get"):
        print("Installing Chromium with apt-get, for the tests of the web page", flush=True)
        # A machine that has just started may still be running an apt of its own.
        patient = ["-o", "Acquire::Retries=3", "-o", "DPkg::Lock::Timeout=300"]
        apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", *patient]
        apt = apt if os.geteuid() == 0 else ["sudo", "--non-interactive", *apt]
        install = ["install", "-y", "--no-install-recommends", "chromium", "fonts-liberation"]
        # An update that fails for one source may still have brought the list that has Chromium.
        for command in (["update"], install):
            subprocess.run([*apt, *command], stdin=subprocess.DEVNULL)


def _with_playwright() -> None:
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"])


def main() -> None:
    # The lists' lock is not waited for, and a mirror may fail for a moment: so apt has two tries.
    ways = () if os.environ.get("ASKBACK_CHROMIUM") else (_with_apt, _with_apt, _with_playwright)
    for install in ways:
        if find_chromium():
            return
        with suppress(OSError):  # no sudo
            install()
    if not find_chromium():
        sys.exit(MISSING)


if __name__ == "__main__":
    main()
