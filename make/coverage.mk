# `make coverage` runs the tests on an instrumented build, and fails if they reach less than 90% of
# the library's lines. The lines of each file are shown in build-coverage/report/index.html.

COVERAGE_FLAGS = --coverage -fprofile-update=atomic

.PHONY: coverage

coverage:
	scripts/setup build test test-all
	[ ! -d build-coverage ] || find build-coverage -name '*.gcda' -delete
	$(MAKE) test BUILD=build-coverage CMAKE_FLAGS="-DCMAKE_BUILD_TYPE=Debug \
		-DCMAKE_C_FLAGS_DEBUG='-Og $(COVERAGE_FLAGS)' $(CMAKE_FLAGS)"
	mkdir -p build-coverage/report
	gcovr -j $(JOBS) --root . --filter src/ --html-details build-coverage/report/index.html \
		--print-summary --fail-under-line 90 build-coverage/CMakeFiles/verbete_objects.dir

test-all:: coverage
