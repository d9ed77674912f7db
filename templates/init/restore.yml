if git rev-parse -q --verify "origin/$CONTENT_BRANCH:content" > /dev/null; then
  git -C "$(git rev-parse --show-toplevel)" archive "origin/$CONTENT_BRANCH" content | tar -x
fi
# Pages of your own on the trunk win, and one that you deleted there goes.
own=('content/*.md' ':!content/'{commits,episodes,reports,releases,repos})
git ls-files -z -- "${own[@]}" | xargs -0r git checkout -q --
git ls-files -z --others -- "${own[@]}" | while read -rd '' page; do
  blob=$(git hash-object "$page")
  [ -z "$(git log -1 --format=%H --find-object="$blob" -- "$page")" ] || rm "$page"
done
