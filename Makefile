PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/pytest -n auto --dist worksteal
# One more than there are cores, as some tests mostly wait.
WORKERS ?= $(shell expr $$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN) + 1)
OPT_IN := not llama

.PHONY: demo test test-all test-live lint soak bench upgrade

demo: .venv/installed
	$(BIN)/inboxcue demo $(ARGS)

test: .venv/installed-dev
	$(PYTEST) -n $(WORKERS) -m "$(OPT_IN) and not browser and not dovecot and not postgres and not packaging"

# What `test` leaves out, then whatever touches the database once more on PostgreSQL.
test-all: .venv/installed-dev
	$(PYTEST) -m "browser or dovecot or packaging"
	scripts/with-postgres $(PYTEST) -m "not sqlite and not dovecot" \
		tests/bot/store tests/bot/cli tests/bot/runners tests/flows tests/simulation

# On real accounts, named by INBOXCUE_LIVE_* variables; see docs/reliability.md.
test-live: .venv/installed-dev
	$(BIN)/pytest --confcutdir=tests/live tests/live -rsf

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

soak: .venv/installed-dev
	$(BIN)/python -m tests.simulation.soak

# MAIL names real mailbox exports; see docs/performance.md.
bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(MAIL)

upgrade: .venv/pyvenv.cfg
	$(INSTALL) --upgrade --upgrade-strategy eager -e '.[dev]'
	sed -i.old '2,$$d' constraints.txt && rm constraints.txt.old
	$(BIN)/python -m pip freeze --exclude-editable | sort -f >> constraints.txt

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Inboxcue needs Python 3.11 or later: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: .venv/pyvenv.cfg pyproject.toml constraints.txt
	$(INSTALL) -c constraints.txt -e .
	@touch $@

.venv/installed-dev: .venv/pyvenv.cfg pyproject.toml constraints.txt
	$(INSTALL) -c constraints.txt -e '.[dev]'
	@touch $@ .venv/installed
