# What building, publishing and `make test` need.
PACKAGES := gcc libc6-dev pkg-config git ca-certificates tzdata fonts-dejavu-core \
	libglib2.0-dev libcjson-dev libgit2-dev libcmark-gfm-dev libcmark-gfm-extensions-dev \
	libsqlite3-dev libinih-dev libcairo2-dev libpango1.0-dev \
	$(if $(shell pkg-config --exists libcurl 2>/dev/null && echo found),,libcurl4-openssl-dev)
ifeq ($(AUDIO),1)
PACKAGES += libespeak-ng-dev libmp3lame-dev libebur128-dev
endif
# Building or publishing alone does not wait for the tests' tools.
ifneq ($(filter test% check,$(MAKECMDGOALS))$(filter 1,$(words $(MAKECMDGOALS))),)
PACKAGES += python3-pytest python3-pytest-xdist python3-feedparser python3-yaml ffmpeg
endif

.PHONY: setup
setup:
	@scripts/install-packages $(PACKAGES)
	@scripts/fetch-parsers $(PARSERS)
