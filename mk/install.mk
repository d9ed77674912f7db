PREFIX ?= /usr/local
SHARE = $(DESTDIR)$(PREFIX)/share
# Debian's zsh looks in site-functions only below /usr/local.
ZSH_FOLDER = $(if $(filter /usr,$(PREFIX)),vendor-completions,site-functions)
ARCHIVE = $(BUILD)/trunkcast-$(VERSION).tar.gz

.PHONY: install uninstall dist deb package-tools

install: $(PROGRAM)
	install -D $(PROGRAM) '$(DESTDIR)$(PREFIX)/bin/trunkcast'
	install -Dm644 docs/trunkcast.1 '$(SHARE)/man/man1/trunkcast.1'
	install -Dm644 packaging/trunkcast.bash '$(SHARE)/bash-completion/completions/trunkcast'
	install -Dm644 packaging/trunkcast.zsh '$(SHARE)/zsh/$(ZSH_FOLDER)/_trunkcast'
	install -Dm644 packaging/trunkcast.fish '$(SHARE)/fish/vendor_completions.d/trunkcast.fish'
	install -Dm644 -t '$(SHARE)/doc/trunkcast' README.md CHANGELOG.md
	install -Dm644 -t '$(SHARE)/doc/trunkcast/docs' docs/*.md docs/*.png

uninstall:
	rm -rf '$(DESTDIR)$(PREFIX)/bin/trunkcast' '$(SHARE)/man/man1/trunkcast.1' \
		'$(SHARE)/bash-completion/completions/trunkcast' '$(SHARE)/zsh/$(ZSH_FOLDER)/_trunkcast' \
		'$(SHARE)/fish/vendor_completions.d/trunkcast.fish' '$(SHARE)/doc/trunkcast'

# Of the last commit, with the note of where it came from that a tree without git cannot make.
dist:
	mkdir -p $(BUILD) && scripts/origin $(VERSION) >$(BUILD)/ORIGIN
	git archive --prefix=trunkcast-$(VERSION)/ --add-file=$(BUILD)/ORIGIN -o $(ARCHIVE) HEAD
	@echo 'Made $(ARCHIVE)'

deb: dist | libraries
	scripts/install-packages build-essential debhelper
	PARSERS=$(abspath $(PARSERS)) scripts/make-deb $(BUILD) $(VERSION)
	@echo Made $(BUILD)/trunkcast_$(VERSION)_*.deb

$(TOOLS)/actionlint/bin/actionlint:
	if command -v micromamba >/dev/null; then \
		micromamba create -qy -p $(abspath $(TOOLS)/actionlint) -c conda-forge actionlint=1.7.12; fi

package-tools: $(TOOLS)/actionlint/bin/actionlint
	scripts/install-packages build-essential debhelper lintian zsh fish shellcheck jq

integration-tools: package-tools
