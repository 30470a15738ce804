# `make help` lists the targets. CC, CFLAGS, CPPFLAGS and LDFLAGS are honoured, and
# packaging/packaging.mk names the directories to install into.

BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
OBJCOPY ?= $(shell $(CC) -print-prog-name=objcopy)

VERSION := $(shell sed -n 's/.*define DACEY_VERSION "\(.*\)"/\1/p' include/dacey.h)
DACEY := $(BUILD)/dacey
# The soname changes only if a program linked against an earlier release would break.
SONAME := libdacey.so.0
SHARED := libdacey.so.$(VERSION)

# Vectors are passed only to inline functions, so their calling convention (psabi) does not matter.
WARNINGS := -Wall -Wextra -Wno-missing-field-initializers -Wno-psabi
STRICT_WARNINGS := -Werror -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wundef -Wvla \
	-Wstrict-prototypes -Wmissing-prototypes -Wold-style-definition -Wwrite-strings -Wdouble-promotion

# These are expanded only when a recipe runs, which is after `setup` has installed what they ask for.
ARCHIVED_PACKAGES := yaml-0.1 jansson libzstd
PACKAGES := $(ARCHIVED_PACKAGES) libisal
package_flags = $(shell $(PKG_CONFIG) --silence-errors $(1) $(2))
LANGUAGE = -std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -D_TIME_BITS=64 -pthread \
	-Isrc/lib -Isrc/app -Iinclude $(call package_flags,--cflags,$(PACKAGES))
# Three more shared libraries would add a fifth to the time of a start. Debian has no archive of ISA-L.
LIBS = $(if $(filter 1,$(LINK_SHARED)),,-Wl,-Bstatic) $(call package_flags,--libs,$(ARCHIVED_PACKAGES)) \
	-Wl,-Bdynamic,--as-needed $(call package_flags,--libs,libisal) -pthread -ldl -lm
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) -fPIC -fno-semantic-interposition $(CPPFLAGS) $(CFLAGS) -MMD -MP
LINK = $(CC) $(CFLAGS) $(LDFLAGS)
# isa_best checks for exactly these. On other processors a kernel's second build is empty.
AVX2_FLAGS = $(if $(findstring x86_64,$(shell $(CC) -dumpmachine)),\
	-DKERNEL_AVX2 -mavx2 -mbmi -mbmi2 -mpopcnt $<,-x c -w /dev/null)

sources_in = $(sort $(shell find $(1) -name '*.c'))
objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$(1)) \
	$(patsubst %.c,$(BUILD)/obj/%.avx2.o,$(filter %_kernel.c,$(1)))

LIBRARY_SOURCES := $(call sources_in,src/lib)
CLI_SOURCES := src/app/main.c
TOOL_SOURCES := $(filter-out $(CLI_SOURCES),$(call sources_in,src/app))
LIBRARY_OBJECTS := $(call objects_of,$(LIBRARY_SOURCES))
TOOL_OBJECTS := $(call objects_of,$(TOOL_SOURCES))
CLI_OBJECTS := $(call objects_of,$(CLI_SOURCES))

# Named beside other targets, `setup` runs first, even under -j.
AFTER_SETUP := $(filter setup setup-dev,$(MAKECMDGOALS))

.DELETE_ON_ERROR:
.PHONY: all objects library help setup setup-dev dependencies demo clean

all: $(DACEY) library ## build the program and the library

library: $(BUILD)/libdacey.a $(BUILD)/$(SONAME) ## build the library alone, which needs only libc

objects: $(CLI_OBJECTS) $(TOOL_OBJECTS) $(LIBRARY_OBJECTS)

help: ## list the targets
	@grep -h '^[a-z0-9-]*:.*## ' $(MAKEFILE_LIST) | sed 's/:.*## /:/' | \
		awk -F: '{ printf "%-20s %s\n", $$1, $$2 }'

setup: ## install what is missing to build and test
	@CC='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' .ci/setup

setup-dev: | $(filter setup,$(MAKECMDGOALS)) ## install the linters, sanitizers and cross compiler too
	@CC='$(CC)' PKG_CONFIG='$(PKG_CONFIG)' .ci/setup dev $(EXTRAS)

dependencies: | $(AFTER_SETUP)
	@$(PKG_CONFIG) --exists $(PACKAGES) || \
		{ echo 'libyaml, Jansson, ISA-L, libzstd or pkg-config is missing: run `make setup`' >&2; exit 1; }
	@$(PKG_CONFIG) --atleast-version=2.30 libisal || \
		{ echo "ISA-L $$($(PKG_CONFIG) --modversion libisal) crashes with dacey: install 2.30 or later" >&2; exit 1; }

$(CLI_OBJECTS) $(TOOL_OBJECTS): | dependencies
$(CLI_OBJECTS) $(TOOL_OBJECTS) $(LIBRARY_OBJECTS): WARNINGS += $(if $(STRICT),$(STRICT_WARNINGS))

# Every object depends on this file, which is rewritten when the compiler or a flag changes.
# CHOSEN_FLAGS is expanded here, so that the additions of single targets stay out of it.
TOOLCHAIN := $(BUILD)/obj/toolchain
CHOSEN_FLAGS := CC=$(CC) CPPFLAGS=$(CPPFLAGS) CFLAGS=$(CFLAGS) LDFLAGS=$(LDFLAGS) $(LINK_SHARED)
toolchain = $(strip $(CHOSEN_FLAGS) $(shell $(CC) --version 2>/dev/null | head -n 1))
ifneq ($(shell cat $(TOOLCHAIN) 2>/dev/null),$(toolchain))
.PHONY: $(TOOLCHAIN)
endif

$(TOOLCHAIN): | $(AFTER_SETUP)
	@mkdir -p $(@D)
	@printf '%s\n' '$(subst ','\'',$(toolchain))' >$@

$(BUILD)/obj/%.o: %.c Makefile $(TOOLCHAIN)
	@mkdir -p $(@D)
	$(call say,CC,$<)$(COMPILE) -c $< -o $@

$(BUILD)/obj/%.avx2.o: %.c Makefile $(TOOLCHAIN)
	@mkdir -p $(@D)
	$(call say,CC,$< for AVX2)$(COMPILE) -c $(AVX2_FLAGS) -o $@

$(DACEY): $(CLI_OBJECTS) $(TOOL_OBJECTS) $(LIBRARY_OBJECTS)
	$(call say,LINK,$@)$(LINK) $^ $(LIBS) -o $@

# One object in which only dacey_* is global, so that no name of ours can clash with a user's.
# objcopy cannot do that to link-time-optimised code. The thunks of 32-bit x86 stay global too,
# because the linker keeps one copy of each for the whole program.
$(LIBRARY_OBJECTS): override CFLAGS += -fno-lto
$(BUILD)/libdacey.a: $(LIBRARY_OBJECTS)
	$(call say,AR,$@)$(CC) -r -nostdlib $^ -o $(BUILD)/obj/dacey.o
	@$(OBJCOPY) --wildcard -G 'dacey_*' -G '__x86.get_pc_thunk.*' $(BUILD)/obj/dacey.o
	@rm -f $@ && $(AR) rcs $@ $(BUILD)/obj/dacey.o

# There is no link libdacey.so here, so `-L build -ldacey` takes the archive.
$(BUILD)/$(SHARED): $(LIBRARY_OBJECTS) src/lib/api/exports.map
	$(call say,LINK,$@)$(LINK) -shared -Wl,-soname,$(SONAME) \
		-Wl,--version-script=src/lib/api/exports.map $(LIBRARY_OBJECTS) -pthread -o $@

$(BUILD)/$(SONAME): $(BUILD)/$(SHARED)
	@ln -sf $(SHARED) $@

# V=1 shows the commands.
say = $(if $(V),,$(if $(findstring s,$(firstword -$(MAKEFLAGS))),@,@echo '  $(1) $(2)';))

demo: $(DACEY) ## generate cases, then solve and check them
	@rm -rf build/demo
	@for family in mixed open critical maze braid spiral; do \
		$(DACEY) gen $$family --files 200 --solver reference \
			--out build/demo/$$family || exit; \
	done
	$(DACEY) run -c config/demo.yaml

clean: ## remove all that was built
	rm -rf $(BUILD)

include packaging/packaging.mk
include tests/tests.mk
include .ci/lint.mk
include bench/bench.mk
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
