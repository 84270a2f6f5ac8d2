PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint models evidence

run: .venv/.run
	$(BIN)/phraselens serve

test: .venv/.test
	$(BIN)/pytest -n 2 --dist loadfile

lint: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# make models DATA=folder [MODEL="mnb svm"] [WORK=folder]; docs/data.md lays the folder out.
REBUILD = $(BIN)/phraselens rebuild $@ "$(or $(DATA),$(error Give DATA=folder: see docs/data.md))" \
	$(if $(MODEL),--model $(MODEL)) $(if $(WORK),--work "$(WORK)")

models: .venv/.run
	$(REBUILD)

evidence: .venv/.test
	$(REBUILD)

.venv/.run: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@

.venv/.test: .venv/.run
	$(BIN)/pip install --quiet -e ".[test,lint,dask,benchmark]"
	touch $@
