#   make install [PREFIX=/usr/local] [DESTDIR=...]
#   make uninstall                with the same PREFIX and DESTDIR
#   make package [DIST=dist]      a .deb and a source archive

PREFIX ?= /usr/local
DIST ?= dist
export DESTDIR

.PHONY: installable install uninstall package test-source-archive

installable: all
	cmake --build $(BUILD) --parallel $(JOBS) --target installable

install: installable
	cmake --install $(BUILD) --prefix "$(PREFIX)"

uninstall: installable
	scripts/uninstall $(BUILD) "$(DESTDIR)$(PREFIX)"

package:
	@command -v dpkg-shlibdeps >/dev/null && command -v file >/dev/null || \
		{ echo 'make package needs the Debian packages dpkg-dev and file' >&2; exit 2; }
	$(MAKE) installable
	cd $(BUILD) && rm -rf package && cpack -B package
	mkdir -p "$(DIST)"
	cp $(BUILD)/package/*.deb "$(DIST)"
	scripts/source-archive "$(DIST)"

# It compiles everything again, from the archive alone.
test-source-archive:
	set -e; scratch=$$(mktemp -d); trap 'rm -rf "$$scratch"' EXIT; \
	scripts/source-archive "$$scratch"; \
	cd "$$scratch"; tar -xzf verbete-*.tar.gz; \
	$(MAKE) -C verbete-*/ install BUILD=build PREFIX="$$scratch/usr" DESTDIR=; rm -r verbete-*; \
	example=usr/share/doc/verbete/examples/contests/jaspion; \
	usr/bin/verbete judge jaspion <$$example.in | cmp - $$example.out

test-all:: test-source-archive
