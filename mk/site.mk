# What the site's heavier tests and benchmark need: Chromium and Firefox driven by Playwright,
# axe-core, the Nu HTML checker, strace and Hugo.
.PHONY: browser-tools hugo strace

# Playwright 1.66 opens each page with a command that Debian's Firefox does not know.
$(TOOLS)/site/installed: mk/site.mk | $(AFTER_SETUP)
	command -v npm >/dev/null || scripts/install-packages nodejs npm
	npm install --prefix $(@D) --ignore-scripts --no-package-lock --no-audit --no-fund \
		axe-core@4.14.1 vnu-jar@26.10.12
	scripts/install-packages python3-venv
	$(PYTHON) -m venv $(@D)/venv
	$(@D)/venv/bin/pip install -q --upgrade --target $(@D)/python playwright==1.58.0
	touch $@

# Ubuntu's chromium is a snap, which a container cannot run: there, set CHROMIUM to another build.
browser-tools: $(TOOLS)/site/installed
	for name in "$${CHROMIUM:-chromium}" google-chrome chromium-browser; do \
		command -v "$$name" >/dev/null && exit; done; scripts/install-packages chromium
	command -v firefox-esr >/dev/null || command -v firefox >/dev/null || \
		scripts/install-packages firefox-esr
	command -v java >/dev/null || scripts/install-packages default-jre-headless

hugo strace:
	command -v $@ >/dev/null || scripts/install-packages $@

integration-tools: browser-tools strace
quality-tools: browser-tools
bench-tools: browser-tools hugo
