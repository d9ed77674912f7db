{{=<% %>=}}
# Publishes the trunk on GitLab Pages, and never pushes to it. content/ is kept on a branch of its
# own, the pages on the pages branch, and the audio on a ref that no clone fetches. It needs a
# pipeline schedule, just after midnight in the publication's zone, and the variable GITLAB_TOKEN.

.trunkcast:
  stage: deploy
  needs: []
  image: debian:12
  inherit:
    default: [tags]
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && $CI_PIPELINE_SOURCE =~ /^(schedule|web)$/
  variables:
    # The pinned version of trunkcast. Change it to upgrade.
    REF: '<%source_ref%>'
    SOURCE: '<%source_url%>'
    FOLDER: '<%folder%>'
    TOOL: $CI_PROJECT_DIR/.trunkcast-tool
  cache:
    key: trunkcast-debian-12-$REF
    paths: [.trunkcast-tool]
  before_script:
    - |
      set -eo pipefail
      : "${GITLAB_TOKEN:?add it in Settings > CI/CD > Variables}"
      apt-get update -qq
      apt-get install -y -qq --no-install-recommends ca-certificates curl git make
      git config --global --add safe.directory '*'
      if [ ! -f "$TOOL/trunkcast.deb" ]; then
        git init -q "$TOOL"
        git -C "$TOOL" fetch -q --depth 1 "${TRUNKCAST_SOURCE:-${SOURCE:?set TRUNKCAST_SOURCE}}" "$REF"
        git -C "$TOOL" checkout -q FETCH_HEAD
        make -C "$TOOL" setup deb
        mv "$TOOL"/build/trunkcast_*.deb "$TOOL/trunkcast.deb"
        rm -rf "$TOOL/build"
      fi
      apt-get install -y -qq --no-install-recommends "$TOOL/trunkcast.deb"

pages:
  extends: .trunkcast
  resource_group: trunkcast
  timeout: 2h
  variables:
    GIT_DEPTH: 0
    CONTENT_BRANCH: trunkcast-content
    PAGES_BRANCH: '<%pages_branch%>'
    GIT_AUTHOR_NAME: trunkcast
    GIT_AUTHOR_EMAIL: trunkcast@localhost
    GIT_COMMITTER_NAME: trunkcast
    GIT_COMMITTER_EMAIL: trunkcast@localhost
  script:
    - |
      status() { curl -sL --retry 3 -o /dev/null -w '%{http_code}' "$CI_PAGES_URL/$1"; }
      if [ "$(status '')" = 200 ] && [ "$(status commits.xml)" = 404 ]; then
        echo "Pages serves another site, at $CI_PAGES_URL. Delete that one, or give the news a" \
          "project of its own, with \"trunkcast init URL --workflow\"." >&2
        exit 1
      fi
    - |
      # The job's own token may not push. git reads this one from the environment, and stores none.
      git remote set-url origin "${CI_PROJECT_URL%%://*}://trunkcast@${CI_PROJECT_URL#*://}.git"
      git config --replace-all "credential.$CI_SERVER_URL.helper" ''
      # shellcheck disable=SC2016
      git config --add "credential.$CI_SERVER_URL.helper" '!f() { echo "password=$GITLAB_TOKEN"; }; f'
      git fetch -q --prune --tags origin '+refs/heads/*:refs/remotes/origin/*'
      git remote set-head origin "$CI_DEFAULT_BRANCH"
      cd "$FOLDER"
      RUNNER_TEMP=$(mktemp -d)
      export TRUNKCAST_DEFAULT_BASE_URL="$CI_PAGES_URL" XDG_DATA_HOME="$TOOL/voice"
    - |
      <%> restore%>
    - |
      # To deploy although the live site was made from a newer record, run it with REPLACE=yes.
      trunkcast publish --no-audio
      trunkcast deploy --audio-apart ${REPLACE:+--replace}
    - |
      parent=$(git rev-parse -q --verify "origin/$CONTENT_BRANCH" || true)
      kept=content
      <%> keep%>
      if [ -n "$commit" ]; then git push -q origin "$commit:refs/heads/$CONTENT_BRANCH"; fi
    - |
      # No fault of speech holds the pages back.
      if grep -qsiE '^\s*engine\s*[=:]\s*piper' trunkcast.ini; then
        apt-get install -y -qq --no-install-recommends python3-venv &&
          timeout 15m make -C "$TOOL" --old-file=mk/voice.mk setup-voice || echo 'Piper is missing.'
      fi
      timeout 45m trunkcast speak || echo 'Some episodes go out without audio.'
      trunkcast deploy --audio-apart
    - |
      # Pages gets what deploy pushed, and nothing else that lies in site/ or public/.
      mkdir -p "$RUNNER_TEMP/public/audio"
      git fetch -q origin "refs/heads/$PAGES_BRANCH"
      git -C "$CI_PROJECT_DIR" archive FETCH_HEAD | tar -x -C "$RUNNER_TEMP/public"
      find site -path 'site/audio/*.mp3' -exec mv -t "$RUNNER_TEMP/public/audio" {} +
      cd "$CI_PROJECT_DIR"
      rm -rf public
      mv "$RUNNER_TEMP/public" public
  artifacts:
    paths: [public]
<%#triage%>

# GitLab starts no job for a new issue, so this takes all that nobody has triaged. Take out --apply
# to try the rules first.
trunkcast-triage:
  extends: .trunkcast
  resource_group: trunkcast-triage
  script:
    - cd "$FOLDER"
    - trunkcast triage --repo "$CI_PROJECT_URL" --apply
  artifacts:
    when: always
    access: developer
    paths: [$FOLDER/triage-backups]
<%/triage%>
