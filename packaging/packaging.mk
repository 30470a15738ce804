# Installing, and the source tarball. Included by the top Makefile.

.PHONY: install uninstall dist

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
INCLUDEDIR ?= $(PREFIX)/include
LIBDIR ?= $(PREFIX)/lib
PKGCONFIGDIR ?= $(LIBDIR)/pkgconfig
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
COMPLETIONDIR ?= $(DATADIR)/bash-completion/completions

# The link libdacey.so makes -ldacey choose the shared library over the archive. Outside /usr the
# loader may not find that library, and the program would not start, so there the link is set apart.
SOLINKDIR ?= $(LIBDIR)$(if $(filter /usr /usr/,$(PREFIX)),,/dacey)

HEADERS := $(notdir $(wildcard include/*.h))
CLUSTER_SCRIPTS := $(notdir $(wildcard cluster/*.sh))

install: all ## install under PREFIX, or stage under DESTDIR
	install -D -m 755 $(DACEY) '$(DESTDIR)$(BINDIR)/dacey'
	install -D -m 644 -t '$(DESTDIR)$(INCLUDEDIR)' $(HEADERS:%=include/%)
	install -D -m 644 -t '$(DESTDIR)$(LIBDIR)' $(BUILD)/libdacey.a
	install -m 755 -t '$(DESTDIR)$(LIBDIR)' $(BUILD)/$(SHARED)
	ln -sf $(SHARED) '$(DESTDIR)$(LIBDIR)/$(SONAME)'
	install -d '$(DESTDIR)$(SOLINKDIR)'
	ln -sfr '$(DESTDIR)$(LIBDIR)/$(SHARED)' '$(DESTDIR)$(SOLINKDIR)/libdacey.so'
	install -D -m 644 docs/dacey.1 '$(DESTDIR)$(MANDIR)/man1/dacey.1'
	install -D -m 644 packaging/dacey.bash '$(DESTDIR)$(COMPLETIONDIR)/dacey'
	install -D -m 755 -t '$(DESTDIR)$(DATADIR)/dacey' $(CLUSTER_SCRIPTS:%=cluster/%)
	@rm -f $(BUILD)/dacey.pc
	packaging/pkg-config.sh $(VERSION) '$(PREFIX)' '$(INCLUDEDIR)' '$(LIBDIR)' '$(SOLINKDIR)' \
		>$(BUILD)/dacey.pc
	install -D -m 644 -t '$(DESTDIR)$(PKGCONFIGDIR)' $(BUILD)/dacey.pc

uninstall: ## remove what install put there
	rm -f '$(DESTDIR)$(BINDIR)/dacey' $(HEADERS:%='$(DESTDIR)$(INCLUDEDIR)'/%) \
		$(addprefix '$(DESTDIR)$(LIBDIR)'/,libdacey.a $(SHARED) $(SONAME)) \
		'$(DESTDIR)$(SOLINKDIR)/libdacey.so' '$(DESTDIR)$(PKGCONFIGDIR)/dacey.pc' \
		'$(DESTDIR)$(MANDIR)/man1/dacey.1' '$(DESTDIR)$(COMPLETIONDIR)/dacey' \
		$(CLUSTER_SCRIPTS:%='$(DESTDIR)$(DATADIR)/dacey'/%)
	@rmdir '$(DESTDIR)$(LIBDIR)/dacey' '$(DESTDIR)$(DATADIR)/dacey' 2>/dev/null || true

TARBALL := $(BUILD)/dacey-$(VERSION).tar.gz

dist: ## write a source tarball into the build directory
	@mkdir -p $(BUILD)
	packaging/dist.sh dacey-$(VERSION) >$(TARBALL) || { rm -f $(TARBALL); exit 1; }
