PYTHON ?= $(shell command -v python3.11 || echo python3)
BIN := .venv/bin
READY := .venv/.ready
SQL := $(wildcard models tests functions analyses)

export DO_NOT_TRACK := 1
# These targets work on the sample, and must never touch a warehouse that the shell points to.
unexport ROLECALL_DATA ROLECALL_DB ROLECALL_CONFIG ROLECALL_LANDED ROLECALL_NO_VERIFY

.PHONY: demo test lint lock

demo: $(READY)
	$(BIN)/rolecall build

# The tests start with a plain `dbt build` of the sample, unit tests included, and share it.
test: lint
	rm -rf target/sample-build
	$(BIN)/pytest -n 2

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfluff lint --processes 2 --disable-progress-bar $(SQL)

# Keeps the versions already locked; `make lock UPGRADE=--upgrade` takes the newest.
lock: | $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		$(UPGRADE) pyproject.toml --group dev --output-file requirements.lock

$(BIN)/uv:
	@$(PYTHON) -m venv .venv
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.lock uv

# Without compiled bytecode, dbt takes twice as long to start.
$(READY): pyproject.toml requirements.lock | $(BIN)/uv
	@echo "Installing packages into .venv..."
	@$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode \
		--requirements requirements.lock --editable .
	@touch $@
