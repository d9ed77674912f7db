# The real model of `make test-models`: llama.cpp's server, from conda-forge (so it needs
# micromamba), and SmolLM3. That build has no AVX, so a request takes many minutes.
LLAMA_PACKAGE := llama.cpp=9222=cpu*
TEST_MODEL := HuggingFaceTB/SmolLM3-3B
GGUF_PACKAGES := gguf==0.19.0 numpy==2.4.6 huggingface_hub==2.8.0

$(TOOLS)/llama/bin/llama-server: | $(AFTER_SETUP)
	micromamba create --yes --quiet --prefix $(abspath $(TOOLS))/llama --channel conda-forge '$(LLAMA_PACKAGE)'

$(TOOLS)/model/smollm3.gguf: | $(AFTER_SETUP)
	scripts/install-packages python3-venv
	$(PYTHON) -m venv $(@D)/venv
	$(@D)/venv/bin/pip install --quiet $(GGUF_PACKAGES)
	$(@D)/venv/bin/hf download $(TEST_MODEL) --local-dir $(@D)/download
	$(@D)/venv/bin/python tests/models/to_gguf.py $(@D)/download $@
	rm -rf $(@D)/download $(@D)/venv

model-tools: $(TOOLS)/llama/bin/llama-server $(TOOLS)/model/smollm3.gguf
