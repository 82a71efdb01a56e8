# A deck for every PDF in a folder. A second run does only what is new or changed.
#
#   make -f examples/make/Makefile -j 8 --keep-going PAPERS=papers FORMAT=pptx
#
# Make cannot handle spaces in file names; for those, use `ss-slides --out-dir`.

PAPERS ?= papers
RECORDS ?= records
DECKS ?= decks
FORMAT ?= md
LENGTH ?= --minutes 15

names := $(patsubst $(PAPERS)/%.pdf,%,$(wildcard $(PAPERS)/*.pdf))

.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all

all: $(names:%=$(DECKS)/%.$(FORMAT))

$(RECORDS)/%.jsonl: $(PAPERS)/%.pdf | $(RECORDS)
	ss-parse '$<' -o '$@'

# No pipefail is needed: a failure travels down the pipe as a record, and the last command exits 1.
$(DECKS)/%.$(FORMAT): $(RECORDS)/%.jsonl | $(DECKS)
	ss-score '$<' | ss-select --ilp $(LENGTH) | ss-slides -o '$@'

$(RECORDS) $(DECKS):
	mkdir -p '$@'
