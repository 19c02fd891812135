PYTHON ?= $(shell command -v python3.11 || echo python3)
BIN := .venv/bin
PRODUCT := .venv/.product
READY := .venv/.ready
PYTEST := $(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder
SUPERSET := bi/superset
SQL := $(wildcard models tests functions analyses)

export DO_NOT_TRACK := 1
# These targets must never touch a warehouse that the shell points to.
unexport ROLECALL_DATA ROLECALL_DB ROLECALL_CONFIG ROLECALL_LANDED ROLECALL_NO_VERIFY

.PHONY: demo test test-integration lint bench wheel superset lock

# Builds the sample. If rolecall.duckdb holds a study, that is brought up to date instead.
demo: $(PRODUCT)
	@echo 'Building the warehouse, which takes a minute or two the first time.'
	@$(BIN)/rolecall build > /dev/null
	@echo
	@$(BIN)/rolecall report
	@printf '%s\n' '' 'Next, after `. .venv/bin/activate`:' \
	  '  rolecall audit                                          # the warnings' \
	  '  rolecall compare examples/pair/solo examples/pair/team  # two sets of logs' \
	  '  rolecall build FOLDER                                   # your own logs'

# The tests include a plain `dbt build` of the sample, with its unit tests. A file stays with
# one worker, so that its warehouses are built once.
test: $(READY)
	rm -rf target/sample-build
	$(PYTEST) -m "not slow"

# The slow tests. Some need PostgreSQL, Chromium and PyPI, and fail without them.
test-integration: $(READY)
	$(PYTEST) -m slow tests/python tests/integration

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfluff lint --processes 2 --disable-progress-bar $(SQL)

bench: $(READY)
	$(BIN)/python -m benchmarks $(ARGS)

# A wheel in dist/ that carries the compiled plan, so that its first command does not wait for dbt.
wheel: $(READY)
	rm -rf target/wheel
	ROLECALL_CACHE=target/wheel $(BIN)/rolecall build --db target/wheel/rolecall.duckdb
	$(BIN)/hatchling build --target wheel

# Imports the dashboard into a throwaway Superset and checks each chart. ARGS=--serve leaves it up.
superset: $(READY) $(SUPERSET)/.venv/.ready
	$(BIN)/rolecall build --db target/superset/rolecall.duckdb
	$(SUPERSET)/.venv/bin/python $(SUPERSET)/check.py --db target/superset/rolecall.duckdb $(ARGS)

# Keeps the versions already locked; `make lock UPGRADE=--upgrade` takes the newest.
lock: | $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		$(UPGRADE) pyproject.toml --all-extras --group dev --output-file requirements.lock
	$(BIN)/uv pip compile --quiet --python-version 3.11 --no-header --no-annotate \
		$(UPGRADE) $(SUPERSET)/requirements.in --output-file $(SUPERSET)/requirements.lock

$(BIN)/uv:
	@$(PYTHON) -m venv .venv
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.lock uv

# The product alone, at the locked versions. Without compiled bytecode, dbt starts half as fast.
$(PRODUCT): pyproject.toml requirements.lock | $(BIN)/uv
	@echo "Installing rolecall into .venv..."
	@$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode \
		--constraints requirements.lock --editable .
	@touch $@

$(READY): pyproject.toml requirements.lock | $(BIN)/uv
	@echo "Installing rolecall and its development tools into .venv..."
	@$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode \
		--requirements requirements.lock --editable .
	@touch $(PRODUCT) $@

# Superset's pins conflict with dbt's, so it has an environment of its own.
$(SUPERSET)/.venv/.ready: $(SUPERSET)/requirements.lock | $(BIN)/uv
	@echo "Installing Superset into $(SUPERSET)/.venv..."
	@$(BIN)/uv venv --quiet --allow-existing --python $(BIN)/python $(SUPERSET)/.venv
	@$(BIN)/uv pip install --quiet --python $(SUPERSET)/.venv/bin/python --requirements $<
	@touch $@
