{{=<% %>=}}
# Publishes the trunk every day, and never pushes to it. content/ is kept on a branch of its own,
# the pages on the pages branch, and the audio on a ref that no clone fetches.
name: trunkcast

on:
  schedule:
    # In UTC. Keep it just after midnight in the publication's zone.
    - cron: '17 0 * * *'
<%#review%>
    # A merged review publishes as soon as its branch is deleted, or else within the hour.
    - cron: '47 * * * *'
  delete:
<%/review%>
  workflow_dispatch:
    inputs:
      replace:
        description: Deploy even if the live site was made from a newer record
        type: boolean

permissions: {}

concurrency:
  group: trunkcast

env:
  # The pinned version of trunkcast. Change it to upgrade.
  REF: '<%source_ref%>'
  CONTENT_BRANCH: trunkcast-content
<%#review%>
  REVIEW_BRANCH: trunkcast-review
<%/review%>
  PAGES_BRANCH: '<%pages_branch%>'
  GH_REPO: ${{ github.repository }}

jobs:
<%#review%>
  merged:
    if: github.event.schedule == '47 * * * *' || github.event.ref == 'trunkcast-review'
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    permissions:
      pull-requests: read
    outputs:
      when: ${{ steps.merged.outputs.when }}
    steps:
      - name: Look for a review that was just merged
        id: merged
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          when=$(gh pr list --base "$CONTENT_BRANCH" --state merged --limit 1 --json mergedAt \
            --jq '.[].mergedAt')
          if [[ "$when" > "$(date -u -d '3 hours ago' +%FT%TZ)" ]]; then
            echo "when=$when" >> "$GITHUB_OUTPUT"
          fi

<%/review%>
  publish:
<%#review%>
    needs: merged
    if: >-
      !cancelled() && (needs.merged.outputs.when ||
      (needs.merged.result == 'skipped' && github.event_name != 'delete'))
<%/review%>
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 120
    permissions:
      actions: write # to keep the schedule on
      contents: write # the record, the pages and the audio
      issues: read
      pages: write
      pull-requests: <%#review%>write<%/review%><%^review%>read<%/review%>
    defaults:
      run:
        shell: bash
        working-directory: '<%folder%>'
    env:
      GIT_AUTHOR_NAME: trunkcast
      GIT_AUTHOR_EMAIL: trunkcast@localhost
      GIT_COMMITTER_NAME: trunkcast
      GIT_COMMITTER_EMAIL: trunkcast@localhost
      XDG_DATA_HOME: /opt/voice
    outputs:
      version: ${{ steps.upload.outputs.artifact_id && steps.served.outputs.version }}
      artifact: ${{ steps.upload.outputs.artifact_id }}
    steps:
      <%> debian%>

      - uses: actions/checkout@v7
        with:
          fetch-depth: 0

      # GitHub switches a schedule off after 60 quiet days, and this starts the count again.
      - name: Keep the schedule on
        if: github.event_name == 'schedule'
        continue-on-error: true
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh api -X PUT "repos/$GH_REPO/actions/workflows/trunkcast.yml/enable"

      - id: pages
        uses: actions/configure-pages@v6

      - name: Check that no other site would be replaced
        env:
          GH_TOKEN: ${{ github.token }}
          ADDRESS: ${{ steps.pages.outputs.base_url }}
        run: |
          refuse() {
            echo "::error::$1 Either serve Pages from the top of $PAGES_BRANCH and set [deploy]" \
              "folder in trunkcast.ini, or give the news a repository of its own, with" \
              "\"trunkcast init URL --workflow\". Unpublish that site to replace it."
            exit 1
          }
          status() { curl -sL --retry 3 -o /dev/null -w '%{http_code}' "$ADDRESS/$1"; }
          branch=$(gh api "repos/$GH_REPO/pages" \
            --jq 'select(.build_type == "legacy") | .source.branch + .source.path')
          if [ -n "$branch" ]; then
            [ "$branch" = "$PAGES_BRANCH/" ] || refuse "Pages serves another site, from $branch."
          elif [ "$(status '')" = 200 ] && [ "$(status commits.xml)" = 404 ]; then
            refuse "Pages serves another site, at $ADDRESS."
          else
            echo HANDED_OVER=true >> "$GITHUB_ENV"
          fi
          echo "TRUNKCAST_DEFAULT_BASE_URL=$ADDRESS" >> "$GITHUB_ENV"

      <%> install%>

      - name: Restore the record
        run: |
          <%> restore%>
          <%#review%>[ ! -f content/show.json ] || <%/review%>echo HAS_RECORD=true >> "$GITHUB_ENV"

      # They go out first, with the audio that is live, so that no fault of speech can hold them.
      - name: Publish the pages
        if: env.HAS_RECORD
        env:
          GITHUB_TOKEN: ${{ github.token }}
          REPLACE: ${{ inputs.replace || '' }}
<%^review%>
          TRUNKCAST_MODEL_KEY: ${{ secrets.TRUNKCAST_MODEL_KEY }}
<%/review%>
        run: |
          trunkcast <%#review%>render<%/review%><%^review%>publish --no-audio<%/review%>
          trunkcast deploy ${HANDED_OVER:+--audio-apart} ${REPLACE:+--replace}

      - name: Keep the record
        if: env.HAS_RECORD
        run: |
          parent=$(git rev-parse -q --verify "origin/$CONTENT_BRANCH" || true)
          kept=content<%#review%>/deployed.json # all else waits for review<%/review%>
          <%> keep%>
          if [ -n "$commit" ]; then git push -q origin "$commit:refs/heads/$CONTENT_BRANCH"; fi
          if grep -qsiE '^\s*engine\s*[=:]\s*piper' trunkcast.ini; then
            echo USES_PIPER=true >> "$GITHUB_ENV"
          fi

      - if: env.USES_PIPER
        uses: actions/cache@v6
        with:
          path: /opt/voice
          key: trunkcast-voice-debian-12-${{ runner.arch }}-${{ env.REF }}

      - name: Install the voice
        if: env.USES_PIPER
        continue-on-error: true
        timeout-minutes: 15
        run: |
          apt-get install -y -qq --no-install-recommends python3-venv
          make -C /opt/trunkcast --old-file=mk/voice.mk setup-voice

      - name: Speak
        if: env.HAS_RECORD
        continue-on-error: true
        timeout-minutes: 45
        run: exec trunkcast speak

      - name: Publish the audio
        id: served
        if: env.HAS_RECORD
        env:
          GITHUB_TOKEN: ${{ github.token }}
        run: |
          trunkcast deploy ${HANDED_OVER:+--audio-apart}
          # A push with the job's token starts no build. Whatever Pages does not serve yet is
          # offered again, so a run also mends the failure of the one before.
          version=$(git ls-remote origin "refs/heads/$PAGES_BRANCH" | cut -f1)
          if [ -z "$HANDED_OVER" ]; then
            built=$(gh api "repos/$GH_REPO/pages/builds/latest" \
              --jq 'select(.status != "errored") | .commit' || true)
            [ "$built" = "$version" ] || gh api -X POST "repos/$GH_REPO/pages/builds"
          else
            status=$(gh api "repos/$GH_REPO/pages/deployments/$version" --jq .status || true)
            if [ "$status" != succeed ] || [ "$GITHUB_EVENT_NAME" = workflow_dispatch ]; then
              # The artifact is what deploy pushed, and nothing else that lies in site/.
              git fetch -q origin "$version"
              mkdir -p "$RUNNER_TEMP/site/audio"
              git -C "$GITHUB_WORKSPACE" archive "$version" | tar -x -C "$RUNNER_TEMP/site"
              find site -path 'site/audio/*.mp3' -exec mv -t "$RUNNER_TEMP/site/audio" {} +
              printf 'version=%s\nsite=%s\n' "$version" "$RUNNER_TEMP/site" >> "$GITHUB_OUTPUT"
            fi
          fi

      - id: upload
        if: steps.served.outputs.version
        uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ steps.served.outputs.site }}
          include-hidden-files: true
<%#review%>

      - name: Propose the new content
        if: needs.merged.result == 'skipped'
        env:
          GH_TOKEN: ${{ github.token }}
          TRUNKCAST_MODEL_KEY: ${{ secrets.TRUNKCAST_MODEL_KEY }}
        run: |
          if ! parent=$(git rev-parse -q --verify "origin/$CONTENT_BRANCH"); then
            parent=$(git commit-tree -m 'Start the record' "$(git mktree < /dev/null)")
            git push -q origin "$parent:refs/heads/$CONTENT_BRANCH"
          fi
          # An open review is continued, with its corrections.
          reviewed=$(git rev-parse -q --verify "origin/$REVIEW_BRANCH" || true)
          open=$(gh pr list --head "$REVIEW_BRANCH" --json number,isCrossRepository \
            --jq '.[] | select(.isCrossRepository | not) | .number')
          if [ -n "$open" ]; then
            parent=$reviewed
            rm -rf content
            git -C "$GITHUB_WORKSPACE" archive "$parent" content | tar -x
          fi
          trunkcast pull
          trunkcast write
          kept=content
          <%> keep%>
          [ -n "$commit" ] || exit 0
          git push -q --force-with-lease="$REVIEW_BRANCH:$reviewed" origin "$commit:refs/heads/$REVIEW_BRANCH"
          [ -n "$open" ] || gh pr create --base "$CONTENT_BRANCH" --head "$REVIEW_BRANCH" \
            --title 'Publish the latest changes' \
            --body 'Correct any file here. Merging publishes it: at once, if you delete the branch.'
<%/review%>

  # actions/deploy-pages names a deployment after the trunk's commit, and Pages may never serve a
  # second one of that name, such as a correction. So it is named after the pages branch's commit.
  pages:
    needs: publish
    if: ${{ !cancelled() && needs.publish.outputs.version }}
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    permissions:
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - name: Hand the site to Pages
        shell: bash
        env:
          GH_TOKEN: ${{ github.token }}
          VERSION: ${{ needs.publish.outputs.version }}
          ARTIFACT: ${{ needs.publish.outputs.artifact }}
        run: |
          deploy() {
            identity=$(curl -fsS -H "Authorization: Bearer $ACTIONS_ID_TOKEN_REQUEST_TOKEN" \
              "$ACTIONS_ID_TOKEN_REQUEST_URL" | jq -r .value) || return
            gh api "repos/$GH_REPO/pages/deployments" -F artifact_id="$ARTIFACT" \
              -f pages_build_version="$VERSION" -f oidc_token="$identity" || return
            for _ in {1..60}; do
              sleep 10
              case $(gh api "repos/$GH_REPO/pages/deployments/$VERSION" --jq .status) in
              succeed) return ;;
              *_failed | *_cancelled | *_lost) return 1 ;;
              esac
            done
            gh api -X POST "repos/$GH_REPO/pages/deployments/$VERSION/cancel"
            return 1
          }
          deploy || { sleep 60 && deploy; } || { sleep 120 && deploy; }
