#   make wheel [DIST=dist]    an sdist and a wheel of the Python package
#
# `make test` tests a wheel built from the sdist. These add pip's Git URL, and Spark.

PYTHON_FROM_GIT = $(abspath $(BUILD))/python-git
PYTEST_FROM_GIT = VERBETE=$(abspath $(BUILD))/verbete VERBETE_SITE=$(PYTHON_FROM_GIT) $(PYTHON) -m pytest

.PHONY: wheel python-from-git test-python-git test-spark

wheel:
	$(PYTHON) -m build --no-isolation --outdir "$(DIST)"

# It installs what is committed, not the working tree.
python-from-git: all
	scripts/setup test test-all
	rm -rf $(PYTHON_FROM_GIT)
	cd / && $(PYTHON) -m pip install --quiet --no-index --no-build-isolation \
		--target $(PYTHON_FROM_GIT) git+file://$(CURDIR)

test-python-git: python-from-git
	$(PYTEST_FROM_GIT) tests/command/python

test-spark: python-from-git
	$(PYTEST_FROM_GIT) tests/command/python/spark.py

test-all:: test-python-git test-spark
