- name: Install git
  working-directory: /
  run: |
    apt-get update -qq
    apt-get install -y -qq --no-install-recommends ca-certificates curl gh git make
    git config --global --add safe.directory "$GITHUB_WORKSPACE"
