# `make test-platforms` builds for 64-bit ARM and 32-bit x86, and runs each under QEMU: its unit
# tests, on the vector code and the portable code, and then its files and answers against this
# machine's. `make test-aarch64` and `make test-i686` do one each.

debian_aarch64 = arm64
debian_i686 = i386
qemu_aarch64 = qemu-aarch64
qemu_i686 = qemu-i386

.PHONY: test-platforms test-aarch64 test-i686

test-platforms: test-aarch64 test-i686

test-aarch64 test-i686: test-%: all
	scripts/setup build test test-all
	scripts/fetch-foreign $(debian_$*) build-$*/root
	cmake -S . -B build-$* --log-level=WARNING -DCMAKE_TOOLCHAIN_FILE=cmake/cross.cmake \
		-DCROSS_PROCESSOR=$* -DCROSS_ROOT=$(abspath build-$*/root) \
		-DVERBETE_TESTS=ON -DVERBETE_WERROR=ON $(CMAKE_FLAGS)
	cmake --build build-$* --parallel $(JOBS)
	cd build-$* && ctest --parallel $(JOBS) --output-on-failure --no-tests=error --timeout 1800
	scripts/compare-builds $(BUILD)/verbete \
		$(qemu_$*) -L $(abspath build-$*/root) $(abspath build-$*/verbete)

test-all:: test-platforms
