# What is kept becomes a commit through an index of its own.
repository=$(git rev-parse --absolute-git-dir)
record() { GIT_INDEX_FILE="$RUNNER_TEMP/index" git --git-dir="$repository" --work-tree=. "$@"; }
record read-tree "${parent:---empty}"
record rm -rfq --cached --ignore-unmatch "$kept"
[ ! -e "$kept" ] || record add --force "$kept"
tree=$(record write-tree)
commit=
if [ -z "$parent" ] || [ "$tree" != "$(git rev-parse "$parent^{tree}")" ]; then
  commit=$(git commit-tree ${parent:+-p "$parent"} -m 'Record the latest changes' "$tree")
fi
