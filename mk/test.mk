# The tests. Those of tests/integration/ and tests/models/ install their heavier tools in $(TOOLS).
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*.c))
PYTEST = TRUNKCAST=$(abspath $(PROGRAM)) TRUNKCAST_TOOLS=$(abspath $(TOOLS)) \
	TRUNKCAST_UNIT_TESTS=$(abspath $(BUILD)/tests/unit) $(PYTHON) -m pytest $(PYTEST_FLAGS)
# One more than the cores, since some tests wait for a server or a lock.
WORKERS ?= $$(($$(nproc) + 1))
SANITIZE = $(MAKE) WORKERS=auto BUILD=$(BUILD)/$(1) CFLAGS='-O1 -g -fno-omit-frame-pointer $(2)'

.PHONY: test check golden test-sanitized test-threads test-integration integration-tools test-models model-tools

$(BUILD)/tests/unit/%: $(BUILD)/tests/unit/%.o $(BUILD)/libtrunkcast.a
	$(Q)$(LINK)

test check: $(PROGRAM) $(UNIT_TESTS)
	$(PYTEST) -n $(WORKERS) tests/unit tests/e2e

golden: $(PROGRAM)
	TRUNKCAST_REWRITE_GOLDEN=1 $(PYTEST) tests/e2e/test_golden.py

test-sanitized: | $(AFTER_SETUP)
	+G_SLICE=always-malloc LSAN_OPTIONS=suppressions=$(abspath tests/support/leaks.supp):print_suppressions=0 \
		ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1 \
		$(call SANITIZE,asan,-fsanitize=address -fsanitize=undefined -fno-sanitize-recover=all) test

# ThreadSanitizer cannot see the futexes of the distribution's GLib, so the shim tells it of them.
test-threads: | $(AFTER_SETUP)
	+G_SLICE=always-malloc \
		TSAN_OPTIONS='exitcode=99 halt_on_error=1 suppressions=$(abspath tests/support/races.supp)' \
		$(call SANITIZE,tsan,-fsanitize=thread) EXTRA_SOURCES=tests/support/tsan_glib.c test

# Each file of mk/ adds what its own tests need as a prerequisite of these two.
integration-tools model-tools:

test-integration: $(PROGRAM) integration-tools
	$(PYTEST) -n auto --dist loadfile tests/integration

test-models: $(PROGRAM) model-tools
	$(PYTEST) -s tests/models
