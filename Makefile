# A short front for CMake. Only `make` and `make clean` never install packages.
#
#   make                        the optimised build/verbete and the libraries
#   make demo                   the three jobs on real dictionaries
#   make test                   unit, fuzz-seed and command tests
#   make test-all               those, and what is too slow or heavy for CI
#   make lint [FILES=...]       formatting, static analysis and types
#   make bench [SUITES=...]     Verbete beside its peers
#   make fuzz [SECONDS=60] [TARGETS=...]

BUILD ?= build
CMAKE_FLAGS ?=
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
SECONDS ?= 60
# Debian's python3-* packages are for the system's interpreter, which may not be first on PATH.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)

MAKEFLAGS += --no-print-directory
ifneq ($(shell command -v ninja),)
export CMAKE_GENERATOR ?= Ninja
endif

.PHONY: all demo test test-all lint bench fuzz clean

all:
	cmake -S . -B $(BUILD) --log-level=WARNING $(CMAKE_FLAGS)
	cmake --build $(BUILD) --parallel $(JOBS) --target verbete verbete_shared

demo:
	scripts/setup build
	$(MAKE) all
	VERBETE=$(abspath $(BUILD))/verbete scripts/demo

test:
	scripts/setup build test
	cmake -S . -B $(BUILD) --log-level=WARNING -DVERBETE_TESTS=ON $(CMAKE_FLAGS)
	cmake --build $(BUILD) --parallel $(JOBS)
	cd $(BUILD) && ctest --parallel $(JOBS) --output-on-failure --no-tests=error --timeout 600
	VERBETE=$(abspath $(BUILD))/verbete $(PYTHON) -m pytest tests/command

test-all:: test
	scripts/setup test-all

lint::
	scripts/setup build test lint
	scripts/lint $(FILES)

bench:
	scripts/setup build bench
	$(MAKE) all
	VERBETE_BUILD=$(abspath $(BUILD)) $(PYTHON) bench/run.py $(SUITES)

fuzz:
	scripts/setup build test fuzz
	scripts/fuzz $(SECONDS) $(TARGETS)

clean:
	rm -rf build build-*/

include $(wildcard make/*.mk)
