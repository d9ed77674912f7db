# tree-sitter and its grammars, which the distribution lacks. They take half a minute to compile and
# never change, so every build (sanitized, fuzzed, packaged) links the one archive in $(PARSERS).
GRAMMARS := c cpp python go rust javascript typescript tsx java
PARSER_CFLAGS ?= -O2 -fPIC -fstack-protector-strong
COMPILE_PARSER = $(CC) -std=gnu11 -w $(CPPFLAGS) $(PARSER_CFLAGS) -c

$(PARSERS)/unpacked: | $(AFTER_SETUP)
	@scripts/fetch-parsers $(PARSERS)

$(PARSERS)/runtime.o: | $(PARSERS)/unpacked
	@echo "  CC   tree-sitter"
	$(Q)$(COMPILE_PARSER) -DNDEBUG -I$(TREE_SITTER)/include -I$(TREE_SITTER)/src -o $@ $(TREE_SITTER)/src/lib.c

# A grammar is mostly tables, which gain nothing from -O2. Some have a scanner too.
$(PARSERS)/%.grammar: | $(PARSERS)/unpacked
	@echo "  CC   tree-sitter-$*"
	$(Q)for source in $(PARSERS)/tree-sitter-$(if $(filter ts% type%,$*),typescript/)$*/src/*.c; do \
		$(COMPILE_PARSER) -O1 -I"$${source%/*}" -o $(PARSERS)/$*-"$$(basename "$$source" .c)".o \
		"$$source" || exit; done
	@touch $@

$(PARSERS)/libparsers.a: $(PARSERS)/runtime.o $(GRAMMARS:%=$(PARSERS)/%.grammar)
	$(Q)rm -f $@ && $(AR) rcs $@ $(PARSERS)/*.o
