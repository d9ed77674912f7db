# The tools that tests/bench/gates_api.py and bench_api.py hold `trunkcast api` to. The gates also
# need go, cargo and npm, whose own clients fetch the releases that they are run on.
.PHONY: api-tools
quality-tools: api-tools
bench-tools: $(TOOLS)/griffe/installed

$(TOOLS)/griffe/installed: | $(AFTER_SETUP)
	scripts/install-packages python3-venv
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet griffe==1.14.0
	touch $@

$(TOOLS)/apidiff/apidiff: | $(AFTER_SETUP)
	GOBIN=$(abspath $(@D)) go install golang.org/x/exp/cmd/apidiff@v0.0.0-20261211212107-2c960c75c82f

$(TOOLS)/typescript/installed: | $(AFTER_SETUP)
	mkdir -p $(@D)
	npm install --prefix $(@D) --ignore-scripts --no-package-lock --no-audit --no-fund \
		--save-exact typescript@5.6.3
	touch $@

api-tools: $(TOOLS)/griffe/installed $(TOOLS)/apidiff/apidiff $(TOOLS)/typescript/installed
	scripts/install-packages abigail-tools
