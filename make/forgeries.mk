# Every query on every forged automaton. Many run to their limit of steps, so CTest runs only a few.
.PHONY: test-forgeries

test-forgeries:
	scripts/setup build test
	cmake -S . -B $(BUILD) --log-level=WARNING -DVERBETE_TESTS=ON $(CMAKE_FLAGS)
	cmake --build $(BUILD) --parallel $(JOBS) --target test_forgery
	timeout 1800 $(BUILD)/tests/test_forgery all

test-all:: test-forgeries
