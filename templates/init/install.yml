{{=<% %>=}}
- id: built
  uses: actions/cache/restore@v6
  with:
    path: /opt/trunkcast
    key: trunkcast-debian-12-${{ runner.arch }}-${{ env.REF }}

- name: Install trunkcast
  env:
    SOURCE: ${{ vars.TRUNKCAST_SOURCE<%#source_url%> || '<%source_url%>'<%/source_url%> }}
  run: |
    if [ ! -d /opt/trunkcast ]; then
      git init -q /opt/trunkcast && cd /opt/trunkcast
      git fetch -q --depth 1 "${SOURCE:?set the Actions variable TRUNKCAST_SOURCE}" "$REF"
      git checkout -q FETCH_HEAD
      make setup deb
      mv build/trunkcast_*.deb trunkcast.deb
      rm -rf build
    fi
    apt-get install -y -qq --no-install-recommends /opt/trunkcast/trunkcast.deb

- if: steps.built.outputs.cache-hit != 'true'
  uses: actions/cache/save@v6
  with:
    path: /opt/trunkcast
    key: ${{ steps.built.outputs.cache-primary-key }}
