PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test chromium install benchmark-install

demo: install
	$(BIN)/askback demo

test: .venv/.installed-dev chromium
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	PYTHONHASHSEED=0 $(BIN)/pytest --numprocesses 2 --dist loadfile

# For the tests of the web page. It installs one only where none is found.
chromium: .venv/.installed-dev
	$(BIN)/python scripts/get_chromium.py

install: .venv/.installed

benchmark-install: .venv/.installed-benchmarks

# Each stamp records an install, which a change to pyproject.toml makes stale.
.venv/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.installed-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@ .venv/.installed

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("askback needs Python 3.11 or later: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
