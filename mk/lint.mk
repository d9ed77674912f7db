# Formatters and linters. `make tidy FILES=...` runs clang-tidy on a few files.
C_FILES = $(sort $(shell find gen tests -name '*.[ch]'))
FILES ?= $(filter %.c,$(C_FILES))
SHELL_FILES = .ci/run $(shell grep -rlE '^\#!.*\b(ba)?sh\b' scripts) $(wildcard packaging/*.bash)
RUFF := $(TOOLS)/ruff/bin/ruff

.PHONY: lint lint-tools tidy format

$(RUFF):
	scripts/install-packages python3-venv
	$(PYTHON) -m venv $(TOOLS)/ruff && $(TOOLS)/ruff/bin/pip install -q ruff==0.17.8 mypy==2.5.0

lint-tools: $(RUFF)
	@scripts/install-packages clang-format-14 clang-tidy-14 libclang-rt-14-dev shellcheck mandoc

lint: lint-tools | libraries
	scripts/check-layers
	@clang-format-14 --dry-run -Werror $(C_FILES)
	shellcheck $(SHELL_FILES)
	$(RUFF) check
	$(RUFF) format --check
	$(TOOLS)/ruff/bin/mypy --strict --cache-dir $(BUILD)/mypy scripts/*.py
	mandoc -T lint -W warning docs/trunkcast.1
	$(MAKE) tidy

tidy: | libraries
	@printf '%s\n' $(filter %.c,$(FILES)) | \
		xargs -P "$$(nproc)" -I{} clang-tidy-14 --config-file=.clang-tidy --quiet {} -- $(TC_CFLAGS) -fno-caret-diagnostics

format: lint-tools
	@clang-format-14 -i $(C_FILES)
	$(RUFF) format
