# Each target installs what it needs first: Python packages in .venv, HDL tools in .tools.
# Some of those packages hold FuseSoC cores, which FUSESOC_IGNORE hides from those who add this as a library.
PYTHON ?= python3
BOARD  ?= arty_a7_35
JOBS   ?= auto

PROJECT = --board $(BOARD) $(if $(CORE),--core $(CORE))
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(CURDIR)/.tools/bin:$(PATH)

.PHONY: demo test test-all lint formal gen compare bitstream flash bench tools clean

demo: tools  ## NIST vectors through the virtual board, then throughput per slice; takes CORES="..."
	@$(BIN)/python -m slicecrypt.dev.demo $(CORES)

test: tools
	$(BIN)/pytest -n $(JOBS) --dist worksteal

test-all: tools  ## with the slow tests
	$(BIN)/pytest -n $(JOBS) --dist worksteal -m ""

formal: tools
	$(BIN)/pytest -n $(JOBS) --dist worksteal -m "" hw/formal

lint: tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/python -m slicecrypt.dev.gen --check
	$(BIN)/pytest -n $(JOBS) -q hw/lint

gen: .venv/installed
	$(BIN)/python -m slicecrypt.dev.gen

compare: tools  ## measures every core, and rewrites the figures in docs/ and the README
	$(BIN)/python -m slicecrypt.dev.publish
	$(BIN)/python -m slicecrypt.dev.packet_figures
	$(BIN)/python -m slicecrypt.dev.papers

bitstream: .venv/installed $(if $(filter openxc7,$(TOOL)),.tools/installed)  ## takes CORE=A,B, TOOL=openxc7, MODES=ctr,gcm
	$(BIN)/slicecrypt build $(PROJECT) $(if $(TOOL),--tool $(TOOL)) $(if $(MODES),--modes $(MODES))

flash: .venv/installed
	$(BIN)/slicecrypt flash $(PROJECT)

bench: .venv/installed $(if $(findstring sim://,$(PORT)),.tools/installed)
	$(BIN)/slicecrypt bench $(if $(PORT),--port '$(PORT)')

tools: .venv/installed .tools/installed

.venv/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "slicecrypt needs Python 3.11 or later: install it, then run make PYTHON=python3.11" >&2; exit 3; }
	@$(PYTHON) -m venv .venv || { echo "install Python's venv module (apt install python3-venv)" >&2; exit 3; }
	@touch .venv/FUSESOC_IGNORE
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@

.tools/installed: hw/setup-tools.sh host/slicecrypt/support/tools.py
	@PYTHON=$(PYTHON) sh hw/setup-tools.sh
	@touch .tools/FUSESOC_IGNORE
	@touch $@

clean:  ## keeps .venv and .tools
	rm -rf build dist
