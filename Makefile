PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint

run: .venv/.run
	$(BIN)/phraselens serve

test: .venv/.test
	$(BIN)/pytest -n 2 --dist loadfile

lint: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/.run: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@

.venv/.test: .venv/.run
	$(BIN)/pip install --quiet -e ".[test,lint,dask,benchmark]"
	touch $@
