PYTHON ?= python3
# Not HOST: some shells set that to the machine's name.
ARGS ?=
BIN := .venv/bin
READY := .venv/.ready
# Not by their number of tests, which would leave the slow browser tests for last.
PYTEST := $(BIN)/pytest --dist loadfile --no-loadscope-reorder
# The rules, without the thousands of battles that are played at random, and a look at every page.
QUICK := tests/rules tests/abilities --ignore-glob '*/test_random_*' --ignore-glob '*/test_autopilot.py'
QUICK += --ignore-glob '*/test_every_part_plays.py'
QUICK += tests/site/test_every_page.py tests/site/test_components_page.py
QUICK += $(foreach part,battles characters quests,tests/site/$(part)/test_$(part).py)

.PHONY: run dev quick test test-postgresql lint

run: $(READY)
	@exec $(BIN)/zurpg $(ARGS)

dev: $(READY)
	@exec $(BIN)/python -m development $(ARGS)

quick: $(READY)
	$(PYTEST) -n 2 -q $(QUICK) $(ARGS)

test: $(READY)
	@$(BIN)/python -m tests.browser.chromium
	$(PYTEST) -n 2 $(ARGS)

test-postgresql: $(READY)
	$(BIN)/python -m tests.postgresql $(PYTEST) -n 2 -m 'not once' $(or $(ARGS),tests/process tests/site)

# The checks load the settings, which must not touch the real data folder.
lint: export ZURPG_DATA := $(CURDIR)/.venv/lint-data
lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/djlint templates development games/*/templates --lint
	$(BIN)/python manage.py makemigrations --check --dry-run

$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("ZURPG needs Python 3.11 or newer; name one, as in: make run PYTHON=python3.12")'
	@echo "Setting up .venv; this takes a minute the first time."
	@$(PYTHON) -m venv --clear .venv
	@$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt
	@$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --no-build-isolation -e .
	@touch $@
