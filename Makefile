PYTHON ?= python3
BIN := .venv/bin
# Checks load the settings, which must not touch a real data folder.
SCRATCH := ANNOTATOR_DATA_DIR=.venv/scratch DATABASE_URL=

.PHONY: setup run test lint bench

setup: .venv/.synced

.venv/.synced: pyproject.toml uv.lock
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	command -v uv || test -x $(BIN)/uv || $(BIN)/python -m pip install --quiet uv
	PATH="$$PATH:$(BIN)" uv sync --frozen --inexact
	touch $@

run: setup
	$(BIN)/annotator up $(ARGS)

test: setup
	$(BIN)/pytest $(ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(SCRATCH) $(BIN)/mypy
	$(BIN)/lint-imports
	$(SCRATCH) $(BIN)/annotator makemigrations --check --dry-run

bench: setup
	$(BIN)/python -m tests.benchmarks.speed $(ARGS)
