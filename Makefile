PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: setup demo test lint gpu

setup: $(READY)

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet torch==2.13.0
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@

demo: $(READY)
	$(BIN)/neuevent predict examples/signalling.txt

test: $(READY)
	$(BIN)/pytest

# Runs in the Python that is active, which needs a CUDA build of torch and the dev extra.
gpu:
	$(PYTHON) -m pytest -m cuda
	$(PYTHON) benchmarks/gpu.py $(DATA)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
