# Every target makes its own environment in .venv, from the locked versions in requirements/.

VENV := .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
CANDIDATES := python3 python python3.14 python3.13 python3.12 python3.11 py
PYTHON ?= $(shell for p in $(CANDIDATES); do $$p $(NEW_ENOUGH) >/dev/null 2>&1 && echo $$p && exit; done; echo python3)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
GAMES ?= 100

.PHONY: help screenshots play test test-long test-packaging lint lint-python lint-client format bench soak acceptance acceptance-barbarossa acceptance-campaigns acceptance-veteran temper balance kills proxies fuzz examples acceptance-company lock

help: ## List these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1|/p' Makefile | awk -F'|' '{ printf "make %-23s%s\n", $$1, $$2 }'

play: $(VENV)/run.stamp ## Open Bridgehead in the browser (ARGS="--port 9000" passes options on)
	@$(BIN)/python -m bridgehead serve $(ARGS)

test: $(VENV)/test.stamp ## Run the tests (ARGS goes to pytest); those in a browser need Chromium
	$(BIN)/python -m pytest -n auto --dist worksteal $(ARGS)

test-long: $(VENV)/test.stamp ## Run the long tests: every scenario's opening, and a battle and campaign dates in Chromium
	$(BIN)/python -m pytest -n auto --dist worksteal -m long $(ARGS)

test-packaging: $(VENV)/test.stamp ## Install a wheel, and the last commit by git URL, and try each
	$(BIN)/python -m pytest -m packaging tests/packaging

lint: lint-python lint-client ## Check style, types and layers; the client's checks need Node.js

lint-python: $(VENV)/lint.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-client: node_modules/.package-lock.json
	npm run --silent types
	npm run --silent lint

format: $(VENV)/lint.stamp ## Format the Python code
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

bench: $(VENV)/run.stamp ## Measure speed and memory against the targets (PARTS=strategic picks some)
	@status=0; for part in $(or $(PARTS),speed stalingrad berlin berlin_map campaign platoon strategic company hosting exchanges); do $(BIN)/python -m bench.$$part $(ARGS) || status=1; done; exit $$status

soak: $(VENV)/test.stamp ## Run the common suite on GAMES (100) games of everything playable
	BRIDGEHEAD_SOAK=$(GAMES) $(BIN)/python -m pytest -n auto tests/suite/test_every_game.py $(ARGS)

acceptance: $(VENV)/run.stamp ## Play 100 random games of Jail Break, and measure the computer in the squad battles
	@$(BIN)/python -m bench.acceptance $(ARGS)

acceptance-campaigns: $(VENV)/run.stamp ## Have the computer play each squad campaign to a verdict (ARGS picks some)
	@$(BIN)/python -m bench.campaign_acceptance $(ARGS)

acceptance-barbarossa: $(VENV)/test.stamp ## Measure the computer in the whole war, and soak it for GAMES (100) games
	@$(BIN)/python -m bench.strategic_acceptance
	@$(BIN)/python -m tests.strategic.soak --games $(GAMES)

acceptance-veteran: $(VENV)/run.stamp ## Play veteran against regular, 30 games in each system (ARGS picks some)
	@$(BIN)/python -m bench.veteran $(ARGS)

temper: $(VENV)/run.stamp ## Improve the squad veteran's weights by 1,000 games of self-play; about half an hour
	@$(BIN)/python -m bench.temper $(ARGS)

balance: $(VENV)/run.stamp ## Play regular against itself in every battle (ARGS picks some), for the briefings
	@$(BIN)/python -m bench.balance $(ARGS)

screenshots: $(VENV)/test.stamp ## Take the manual's pictures again
	BRIDGEHEAD_PICTURES=docs/images $(BIN)/python -m pytest tests/manual/test_first_game.py

kills: $(VENV)/test.stamp ## Kill a server KILLS (100) times during play, on SQLite and on PostgreSQL
	BRIDGEHEAD_KILLS=$(or $(KILLS),100) .ci/postgres $(BIN)/python -m pytest tests/web/test_processes.py -k killed_server $(ARGS)

proxies: $(VENV)/test.stamp ## Play over HTTPS behind Caddy and nginx, as the manual sets them up; both must be on PATH
	$(BIN)/python -m pytest -m proxies tests/browser/test_proxies.py $(ARGS)

fuzz: $(VENV)/test.stamp ## Send each route of the API GAMES (100) generated requests of each kind, on both databases
	BRIDGEHEAD_SOAK=$(GAMES) .ci/postgres $(BIN)/python -m pytest tests/web/test_openapi.py $(ARGS)

examples: $(VENV)/test.stamp ## Write the stored example games and database of the present formats again
	$(BIN)/python -m tests.examples.make

acceptance-company: $(VENV)/test.stamp ## Measure the computer in the Berlin missions, and soak each by day and by night
	@$(BIN)/python -m bench.company --only wins
	@$(BIN)/python -m tests.company.soak

LOCK = $(UV) pip compile --quiet --universal --python-version 3.11 --no-annotate --custom-compile-command "make lock"
UV ?= uv

lock: ## Lock versions again after a change to pyproject.toml; needs uv (ARGS=--upgrade takes newer ones)
	$(LOCK) pyproject.toml --all-extras --group test --group lint -o requirements/lint.txt $(ARGS)
	$(LOCK) pyproject.toml --all-extras --group test -c requirements/lint.txt -o requirements/test.txt
	$(LOCK) pyproject.toml -c requirements/lint.txt -o requirements/run.txt

# A stamp is written last, so an interrupted installation is taken up again.
$(VENV)/made.stamp:
	@$(PYTHON) $(NEW_ENOUGH) 2>/dev/null || { \
	  echo "Bridgehead needs Python 3.11 or later, but '$(PYTHON) --version' says: $$($(PYTHON) --version 2>&1)"; \
	  echo "Install a newer one from python.org, or name one: make $(MAKECMDGOALS) PYTHON=/path/to/python3"; \
	  exit 1; } >&2
	@$(PYTHON) -m venv $(VENV) || { \
	  echo "Python cannot make an environment. On Debian or Ubuntu, install the package python3-venv."; exit 1; } >&2
	@touch $@

$(VENV)/run.stamp: requirements/run.txt pyproject.toml $(VENV)/made.stamp
	@echo "Installing Bridgehead into $(VENV). The first time, this takes a minute."
	@$(INSTALL) -r requirements/run.txt
	@$(INSTALL) --no-deps --editable .
	@$(BIN)/python -m compileall -q src
	@touch $@

$(VENV)/test.stamp $(VENV)/lint.stamp: $(VENV)/%.stamp: requirements/%.txt $(VENV)/run.stamp
	@echo "Installing the $* tools into $(VENV)."
	@$(INSTALL) -r $<
	@touch $@

node_modules/.package-lock.json: package.json package-lock.json
	npm ci --no-audit --no-fund
