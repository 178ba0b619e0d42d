PYTHON ?= python3
BIN = .venv/bin
LOWEST = .venv-lowest

.PHONY: demo test lint test-browsers test-lowest

demo: .venv/installed
	$(BIN)/puzzlelens solve fixtures/images/suguru_newspaper.jpg -o suguru_newspaper.solved.jpg
	$(BIN)/puzzlelens solve fixtures/images/puzzle_page.jpg -o puzzle_page.solved.jpg

test: .venv/installed-dev
	$(BIN)/pytest -n auto --maxprocesses 4

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/pyright

# Needs Debian's chromium, firefox-esr, webkit2gtk-driver and xvfb.
test-browsers: .venv/installed-dev
	$(BIN)/pip install --quiet --editable '.[browsers]'
	$(BIN)/pytest tests/browsers

# Each dependency at its lower bound, against what the releases promised.
test-lowest:
	$(PYTHON) -m venv --clear $(LOWEST)
	$(LOWEST)/bin/pip install --quiet uv httpx playwright pytest
	$(LOWEST)/bin/uv pip install --python $(LOWEST) --resolution lowest-direct --upgrade --requirements pyproject.toml
	$(LOWEST)/bin/uv pip install --quiet --python $(LOWEST) --no-deps --editable .
	$(LOWEST)/bin/pytest --confcutdir=tests/released tests/released

.venv/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
