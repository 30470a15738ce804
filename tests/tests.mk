# The tests. Included by the top Makefile.

.PHONY: test check test-install test-python test-manual test-workflows test-release test-asan test-tsan test-arm64 \
	test-riscv64 test-i386 test-musl test-cluster fuzz fuzzers

TEST_SOURCES := $(call sources_in,tests/lib tests/app tests/project tests/support)
MODEL := $(BUILD)/obj/tests/support/model.o
FAMILY_OBJECTS := $(call objects_of,$(wildcard src/app/generate/family*.c) $(addprefix src/app/support/,memory.c text.c ending.c))
FAULT_SOURCES := tests/tools/faults.c tests/tools/clock.c
WRAPPED := $(sort $(shell sed -n 's/^[a-z].*__wrap_\([a-z0-9_]*\).*/\1/p' $(FAULT_SOURCES)))
SUBMAKE = $(MAKE) --no-print-directory

$(BUILD)/obj/tests/%.o: LANGUAGE += -Itests $(call package_flags,--cflags,check)
# The tests' own speed does not matter, and the time to build them does.
$(call objects_of,$(TEST_SOURCES)): override CFLAGS += -O0 -U_FORTIFY_SOURCE
$(call objects_of,$(TEST_SOURCES)): | dependencies test-dependencies

.PHONY: test-dependencies
test-dependencies: | $(AFTER_SETUP)
	@$(PKG_CONFIG) --exists check || { echo 'Check is missing: run `make setup`' >&2; exit 1; }

$(BUILD)/dacey-tests: $(call objects_of,$(TEST_SOURCES)) $(TOOL_OBJECTS) $(LIBRARY_OBJECTS)
	$(call say,LINK,$@)$(LINK) $^ -Wl,--wrap=show_progress,--wrap=count_progress \
		$(LIBS) $(call package_flags,--libs,check) -o $@

# It replaces libyaml's allocator, which takes the shared library.
$(BUILD)/dacey-faulty: override LINK_SHARED = 1
$(BUILD)/dacey-faulty: $(call objects_of,$(FAULT_SOURCES)) $(CLI_OBJECTS) $(TOOL_OBJECTS) $(LIBRARY_OBJECTS)
	$(call say,LINK,$@)$(LINK) $^ $(WRAPPED:%=-Wl,--wrap=%) $(LIBS) -o $@

test: check test-install ## run all tests

check: $(DACEY) $(BUILD)/dacey-faulty $(BUILD)/dacey-tests ## run the Check suites alone
	$(BUILD)/dacey-tests

test-python: $(DACEY) ## install the Python package in each way, and test it
	@tests/python/install.sh $(DACEY)

test-install: dist | dependencies
	@CC='$(CC)' tests/install.sh $(TARBALL)

# test-install runs the commands of docs/library.md, which need an installed library.
PAGES ?= README.md $(filter-out docs/library.md,$(wildcard docs/*.md))

test-manual: $(DACEY) ## run the commands that the manual shows
	@tests/manual.sh $(DACEY) $(PAGES)

test-workflows: $(DACEY) ## run the shell steps of the workflows that users copy
	@tests/workflows.py $(DACEY)

# Each release is built once, from the git history, in RELEASES/VERSION.
RELEASES ?= $(BUILD)/releases
COMMIT_0.1.0 := 0933f58
COMMIT_0.2.0 := 754266e
COMMIT_0.3.0 := 87a498d
PROMISES := promises-0.1.0 promises-0.2.0 promises-0.3.0
.PHONY: $(PROMISES)
.PRECIOUS: $(RELEASES)/%/build/dacey

$(RELEASES)/%/build/dacey: | dependencies
	@mkdir -p $(RELEASES)/$* && git archive $(COMMIT_$*) | tar -x -C $(RELEASES)/$*
	+@$(SUBMAKE) -C $(RELEASES)/$* all BUILD=build CFLAGS=-O2

$(PROMISES): promises-%: $(RELEASES)/%/build/dacey all
	@tests/release/promises.sh $(RELEASES)/$* $(BUILD)

test-release: $(PROMISES) ## check that what was written for each release, or stored by it, still works

# Line numbers are all that a sanitizer's report needs of the debug information.
SANITIZED := -O1 -g1 -DKEEP_LOOPS -fno-sanitize-recover=all
# The suites start thousands of processes, which is quicker with the runtimes linked in, as by clang.
STATIC_RUNTIMES = $(if $(findstring clang,$(toolchain)),,-static-libasan -static-libubsan -static-libtsan)

# `make check` fails every allocation in turn. The app meets each failure in the same way, by ending,
# so here a sample of them will do. The library recovers, and the tests of that ignore the step.
SANITIZED_CHECK = ALLOCATION_STEP=7 $(SUBMAKE) check

# A sanitizer's finding exits 99, which no test expects.
test-asan: | $(AFTER_SETUP) ## run the suites under ASan and UBSan
	+@ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99 $(SANITIZED_CHECK) BUILD=$(BUILD)/asan \
		CFLAGS='$(SANITIZED) -fsanitize=address,undefined' LDFLAGS='$(STATIC_RUNTIMES)'

# TSan finds only races, and makes each test four times as slow. So it gets the tests of the code
# that starts threads: the engine and its sinks, the search for files, gen, and programs run at once.
THREADED := lib/api lib/base lib/engine app/support app/files app/measure/duet \
	$(addprefix app/driver/,outputs scarcity signals) app/program/build \
	$(addprefix app/commands/,gen run solve validate judge stress/evidence stress/use)
# These give one thread thousands of runs.
UNTHREADED := $(addprefix app/commands/stress/use:,every_input_that_is_tried_is_valid \
	wrong_answer_files_and_forests_beyond_the_size_accuse_no_one)

test-tsan: | $(AFTER_SETUP) ## run the tests of threaded code under TSan
	+@TSAN_OPTIONS='exitcode=99 halt_on_error=1 atexit_sleep_ms=0' TEST_SKIP='$(UNTHREADED)' \
		CK_RUN_CASE="$${CK_RUN_CASE:-$(THREADED)}" $(SANITIZED_CHECK) BUILD=$(BUILD)/tsan \
		CFLAGS='$(SANITIZED) -fsanitize=thread' LDFLAGS='$(STATIC_RUNTIMES) tests/tools/tsan.c'

$(BUILD)/dacey-cross: $(BUILD)/obj/tests/tools/cross.o $(MODEL) $(FAMILY_OBJECTS) $(LIBRARY_OBJECTS)
	$(call say,LINK,$@)$(LINK) -static $^ -pthread -o $@

# Debian has ISA-L only as a shared library. .ci/setup puts the one for arm64 here.
ARM64_LIBRARIES := /usr/local/lib/aarch64-linux-gnu

$(BUILD)/dacey-cross-gzip: $(call objects_of,tests/tools/cross_gzip.c tests/support/gzip_checks.c \
		src/app/files/read/gzip.c) $(FAMILY_OBJECTS) $(LIBRARY_OBJECTS)
	$(call say,LINK,$@)$(LINK) $^ -lisal -pthread -o $@

# The archive must link into a program, with no other flags than the manual gives.
$(BUILD)/dacey-linked: $(BUILD)/libdacey.a
	$(call say,LINK,$@)echo 'int main(void) { return !dacey_version(); }' | \
		$(CC) -include include/dacey.h -x c - -L$(BUILD) -ldacey -pthread -o $@

# $(call cross_build,FOLDER,COMPILER) builds the library and its check against `reference`.
cross_build = $(SUBMAKE) library $(addprefix $(BUILD)/$(1)/,dacey-cross dacey-linked) \
	BUILD=$(BUILD)/$(1) CC=$(2) CFLAGS='-O2 -Werror'

test-arm64: | $(AFTER_SETUP) ## check the NEON solvers, the parser and gzip under qemu
	+@$(call cross_build,arm64,aarch64-linux-gnu-gcc) $(BUILD)/arm64/dacey-cross-gzip
	qemu-aarch64 $(BUILD)/arm64/dacey-cross
	qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH=$(ARM64_LIBRARIES) $(BUILD)/arm64/dacey-cross-gzip

test-riscv64: | $(AFTER_SETUP) ## check the portable solvers and parser under qemu
	+@$(call cross_build,riscv64,riscv64-linux-gnu-gcc)
	qemu-riscv64 $(BUILD)/riscv64/dacey-cross

test-i386: | $(AFTER_SETUP) ## check the solvers and parser on a 32-bit processor, under qemu
	+@$(call cross_build,i386,i686-linux-gnu-gcc)
	qemu-i386 $(BUILD)/i386/dacey-cross

test-musl: | $(AFTER_SETUP) ## build the library with musl, and check its solvers and parser
	+@$(call cross_build,musl,musl-gcc)
	$(BUILD)/musl/dacey-cross

test-cluster: $(DACEY) ## run the Slurm and GNU parallel recipes; needs root
	tests/cluster.sh $(DACEY)

FUZZERS := $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ_SECONDS ?= 600
.PHONY: $(FUZZERS:%=fuzz-%)

$(BUILD)/fuzz-config: override LDFLAGS += -Wl,--wrap=give_up_placed
$(BUILD)/fuzz-%: $(BUILD)/obj/tests/fuzz/%.o $(MODEL) $(TOOL_OBJECTS) $(LIBRARY_OBJECTS)
	$(call say,LINK,$@)$(LINK) -fsanitize=fuzzer $^ $(LIBS) -o $@

fuzzers: | $(AFTER_SETUP)
	+@$(SUBMAKE) $(FUZZERS:%=$(BUILD)/fuzz/fuzz-%) BUILD=$(BUILD)/fuzz CC=clang \
		CFLAGS='$(SANITIZED) -fsanitize=fuzzer-no-link,address,undefined'

fuzz: $(FUZZERS:%=fuzz-%) ## fuzz the readers, each for FUZZ_SECONDS

$(FUZZERS:%=fuzz-%): fuzz-%: fuzzers $(DACEY)
	@mkdir -p $(BUILD)/fuzz/$*
	@$(if $(filter config,$*),cp config/*.yaml bench/*.yaml $(BUILD)/fuzz/$*,for size in 3 9 20 33; do \
		$(DACEY) gen mixed --cases 3 --size $$size --files 3 --out $(BUILD)/fuzz/$*/$$size || exit; done)
	$(BUILD)/fuzz/fuzz-$* $(BUILD)/fuzz/$* -dict=tests/fuzz/words.dict -max_len=5000 -timeout=20 \
		-max_total_time=$(FUZZ_SECONDS) $(if $(filter config,$*),-fork=1) -verbosity=0 -print_final_stats=1 -artifact_prefix=$(BUILD)/fuzz/
