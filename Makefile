PYTHON ?= python3
BIN := .venv/bin

.PHONY: run install test lint models evidence

run: .venv/.run
	$(BIN)/phraselens serve

install: .venv/.all

test: .venv/.test
	$(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder --durations=15

lint: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# make models DATA=folder [MODEL="mnb svm"] [WORK=folder]; docs/data.md lays the folder out.
REBUILD = $(BIN)/phraselens rebuild $@ "$(or $(DATA),$(error Give DATA=folder: see docs/data.md))" \
	$(if $(MODEL),--model $(MODEL)) $(if $(WORK),--work "$(WORK)")

models: .venv/.all
	$(REBUILD)

evidence: .venv/.test
	$(REBUILD)

# The shipped models need neither torch nor transformers, and on Linux torch brings several GB of
# GPU libraries. So `make run` installs every other dependency, and `make install` adds those two.
LIGHT := import tomllib; \
	needs = tomllib.load(open("pyproject.toml", "rb"))["project"]["dependencies"]; \
	print(*(need for need in needs if not need.startswith(("torch", "transformers"))), sep="\n")

.venv/.run: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -c '$(LIGHT)' > .venv/light.txt
	$(BIN)/pip install --quiet --prefer-binary -r .venv/light.txt
	$(BIN)/pip install --quiet --no-deps -e .
	touch $@

.venv/.all: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt
	touch .venv/.run $@

.venv/.test: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt -e ".[test,lint,dask,benchmark]"
	touch .venv/.run .venv/.all $@
