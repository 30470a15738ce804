# The static checks. Included by the top Makefile.

.PHONY: lint lint-versions lint-format lint-layers lint-scripts lint-man strict format

CLANG_FORMAT ?= clang-format
CLANG_TIDY ?= clang-tidy
SHELLCHECK ?= shellcheck
# Those of Debian 12. Other versions lay code out differently, and find other things.
LLVM_VERSION := 14
SHELLCHECK_VERSION := 0.9

C_FILES := $(sort $(shell find include src python tests bench -name '*.[ch]'))
SCRIPTS = $(sort $(shell grep -rlE '^.(!/.*sh$$| shellcheck shell=)' .ci cluster packaging src tests bench))
TIDY_TARGETS := $(addprefix tidy/,$(filter %.c,$(C_FILES)))
.PHONY: $(TIDY_TARGETS)

lint: lint-versions lint-format lint-layers lint-scripts lint-man $(TIDY_TARGETS) ## run the linters

# $(call expect_version,TOOL,VERSION)
expect_version = $(1) --version 2>&1 | grep -q 'version:* $(2)\.' || \
	echo 'warning: $(1) is missing or is not version $(2), so its findings may differ from those of CI' >&2

lint-versions: | $(AFTER_SETUP)
	@echo 'lint expects clang-format $(LLVM_VERSION), clang-tidy $(LLVM_VERSION),' \
		'shellcheck $(SHELLCHECK_VERSION) and any mandoc'
	@$(call expect_version,$(CLANG_FORMAT),$(LLVM_VERSION))
	@$(call expect_version,$(CLANG_TIDY),$(LLVM_VERSION))
	@$(call expect_version,$(SHELLCHECK),$(SHELLCHECK_VERSION))

lint-format: | $(AFTER_SETUP)
	@$(CLANG_FORMAT) --dry-run --Werror $(C_FILES)

lint-layers:
	@.ci/layers

lint-scripts: | $(AFTER_SETUP)
	$(call say,CHECK,scripts)$(SHELLCHECK) --external-sources $(SCRIPTS)
	$(call say,CHECK,Python)flake8 --max-line-length=100 setup.py $(shell find python tests bench -name '*.py')

lint-man: | $(AFTER_SETUP)
	$(call say,CHECK,docs/dacey.1)mandoc -Tlint docs/dacey.1
	$(call say,CHECK,links).ci/links *.md docs/*.md

# A file that has passed is checked again only when it, a header of it or the rules have changed.
$(TIDY_TARGETS): tidy/%.c: $(BUILD)/obj/%.tidy

PYTHON_HEADERS = $(patsubst -I%,-isystem %,$(call package_flags,--cflags-only-I,python3))
$(BUILD)/obj/python/%.tidy: LANGUAGE += $(PYTHON_HEADERS)

# The analyzer is most of the time, and huge pages make it a tenth faster.
$(BUILD)/obj/%.tidy: %.c .clang-tidy .ci/lint.mk Makefile | dependencies
	$(call say,TIDY,$<)GLIBC_TUNABLES=glibc.malloc.hugetlb=1 \
		$(CLANG_TIDY) --quiet $< -- $(LANGUAGE) -Itests -fno-caret-diagnostics
	@mkdir -p $(@D) && $(CC) $(LANGUAGE) -Itests -MM -MP -MT $@ -MF $@.d $< && touch $@

# Some of gcc's warnings come from its optimiser, so its native build is optimised. The others are not
# linked, which spares us the packages' libraries for a 32-bit target.
STRICT_CHECKS := strict-clang strict-i686-linux-gnu-gcc
.PHONY: strict-gcc strict-python $(STRICT_CHECKS)

strict-python: | $(AFTER_SETUP)
	$(call say,CHECK,types)/usr/bin/python3 -m mypy --strict --no-error-summary --ignore-missing-imports \
		--cache-dir=$(BUILD)/mypy setup.py python/dacey $(shell find bench -name '*.py')
	@$(CC) $(LANGUAGE) $(PYTHON_HEADERS) $(WARNINGS) $(STRICT_WARNINGS) -fsyntax-only python/library.c

strict: strict-gcc strict-python $(STRICT_CHECKS) ## compile with gcc, clang and for 32 bits, with strict warnings as errors

strict-gcc: | $(AFTER_SETUP)
	+@$(SUBMAKE) $(BUILD)/gcc/dacey BUILD=$(BUILD)/gcc CC=gcc CFLAGS=-O2 STRICT=1

$(STRICT_CHECKS): strict-%: | $(AFTER_SETUP)
	+@$(SUBMAKE) objects BUILD=$(BUILD)/$* CC=$* CFLAGS=-O0 STRICT=1

format: ## apply clang-format
	@$(CLANG_FORMAT) -i $(C_FILES)
