# `make bench` and `make quality` run each bench_NAME.py or gates_NAME.py of tests/bench/ on
# REPO=PATH, or with ONLY=NAME one of them. A script takes the repository and then FLAGS, and gives
# its figures to measure.report, which makes it fail on a miss.
MEASURE = TRUNKCAST=$(abspath $(PROGRAM)) TRUNKCAST_TOOLS=$(abspath $(TOOLS)) $(PYTHON)
require = @test -n '$($(1))' || { echo 'make $@ needs $(1)=...: see docs/development.md' >&2; exit 2; }
measure_each = @missed=; for script in tests/bench/$(1)_$(or $(ONLY),*).py; do echo "== $$script"; \
	$(MEASURE) $$script '$(abspath $(REPO))' $(FLAGS) || missed="$$missed $$script"; done; \
	test -z "$$missed" || { echo "Failed:$$missed" >&2; exit 1; }

.PHONY: bench bench-tools quality quality-tools quality-labels quality-notes quality-triage
bench-tools:
	@scripts/install-packages time

# A file of mk/ adds what its own gates need as a prerequisite of this.
quality-tools:
	@scripts/install-packages time

bench: $(PROGRAM) bench-tools
	$(call require,REPO)
	$(call measure_each,bench)

quality: $(PROGRAM) quality-tools
	$(call require,REPO)
	$(call measure_each,gates)

# These score against what maintainers wrote, which is not in this repository.
quality-labels: $(PROGRAM)
	$(call require,TRUTH)
	@$(MEASURE) tests/bench/agreement.py '$(TRUTH)'

quality-notes: $(PROGRAM)
	$(call require,NOTES)
	@$(MEASURE) tests/bench/overlap_notes.py '$(abspath $(REPO))' '$(RANGE)' '$(NOTES)' --stop '$(STOP)' $(FLAGS)

quality-triage: $(PROGRAM)
	$(call require,ISSUES)
	@$(MEASURE) tests/bench/score_triage.py '$(ISSUES)' $(FLAGS)
