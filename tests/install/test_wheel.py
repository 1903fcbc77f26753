"""The wheel, as a user gets it: alone in a new environment, away from the checkout."""

import ast
import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from uv import find_uv_bin

ROOT = Path(__file__).parents[2]
PACKAGES = ("grammar/askback_grammar", "cypher/askback_cypher", "engine/askback")
OF_EXTRAS = {"dask", "distributed", "py2neo", "sentence_transformers", "torch", "transformers"}


def run(*command, cwd, **settings):
    inherited = {
        name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "VIRTUAL_ENV")
    }
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=inherited | settings,
        capture_output=True,
        text=True,
        timeout=900,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def uv(*arguments, cwd):
    """With the index and the certificates that pip would use."""
    index = {"UV_DEFAULT_INDEX": url} if (url := os.environ.get("PIP_INDEX_URL")) else {}
    run(find_uv_bin(), *arguments, cwd=cwd, UV_NATIVE_TLS="1", **index)


@pytest.fixture(scope="module")
def elsewhere(tmp_path_factory):
    return tmp_path_factory.mktemp("elsewhere")


@pytest.fixture(scope="module")
def wheel(elsewhere):
    """Built from the source archive, so that both are known to be whole."""
    uv("build", "--python", sys.executable, "--out-dir", elsewhere, ROOT, cwd=elsewhere)
    [built] = elsewhere.glob("*.whl")
    return built


@pytest.fixture(scope="module")
def python(elsewhere, wheel):
    """uv links packages from its cache, which takes seconds where pip takes minutes."""
    uv("venv", "--python", sys.executable, "env", cwd=elsewhere)
    python = elsewhere / "env" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    uv("pip", "install", "--python", python, wheel, cwd=elsewhere)
    return python


def test_the_wheel_holds_every_file_of_the_packages(wheel):
    sources = {
        path.relative_to((ROOT / package).parent).as_posix()
        for package in PACKAGES
        for path in (ROOT / package).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
    }
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == sources
    assert {Path(name).suffix for name in sources} >= {
        ".cypher",
        ".csv",
        ".tsv",
        ".lock",
        ".html",
        ".js",
        ".css",
    }


def test_the_declared_dependencies_suffice(python, elsewhere):
    """Imports within functions count too, which running a few commands would miss."""
    imports = imported_libraries()
    probe = (
        "import sys, importlib.util as i; print(*(name for name in sys.argv[1:] if not i.find_spec(name)))"
    )
    assert len(imports) > 25
    assert set(run(python, "-c", probe, *imports, cwd=elsewhere).split()) <= OF_EXTRAS


def test_the_demo_runs_and_reports(python, elsewhere, corpus, database):
    askback = [python.with_name("askback"), "--namespace", corpus.store.namespace]
    settings = {"ASKBACK_DB": database}
    home = run(python, "-c", "import askback; print(askback.__file__)", cwd=elsewhere)
    assert Path(home.strip()).is_relative_to(elsewhere)
    found = json.loads(run(*askback, "demo", "--json", cwd=elsewhere, **settings))
    assert found["query"] == "(caffeine OR coffee) AND (sleep OR insomnia) AND NOT mice"
    run(*askback, "describe", "picked:true", "--report", "demo.html", cwd=elsewhere, **settings)
    assert found["query"] in (elsewhere / "demo.html").read_text("utf-8")


def imported_libraries():
    names = set()
    for path in (path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                names.add(node.module)
    return {name.partition(".")[0] for name in names} - sys.stdlib_module_names


def test_no_advice_installs_askback_by_name():
    """It is not in the Python Package Index, where the name may be a stranger's."""
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md"), *(ROOT / "engine").rglob("*.py")]
    by_name = re.compile(r"""pip install\W+askback(?!\S*\.whl)""")
    assert [page.name for page in pages if by_name.search(page.read_text("utf-8"))] == []
