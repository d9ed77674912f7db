{{=<% %>=}}
# Triages each new issue. Only its number reaches the shell: trunkcast reads the text from GitHub.
name: trunkcast triage

on:
  issues:
    types: [opened]

permissions: {}

# Two runs on one issue could both reply.
concurrency:
  group: trunkcast-triage-${{ github.event.issue.number }}

env:
  # The pinned version of trunkcast. Change it to upgrade.
  REF: '<%source_ref%>'

jobs:
  triage:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 30
    permissions:
      contents: read # the configuration, and the latest release
      issues: write
    defaults:
      run:
        shell: bash
        working-directory: '<%folder%>'
    steps:
      <%> debian%>

      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      <%> install%>

      # This token cannot transfer an issue, so one that belongs elsewhere is left for review.
      # Take out --apply to try the rules first: the plan is in the job's summary.
      - name: Triage
        env:
          GITHUB_TOKEN: ${{ github.token }}
          TRUNKCAST_MODEL_KEY: ${{ secrets.TRUNKCAST_MODEL_KEY }}
          TRUNKCAST_MODEL_URL: ${{ vars.TRUNKCAST_MODEL_URL }} # the host that may have that key
          ISSUE: ${{ github.event.issue.number }}
        run: |
          trunkcast triage "$ISSUE" --repo "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" --apply \
            --format md | tee -a "$GITHUB_STEP_SUMMARY"

      - name: Keep the old body of an edited issue
        if: always()
        uses: actions/upload-artifact@v7
        with:
          name: issue-${{ github.event.issue.number }}-${{ github.run_attempt }}
          path: '<%folder%>/triage-backups'
          if-no-files-found: ignore
