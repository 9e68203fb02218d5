BIN := .venv/bin
PORT ?= 8000
# The site needs Python 3.15 or later.
NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 15))
PYTHON ?= $(shell for name in python3 python3.15 python; do \
	$$name -c '$(NEW_ENOUGH)' 2>/dev/null \
	&& echo $$name && break; done)

.PHONY: serve site test lint bench setup pins

serve: setup
	$(BIN)/python -m scripts.website serve --port $(PORT)

site: setup
	$(BIN)/python -m scripts.website build

test: lint
	$(BIN)/python -m scripts.translate check
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal

lint: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --num-workers 2
	$(BIN)/lint-imports --no-cache --no-logo
	@if [ -d node_modules ]; then npm run --silent check; \
	else echo "Install Node.js 26 or later, with npm, to check the JavaScript."; fi

bench: setup
	$(BIN)/python -m scripts.bench

setup: .venv/.installed node_modules/.installed

.venv/.installed: pyproject.toml constraints.txt
	@[ -n "$(PYTHON)" ] || { echo "Python 3.15 or later is missing. Install it, or name it: make PYTHON=/path/to/python"; exit 1; }
	@$(BIN)/python -c 'import pip; $(NEW_ENOUGH)' 2>/dev/null \
		|| $(PYTHON) -m venv --clear .venv || { echo "Python's venv module is missing. On Debian: apt-get install python3-venv"; exit 1; }
	$(BIN)/python -m pip install --quiet --constraint constraints.txt uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode \
		--constraint constraints.txt --editable . --group dev
	@touch $@

node_modules/.installed: package.json package-lock.json
	@if command -v npm >/dev/null; then npm ci --no-audit --no-fund && touch $@; fi

pins: setup
	$(BIN)/uv pip compile --quiet --universal --upgrade --python-version 3.15 --no-header --no-annotate \
		pyproject.toml --group dev --output-file constraints.txt
