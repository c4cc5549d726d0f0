PYTHON ?= python3
BIN := .venv/bin
PROGRAM ?= mapcolor

SOURCE = programs/$(PROGRAM).pl
SAMPLES = queries/$(PROGRAM).train.pl
FIRST_FLAG = $(if $(FIRST),--first)

.PHONY: setup swipl test lint train compare bench bench-optimiser bench-prover bench-poles \
	sane evolve-prover fuzz

setup: swipl .venv/installed

swipl:
	@sh scripts/install-swipl.sh

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@

.venv/peers: .venv/installed
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[bench]'
	@touch $@

test: setup
	$(BIN)/pytest --quiet --numprocesses 2

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	@for file in $$(find prolog bench -name '*.pl' -not -path 'bench/*cases/*' -not -path 'bench/*workloads/*'); do \
		swipl -q -f none --on-warning=status --on-error=status -g check -t halt $$file || exit 1; \
	done

bench: bench-optimiser bench-prover

bench-prover: setup .venv/peers
	$(BIN)/python -m bench.prover $(PROBLEMS)

bench-poles: setup
	$(BIN)/python -m bench.sane.poles

sane: setup
	$(BIN)/python -m bench.sane

evolve-prover: setup
	$(BIN)/python -m pybridge.deduction.evolution
