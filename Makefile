PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test browser installs lint check bench balance campaigns docs clean

run: .venv/.run
	@$(BIN)/bridge-console

test: .venv/.dev
	$(BIN)/pytest -q -n auto

browser: .venv/.browser
	$(BIN)/pytest -q tests/browser

installs: .venv/.dev
	$(BIN)/pytest -q tests/installs

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/windows
	$(BIN)/lint-imports

check: lint test

bench: .venv/.dev
	@$(BIN)/python -m compileall -q bridge
	$(BIN)/python -m bench.speed

balance: .venv/.dev
	$(BIN)/python -m bench.balance

campaigns: .venv/.dev
	$(BIN)/python -m bench.variety
	$(BIN)/python -m bench.campaigns

docs: .venv/.dev
	$(BIN)/python -m docs.tools.reference
	$(BIN)/python -m docs.tools.screenshot

clean:
	rm -rf .venv .peers

# The goal is pip, which a half-made environment lacks.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Bridge Console needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv --clear .venv

.venv/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -e .
	@$(BIN)/python -m compileall -q bridge
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -e '.[dev]'
	@$(BIN)/python -m compileall -q bridge
	@touch $@ .venv/.run

.venv/.browser: .venv/.dev
	$(BIN)/pip install --quiet --disable-pip-version-check -e '.[dev,browser]'
	@touch $@
