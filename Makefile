# `make help` lists the targets. CC, CFLAGS, CPPFLAGS, LDFLAGS, PREFIX and DESTDIR are honoured.

BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
OBJCOPY ?= objcopy

VERSION := $(shell sed -n 's/.*define DACEY_VERSION "\(.*\)"/\1/p' include/dacey.h)
DACEY := $(BUILD)/dacey

WARNINGS := -Wall -Wextra -Wno-missing-field-initializers
STRICT_WARNINGS := -Werror -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wundef -Wvla \
	-Wstrict-prototypes -Wmissing-prototypes -Wold-style-definition -Wwrite-strings -Wdouble-promotion

# These are expanded only when a recipe runs, which is after `setup` has installed what they ask for.
PACKAGES := yaml-0.1 jansson zlib libzstd
package_flags = $(shell $(PKG_CONFIG) --silence-errors $(1) $(2))
LANGUAGE = -std=c11 -D_GNU_SOURCE -pthread -Isrc/lib -Isrc/app -Iinclude $(call package_flags,--cflags,$(PACKAGES))
LIBS = -pthread $(call package_flags,--libs,$(PACKAGES)) -ldl
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) -fPIC -fno-semantic-interposition $(CPPFLAGS) $(CFLAGS) -MMD -MP
LINK = $(CC) $(CFLAGS) $(LDFLAGS)
# isa_best checks for exactly these. On other processors a kernel's second build is empty.
AVX2_FLAGS = $(if $(findstring x86_64,$(shell $(CC) -dumpmachine)),\
	-DKERNEL_AVX2 -mavx2 -mbmi -mbmi2 -mpopcnt $<,-x c -w /dev/null)

sources_in = $(sort $(shell find $(1) -name '*.c'))
objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$(1)) \
	$(patsubst %.c,$(BUILD)/obj/%.avx2.o,$(filter %_kernel.c,$(1)))

LIBRARY_SOURCES := $(call sources_in,src/lib)
CLI_SOURCES := $(call sources_in,src/app/cli)
TOOL_SOURCES := $(filter-out $(CLI_SOURCES),$(call sources_in,src/app))
LIBRARY_OBJECTS := $(call objects_of,$(LIBRARY_SOURCES))
TOOL_OBJECTS := $(call objects_of,$(TOOL_SOURCES))
CLI_OBJECTS := $(call objects_of,$(CLI_SOURCES))

# Named beside other targets, `setup` runs first, even under -j.
AFTER_SETUP := $(filter setup setup-dev,$(MAKECMDGOALS))

.DELETE_ON_ERROR:
.PHONY: all help setup setup-dev dependencies demo clean install uninstall dist

all: $(DACEY) $(BUILD)/libdacey.a ## build the program and the library

help: ## list the targets
	@grep -h '^[a-z0-9-]*:.*## ' $(MAKEFILE_LIST) | sed 's/:.*## /:/' | \
		awk -F: '{ printf "%-14s %s\n", $$1, $$2 }'

setup: ## install what is missing to build and test
	@CC='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' .ci/setup

setup-dev: | $(filter setup,$(MAKECMDGOALS)) ## install the linters, sanitizers and cross compiler too
	@CC='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' .ci/setup dev $(EXTRAS)

dependencies: | $(AFTER_SETUP)
	@$(PKG_CONFIG) --exists $(PACKAGES) || \
		{ echo 'libyaml, Jansson, zlib, libzstd or pkg-config is missing: run `make setup`' >&2; exit 1; }

$(BUILD)/obj/%.o: %.c Makefile | dependencies
	@mkdir -p $(@D)
	$(call say,CC,$<)$(COMPILE) -c $< -o $@

$(BUILD)/obj/%.avx2.o: %.c Makefile | dependencies
	@mkdir -p $(@D)
	$(call say,CC,$< for AVX2)$(COMPILE) -c $(AVX2_FLAGS) -o $@

$(DACEY): $(CLI_OBJECTS) $(TOOL_OBJECTS) $(LIBRARY_OBJECTS)
	$(call say,LINK,$@)$(LINK) $^ $(LIBS) -o $@

# One object in which only dacey_* is global, so that no name of ours can clash with a user's.
# objcopy cannot do that to link-time-optimised code.
$(LIBRARY_OBJECTS): override CFLAGS += -fno-lto
$(BUILD)/libdacey.a: $(LIBRARY_OBJECTS)
	$(call say,AR,$@)$(CC) -r -nostdlib $^ -o $(BUILD)/obj/dacey.o
	@$(OBJCOPY) --wildcard --keep-global-symbol='dacey_*' $(BUILD)/obj/dacey.o
	@rm -f $@ && $(AR) rcs $@ $(BUILD)/obj/dacey.o

# V=1 shows the commands.
say = $(if $(V),,$(if $(findstring s,$(firstword -$(MAKEFLAGS))),@,@echo '  $(1) $(2)';))

demo: $(DACEY) ## generate cases, then solve and check them
	@rm -rf build/demo
	@for family in mixed open critical maze braid spiral; do \
		$(DACEY) gen $$family --cases 250 --size 20 --seed 1 --files 50 --out build/demo/$$family || exit; \
	done
	$(DACEY) run -c config/demo.yaml

clean: ## remove all that was built
	rm -rf $(BUILD)

ROOT = $(DESTDIR)$(PREFIX)

install: all ## install under PREFIX, or stage under DESTDIR
	install -D -m 755 $(DACEY) '$(ROOT)/bin/dacey'
	install -D -m 644 include/dacey.h '$(ROOT)/include/dacey.h'
	install -D -m 644 $(BUILD)/libdacey.a '$(ROOT)/lib/libdacey.a'
	install -D -m 644 docs/dacey.1 '$(ROOT)/share/man/man1/dacey.1'
	install -D -m 644 src/app/cli/dacey.bash '$(ROOT)/share/bash-completion/completions/dacey'
	{ echo 'prefix=$(PREFIX)' | sed 's/ /\\ /g'; sed 's/@VERSION@/$(VERSION)/' src/lib/api/dacey.pc.in; } \
		> $(BUILD)/dacey.pc
	install -D -m 644 $(BUILD)/dacey.pc '$(ROOT)/lib/pkgconfig/dacey.pc'

uninstall: ## remove what install put there
	rm -f '$(ROOT)/bin/dacey' '$(ROOT)/include/dacey.h' '$(ROOT)/lib/libdacey.a' \
		'$(ROOT)/lib/pkgconfig/dacey.pc' '$(ROOT)/share/man/man1/dacey.1' \
		'$(ROOT)/share/bash-completion/completions/dacey'

dist: ## write a source tarball into the build directory
	@mkdir -p $(BUILD)
	tar --create --gzip --file $(BUILD)/dacey-$(VERSION).tar.gz --sort=name --owner=0 --group=0 \
		--numeric-owner --transform 's,^,dacey-$(VERSION)/,' \
		Makefile README.md LICENSE .ci .clang-format .clang-tidy bench config docs include src tests

-include tests/tests.mk
-include bench/bench.mk
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
