# make demo [PDF=paper.pdf]   set up, then write a deck to build/
# make test                   set up, then run the tests
# make lint                   ruff on all code, mypy on the source
# make setup                  only the environment and spaCy's English model

PYTHON ?= python3
PDF ?= examples/sample/paper.pdf
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint setup
.DELETE_ON_ERROR:

demo: setup
	mkdir -p build
	$(BIN)/ss-parse "$(PDF)" | $(BIN)/ss-score | $(BIN)/ss-select --ilp -o build/talk.jsonl
	$(BIN)/ss-slides build/talk.jsonl -o build/talk.md
	$(BIN)/ss-slides build/talk.jsonl -o build/talk.pptx
	$(BIN)/ss-slides build/talk.jsonl -o build/talk.pdf
	@echo "Open build/talk.pdf, build/talk.pptx or build/talk.md"

test: $(VENV)/.dev setup
	$(BIN)/pytest -n 2

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

setup: $(VENV)/.base $(VENV)/.english

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.base: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	$(BIN)/python -m compileall -q scislides
	touch $@

$(VENV)/.dev: requirements-dev.txt $(VENV)/.base
	$(BIN)/python -m pip install --quiet --requirement requirements-dev.txt --editable '.[neural]'
	touch $@

$(VENV)/.english: | $(VENV)/.base
	tools/install-english $(BIN)/python
	touch $@
