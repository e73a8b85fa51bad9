PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
RUNNABLE := .venv/runnable
INSTALLED := .venv/installed

.PHONY: demo test test-storage fuzz package lint messages bench faults pin

demo: $(RUNNABLE)
	HAROCUE_DATA_DIR=$${HAROCUE_DATA_DIR:-data/demo} $(BIN)/harocue serve --demo --port $(PORT)

test: $(INSTALLED)
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal

test-storage: $(INSTALLED)
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal -m 'storage and not fuzz and not package'

fuzz: $(INSTALLED)
	$(BIN)/pytest -m fuzz --numprocesses=auto --maxprocesses=4 tests/site/test_openapi.py

package: $(INSTALLED)
	$(BIN)/pytest -m package tests/site/processes/test_package.py tests/client/test_readme.py

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/harocue makemigrations --check --dry-run
	$(BIN)/mypy

bench: $(INSTALLED)
	$(BIN)/python -m benchmarks

messages: $(INSTALLED)
	$(BIN)/harocue makemessages --all --no-location --no-obsolete --no-wrap $(addprefix --ignore=,benchmarks build client data docs tests)
	$(BIN)/harocue compilemessages --ignore='.*'

faults: $(INSTALLED)
	unshare --mount $(BIN)/python -m benchmarks.faults

pin:
	$(PYTHON) -m venv --clear .venv
	$(BIN)/pip install --editable '.[dev,fit]'
	{ head -n 1 requirements.txt; $(BIN)/pip freeze --exclude-editable | sed 's/+cpu$$//'; } > .venv/pinned
	mv .venv/pinned requirements.txt

# What a user needs, without the tools of development.
$(RUNNABLE): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "HaroCue needs Python 3.11 or later.")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --constraint requirements.txt --editable .
	touch $@

$(INSTALLED): $(RUNNABLE)
	$(BIN)/pip install --requirement requirements.txt
	touch $@
