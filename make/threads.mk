# Streams, batches and every query on one stack from several threads, under ThreadSanitizer.
.PHONY: test-threads

test-threads:
	scripts/setup build test
	cmake -S . -B build-tsan --log-level=WARNING -DVERBETE_TESTS=ON -DVERBETE_SANITIZE=thread \
		$(CMAKE_FLAGS)
	cmake --build build-tsan --parallel $(JOBS) --target verbete test_batch test_queries test_stream
	cd build-tsan && ctest --output-on-failure --no-tests=error -R '^test_(batch|queries|stream)$$'
	VERBETE=$(abspath build-tsan)/verbete $(PYTHON) -m pytest tests/command/test_text.py -k threads

test-all:: test-threads
