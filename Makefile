PYTHON ?= python3
BIN := .venv/bin
HEADERS := $(shell find src -name '*.pxd')
COMPILED := $(HEADERS) $(HEADERS:.pxd=.py)

.PHONY: play test lint bench screenshots build clean

play: build
	@$(BIN)/wopr gin $(ARGS)

test: build .venv/.dev
	$(BIN)/pytest -q -n auto -rs
	WOPR_INTERPRETED=1 $(BIN)/pytest -q -n auto tests/core tests/bots

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

bench: build .venv/.dev
	$(BIN)/pip install -q -r benchmarks/requirements.txt
	$(BIN)/python -m benchmarks

screenshots: build .venv/.dev
	$(BIN)/python docs/screenshots.py

build: .venv/.built

clean:
	rm -rf .venv build dist src/*.egg-info
	find src -name '*.so' -delete

$(BIN)/python:
	$(PYTHON) -m venv .venv

# With the compiler's tools in the environment, one build folder serves every later build.
.venv/.installed: pyproject.toml | $(BIN)/python
	@echo "Setting up. The first time, this takes a minute or two."
	$(BIN)/pip install -q 'setuptools>=77' 'Cython>=3.1,<4'
	WOPR_INTERPRETED=1 $(BIN)/pip install -q --no-build-isolation -e .
	@touch $@

.venv/.dev: .venv/.installed
	WOPR_INTERPRETED=1 $(BIN)/pip install -q --no-build-isolation -e '.[dev]'
	@touch $@

# Old modules go first, so that none can shadow its source if this build fails.
.venv/.built: .venv/.installed setup.py $(COMPILED)
	@find src -name '*.so' -delete
	$(if $(filter setup.py,$?),@rm -rf build)
	$(BIN)/python setup.py -q build_ext --inplace
	@touch $@
