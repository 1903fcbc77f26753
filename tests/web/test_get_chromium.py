import os
import shutil

import pytest
from scripts import get_chromium

# It has no lists until it is updated, and its first update fails.
APT = """#!/bin/sh
here=${0%/*}
[ "$DEBIAN_FRONTEND" = noninteractive ] || exit 100
case " $* " in
  *" update "*) [ -e "$here/tried" ] && : > "$here/lists"; : > "$here/tried" ;;
  *" install -y "*" chromium "*) [ -e "$here/lists" ] && ln -s "$here/true" "$here/chromium" ;;
esac
"""


@pytest.fixture
def bare_machine(tmp_path, monkeypatch):
    for name in ("env", "ln"):
        (tmp_path / name).symlink_to(shutil.which(name))
    for name, script in [("apt-get", APT), ("true", "#!/bin/sh\n")]:
        (tmp_path / name).write_text(script)
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("ASKBACK_CHROMIUM", raising=False)
    monkeypatch.setattr(get_chromium, "_playwrights_own", lambda: None)
    monkeypatch.setattr(get_chromium, "_with_playwright", lambda: None)
    return tmp_path


def test_root_gets_chromium_from_apt(bare_machine, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    get_chromium.main()
    assert get_chromium.find_chromium() == str(bare_machine / "chromium")


def test_without_root_or_sudo_it_says_what_to_do(bare_machine, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    with pytest.raises(SystemExit, match="ASKBACK_CHROMIUM"):
        get_chromium.main()
