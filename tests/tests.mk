# The tests and the static checks. Included by the top Makefile.

.PHONY: test check test-install test-asan test-tsan test-arm64 test-cluster fuzz fuzzers lint \
	lint-format lint-layers lint-scripts strict format

TEST_SOURCES := $(call sources_in,tests/lib tests/app tests/support)
MODEL := $(BUILD)/obj/tests/support/model.o
FAMILY_OBJECTS := $(call objects_of,$(wildcard src/app/generate/family*.c))
WRAPPED := $(sort $(shell sed -n 's/^[a-z].*__wrap_\([a-z0-9_]*\).*/\1/p' tests/tools/faults.c))
SUBMAKE = $(MAKE) --no-print-directory

$(BUILD)/obj/tests/%.o: LANGUAGE += -Itests $(call package_flags,--cflags,check)
# The tests' own speed does not matter, and the time to build them does.
$(call objects_of,$(TEST_SOURCES)): override CFLAGS += -O0 -U_FORTIFY_SOURCE
$(call objects_of,$(TEST_SOURCES)): | test-dependencies

.PHONY: test-dependencies
test-dependencies: | $(AFTER_SETUP)
	@$(PKG_CONFIG) --exists check || { echo 'Check is missing: run `make setup`' >&2; exit 1; }

$(BUILD)/dacey-tests: $(call objects_of,$(TEST_SOURCES)) $(TOOL_OBJECTS) $(LIBRARY_OBJECTS)
	$(call say,LINK,$@)$(LINK) $^ $(LIBS) $(call package_flags,--libs,check) -o $@

$(BUILD)/dacey-faulty: $(BUILD)/obj/tests/tools/faults.o $(CLI_OBJECTS) $(TOOL_OBJECTS) $(LIBRARY_OBJECTS)
	$(call say,LINK,$@)$(LINK) $^ $(WRAPPED:%=-Wl,--wrap=%) $(LIBS) -o $@

test: check test-install ## run all tests

check: $(DACEY) $(BUILD)/dacey-faulty $(BUILD)/dacey-tests ## run the Check suites alone
	$(BUILD)/dacey-tests

test-install: dist | dependencies
	@CC='$(CC)' tests/install.sh $(BUILD)/dacey-$(VERSION).tar.gz

# A sanitizer's finding exits 99, which no test expects.
test-asan: | $(AFTER_SETUP) ## run the suites under ASan and UBSan
	+@ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99 $(SUBMAKE) check BUILD=$(BUILD)/asan \
		CFLAGS='-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all'

test-tsan: | $(AFTER_SETUP) ## run the suites under TSan
	+@TSAN_OPTIONS='exitcode=99 halt_on_error=1 atexit_sleep_ms=0' $(SUBMAKE) check BUILD=$(BUILD)/tsan \
		CFLAGS='-O1 -g -fsanitize=thread'

$(BUILD)/dacey-cross: $(BUILD)/obj/tests/tools/cross.o $(MODEL) $(FAMILY_OBJECTS) $(LIBRARY_OBJECTS)
	$(call say,LINK,$@)$(LINK) -static $^ -pthread -o $@

test-arm64: | $(AFTER_SETUP) ## check the NEON solvers and parser under qemu
	+@$(SUBMAKE) $(BUILD)/arm64/dacey-cross BUILD=$(BUILD)/arm64 CC=aarch64-linux-gnu-gcc CFLAGS=-O2
	qemu-aarch64 $(BUILD)/arm64/dacey-cross

test-cluster: $(DACEY) ## run the Slurm and GNU parallel recipes; needs root
	tests/cluster.sh $(DACEY)

FUZZERS := $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ_SECONDS ?= 600
.PHONY: $(FUZZERS:%=fuzz-%)

$(BUILD)/fuzz-%: $(BUILD)/obj/tests/fuzz/%.o $(MODEL) $(TOOL_OBJECTS) $(LIBRARY_OBJECTS)
	$(call say,LINK,$@)$(LINK) -fsanitize=fuzzer $^ $(LIBS) -o $@

fuzzers: | $(AFTER_SETUP)
	+@$(SUBMAKE) $(FUZZERS:%=$(BUILD)/fuzz/fuzz-%) BUILD=$(BUILD)/fuzz CC=clang \
		CFLAGS='-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'

fuzz: $(FUZZERS:%=fuzz-%) ## fuzz the readers, each for FUZZ_SECONDS

$(FUZZERS:%=fuzz-%): fuzz-%: fuzzers $(DACEY)
	@mkdir -p $(BUILD)/fuzz/$*
	@$(if $(filter config,$*),cp config/*.yaml bench/*.yaml $(BUILD)/fuzz/$*,for size in 3 9 20 33; do \
		$(DACEY) gen mixed --cases 3 --size $$size --files 3 --out $(BUILD)/fuzz/$*/$$size || exit; done)
	$(BUILD)/fuzz/fuzz-$* $(BUILD)/fuzz/$* -dict=tests/fuzz/words.dict -max_len=5000 -timeout=20 \
		-max_total_time=$(FUZZ_SECONDS) -verbosity=0 -print_final_stats=1 -artifact_prefix=$(BUILD)/fuzz/

C_FILES := $(sort $(shell find include src tests bench -name '*.[ch]'))
TIDY_TARGETS := $(addprefix tidy/,$(filter %.c,$(C_FILES)))
.PHONY: $(TIDY_TARGETS)

lint: lint-format lint-layers lint-scripts $(TIDY_TARGETS) ## run clang-format, clang-tidy and shellcheck

lint-format: | $(AFTER_SETUP)
	@clang-format --dry-run --Werror $(C_FILES)

lint-layers:
	@.ci/layers

lint-scripts: | $(AFTER_SETUP)
	shellcheck .ci/* src/app/cli/dacey.bash $(wildcard tests/*.sh bench/*.sh bench/*/*.sh)

$(TIDY_TARGETS): tidy/%: | dependencies
	$(call say,TIDY,$*)clang-tidy --quiet $* -- $(LANGUAGE) -Itests -fno-caret-diagnostics

strict: | $(AFTER_SETUP) ## build with gcc and clang, with strict warnings as errors
	+@for compiler in gcc clang; do $(SUBMAKE) $(BUILD)/$$compiler/dacey BUILD=$(BUILD)/$$compiler \
		CC=$$compiler CFLAGS='-O2 $(STRICT_WARNINGS)' || exit; done

format: ## apply clang-format
	@clang-format -i $(C_FILES)
