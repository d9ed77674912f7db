# A real Gitea, from conda-forge (so it needs micromamba), which the tests start on loopback.
$(TOOLS)/gitea/bin/gitea:
	micromamba create -qy -p $(abspath $(TOOLS)/gitea) -c conda-forge gitea=1.25.5

integration-tools: $(TOOLS)/gitea/bin/gitea
