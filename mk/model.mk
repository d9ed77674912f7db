# The real model of `make test-models`: SmolLM3, served by Ollama from conda-forge (so it needs
# micromamba). The llama.cpp there has no AVX. A request still takes minutes on two cores.
OLLAMA_PACKAGE := ollama=0.24.0=cpu*
TEST_MODEL := HuggingFaceTB/SmolLM3-3B
GGUF_PACKAGES := gguf==0.19.0 numpy==2.4.6 huggingface_hub==2.8.0

$(TOOLS)/ollama/bin/ollama: | $(AFTER_SETUP)
	micromamba create --yes --quiet --prefix $(abspath $(TOOLS))/ollama --channel conda-forge '$(OLLAMA_PACKAGE)'

$(TOOLS)/model/smollm3.gguf: | $(AFTER_SETUP)
	scripts/install-packages python3-venv
	$(PYTHON) -m venv $(@D)/venv
	$(@D)/venv/bin/pip install --quiet $(GGUF_PACKAGES)
	$(@D)/venv/bin/hf download $(TEST_MODEL) --local-dir $(@D)/download
	$(@D)/venv/bin/python tests/models/to_gguf.py $(@D)/download $@
	rm -rf $(@D)/download $(@D)/venv

model-tools: $(TOOLS)/ollama/bin/ollama $(TOOLS)/model/smollm3.gguf
