PYTHON ?= python3
BIN := .venv/bin
MANAGE := DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.lock --editable
DENO_STYLE := --line-width 120
SCRIPTS_AND_STYLES = $(shell find static -name '*.css' -o -name '*.js' ! -path '*/vendor/*')

.PHONY: run test test-slow test-postgres lint format bench messages lock

run: .venv/.site
	@$(BIN)/chickenfoot serve $(ARGS)

# Three on two cores, since tests spend part of their time waiting for a server.
test: .venv/.tools
	$(BIN)/pytest --numprocesses 3 -m "not slow" $(ARGS)

test-slow: .venv/.tools
	$(BIN)/pytest --numprocesses 3 -m slow $(ARGS)

test-postgres: .venv/.tools
	$(BIN)/python -m tests.support.on_postgres --numprocesses 3 -m database $(ARGS)

lint: .venv/.tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/djlint templates --lint --check --quiet
	$(BIN)/deno fmt --check --quiet $(DENO_STYLE) $(SCRIPTS_AND_STYLES)
	$(BIN)/deno lint --quiet $(filter %.js,$(SCRIPTS_AND_STYLES))
	$(BIN)/deno run --quiet --allow-all --no-lock npm:stylelint@18.2.0 'static/**/*.css'
	@! LC_ALL=C.UTF-8 grep -rnE '^.{121}' templates $(SCRIPTS_AND_STYLES) \
		|| (echo "These lines are over 120 characters." && false)
	$(BIN)/lint-imports
	$(MANAGE) makemigrations --check --dry-run

format: .venv/.tools
	$(BIN)/ruff format
	-$(BIN)/djlint templates --reformat --quiet
	$(BIN)/deno fmt --quiet $(DENO_STYLE) $(SCRIPTS_AND_STYLES)

bench: .venv/.tools
	$(BIN)/python -m tests.benchmarks.pages
	$(BIN)/python -m tests.benchmarks.club
	$(BIN)/python -m tests.benchmarks.imports
	$(BIN)/python -m tests.benchmarks.uploads
	$(BIN)/python -m tests.benchmarks.bots
	$(BIN)/python -m tests.benchmarks.daily
	$(BIN)/python -m tests.benchmarks.faults
	$(BIN)/python -m tests.benchmarks.outage
	$(BIN)/python -m tests.benchmarks.moves $(ARGS)
	$(BIN)/python -m tests.benchmarks.crowds
	$(BIN)/python -m tests.benchmarks.pickup
	$(BIN)/python -m tests.benchmarks.evening

messages: .venv/.tools
	$(MANAGE) makemessages --locale fr --no-location --no-obsolete --no-wrap --ignore tests --ignore docs \
		--extension html,jinja,py,txt
	$(MANAGE) compilemessages --locale fr --ignore '.*' --verbosity 0
	@msgfmt --statistics --output-file /dev/null games/locale/fr/LC_MESSAGES/django.po

lock: .venv/.tools
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 --quiet \
		--no-annotate --custom-compile-command "make lock" --output-file requirements.lock $(ARGS)
	$(BIN)/python -m tests.support.pins

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Chicken Foot needs Python 3.11 or later. Name one: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.site: pyproject.toml requirements.lock | $(BIN)/pip
	@echo "Installing the site into .venv ..."
	@$(INSTALL) .
	@touch $@

.venv/.tools: pyproject.toml requirements.lock | $(BIN)/pip
	@echo "Installing the site and its test tools into .venv ..."
	@$(INSTALL) '.[dev]'
	@touch $@ .venv/.site
