# A current git, for the formats that Debian's does not know.
$(TOOLS)/git/bin/git:
	if command -v micromamba >/dev/null; then \
		micromamba create -qy -p $(abspath $(TOOLS)/git) -c conda-forge git=2.56; fi

integration-tools: $(TOOLS)/git/bin/git
