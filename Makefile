# `make setup publish` is the first run and `make setup test` runs the tests. The other targets are
# in mk/, and docs/development.md lists them.
VERSION := 1.1.0
BUILD ?= build
# Where heavier test and benchmark tools are installed.
TOOLS ?= build/tools
# Where tree-sitter is unpacked and compiled: other pins get another folder.
PARSERS ?= $(TOOLS)/parsers-$(firstword $(shell cksum packaging/parsers.sha256))
PARSERS := $(PARSERS)
TREE_SITTER := $(PARSERS)/tree-sitter/vendor/tree-sitter/lib
AUDIO ?= 1
CFLAGS ?= -O2 -g
# The distribution's Python, which sees the packages that `make setup` installs.
PYTHON ?= /usr/bin/python3

LIBRARIES := glib-2.0 libcjson libgit2 libcmark-gfm libcurl sqlite3 inih pangocairo
SOURCES := $(sort $(wildcard gen/*/*.c))
ifeq ($(AUDIO),1)
LIBRARIES += espeak-ng lame libebur128
SOURCES := $(filter-out gen/voice/silent.c,$(SOURCES))
else
SOURCES := $(filter-out gen/voice/%,$(SOURCES)) gen/voice/silent.c
endif

# pkg-config is asked once, at first use, which is after `setup` has installed the libraries.
LIBRARY_CFLAGS = $(eval LIBRARY_CFLAGS := \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES))))$(LIBRARY_CFLAGS)
LIBRARY_LIBS = $(eval LIBRARY_LIBS := $(shell pkg-config --libs $(LIBRARIES)) -lm)$(LIBRARY_LIBS)

WARNINGS := -Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes -Wvla \
	$(if $(CI),-Werror)
TC_CFLAGS = -std=c17 -D_GNU_SOURCE -DTC_VERSION='"$(VERSION)"' -Igen $(WARNINGS) $(LIBRARY_CFLAGS) \
	-isystem $(TREE_SITTER)/include
COMPILE = $(CC) $(TC_CFLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o %.a,$^) $(PARSERS)/libparsers.a $(LIBRARY_LIBS)

PROGRAM := $(BUILD)/trunkcast
SOURCES += $(EXTRA_SOURCES)
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/assets.o $(BUILD)/origin.o
ASSETS := $(shell find templates)
# When `setup` is among the goals, everything else waits for it, with -j too.
AFTER_SETUP := $(filter setup,$(MAKECMDGOALS))
Q := $(if $(V),,@)

.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all clean libraries FORCE

all: $(PROGRAM)

$(PROGRAM): $(OBJECTS) $(BUILD)/sources | $(PARSERS)/libparsers.a
	@echo "  LINK $@"
	$(Q)$(LINK)

$(BUILD)/libtrunkcast.a: $(filter-out $(BUILD)/gen/cli/%,$(OBJECTS)) $(BUILD)/sources \
		| $(PARSERS)/libparsers.a
	$(Q)rm -f $@ && $(AR) rcsT $@ $(filter %.o,$^)

$(BUILD)/%.o: %.c | libraries
	@mkdir -p $(@D) && echo "  CC   $<"
	$(Q)$(COMPILE)

$(BUILD)/assets.o $(BUILD)/origin.o: %.o: %.c | libraries
	$(Q)$(COMPILE)

$(BUILD)/assets.c: $(ASSETS) scripts/embed
	$(Q)mkdir -p $(@D) && scripts/embed templates >$@

$(BUILD)/origin.c: FORCE | libraries
	@mkdir -p $(@D) && scripts/origin $(VERSION) >$@.new && { cmp -s $@.new $@ || cp $@.new $@; }

# Changes when the list of sources does, as it will with AUDIO, and so links again.
$(BUILD)/sources: FORCE
	@mkdir -p $(@D) && echo $(SOURCES) $(PARSERS) | cmp -s - $@ || echo $(SOURCES) $(PARSERS) >$@

libraries: | $(AFTER_SETUP) $(PARSERS)/unpacked
	@pkg-config --print-errors --exists $(LIBRARIES) || \
		{ echo 'Libraries are missing: run "make setup" first.' >&2; exit 1; }

clean:
	rm -rf $(BUILD)

include $(sort $(wildcard mk/*.mk))
-include $(wildcard $(BUILD)/*.d $(BUILD)/*/*/*.d)
