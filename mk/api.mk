# The tools that tests/bench/gates_api.py and bench_api.py hold `trunkcast api` to. The gates also
# need go and cargo, whose own clients fetch the releases that they are run on.
.PHONY: api-tools
quality-tools: api-tools
bench-tools: $(TOOLS)/griffe/installed

$(TOOLS)/griffe/installed: | $(AFTER_SETUP)
	scripts/install-packages python3-venv
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet griffe==1.14.0
	touch $@

$(TOOLS)/apidiff/apidiff: | $(AFTER_SETUP)
	GOBIN=$(abspath $(@D)) go install golang.org/x/exp/cmd/apidiff@latest

api-tools: $(TOOLS)/griffe/installed $(TOOLS)/apidiff/apidiff
	scripts/install-packages abigail-tools cmake
