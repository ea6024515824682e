PYTHON ?= python3
BIN := .venv/bin

.PHONY: install demo serve local-models test check

install: .venv/installed

.venv/installed: pyproject.toml uv.lock
	@$(PYTHON) -c 'import sys; sys.exit("Evidence Pack needs Python 3.11 or later." if sys.version_info < (3, 11) else 0)'
	test -x $(BIN)/uv || { $(PYTHON) -m venv .venv && $(BIN)/python -m pip install --quiet uv==0.14.0; }
	$(BIN)/uv sync --frozen --inexact --compile-bytecode --python $(BIN)/python
	$(BIN)/python -m compileall -q evidencepack apps
	touch $@

demo: install
	$(BIN)/evidencepack demo $(ARGS)

serve: install
	$(BIN)/evidencepack serve $(ARGS)

local-models: install
	$(BIN)/uv sync --frozen --inexact --group local-models --python $(BIN)/python
	$(BIN)/python -m examples.local_models $(ARGS)

test: install
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder $(ARGS)

check: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
