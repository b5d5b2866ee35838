# A thin front for the CMake presets.

JOBS ?= $(shell nproc)

.PHONY: build run test package clean

build:
	@scripts/setup build
	cmake --preset default
	cmake --build --preset default --parallel $(JOBS)

run: build
	build/sortie run paper-search

test:
	@scripts/setup test
	cmake --preset test
	cmake --build --preset test --parallel $(JOBS)
	ctest --preset test --parallel $(JOBS)

package:
	@scripts/setup build
	cmake --preset package
	cmake --build --preset package --parallel $(JOBS)

clean:
	rm -rf build build-*
