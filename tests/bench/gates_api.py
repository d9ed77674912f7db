"""usage: gates_api.py REPO [--verbose] [--tuned] [LANGUAGE...]

Scores `trunkcast api` against other tools, on published releases that each language's own client
fetches; REPO is not read. --tuned takes the ranges that the rules were written on instead.
One of their breaks is found if we list a change to that name, even one that we call harmless.
"""

import json
import sys
from types import ModuleType

from api_peers import (
    FOLDER,
    abidiff_peer,
    apidiff_peer,
    crate_peer,
    griffe_peer,
    make_repository,
    npm_peer,
    release,
    run,
)
from measure import TRUNKCAST, report

# For each language: its peer, the least shares of theirs found and of ours true, and the ranges.
PEERS = {
    "python": (griffe_peer, 90, 95),
    "c": (abidiff_peer, 90, 95),
    "go": (apidiff_peer, 80, 90),
    "rust": (crate_peer, 80, 90),
    "typescript": (npm_peer, 80, 90),
}
TUNED = {
    "python": [
        "click 8.1.7 8.2.0",
        "httpx 0.23.0 0.28.0",
        "werkzeug 2.0.3 3.0.0",
        "rich 10.0.0 13.0.0",
        "marshmallow 3.20.1 4.0.0",
        "urllib3 1.26.18 2.2.0",
        "flask 2.0.3 3.1.0",
        "starlette 0.19.0 0.41.0",
        "jinja2 2.11.3 3.1.0",
        "redis 3.5.3 5.0.0",
        "packaging 20.9 24.0",
        "websockets 10.4 14.0",
    ],
    "c": [
        "libgit2-sys 0.16.2 0.18.0",
        "libgit2-sys 0.14.2 0.16.2",
        "libgit2-sys 0.9.2 0.12.26",
        "libgit2-sys 0.12.26 0.14.2",
        "curl-sys 0.4.20 0.4.78",
        "libgit2-sys 0.6.19 0.7.11",
        "libgit2-sys 0.7.11 0.9.2",
        "libssh2-sys 0.2.11 0.3.0",
    ],
    "go": [
        "github.com/go-redis/redis v7.4.0 v8.11.5",
        "github.com/urfave/cli v1.22.14 v2.27.1",
        "github.com/golang-jwt/jwt v4.5.0 v5.0.0",
        "github.com/gdamore/tcell v1.4.0 v2.7.0",
    ],
    "rust": [
        "bytes 0.4.12 0.5.6",
        "bytes 0.5.6 1.0.0",
        "rand 0.8.5 0.9.0",
        "indexmap 1.9.3 2.0.0",
        "base64 0.13.1 0.21.0",
    ],
    "typescript": ["mobx 5.15.7 6.0.0", "immer 9.0.21 10.0.0"],
}
SCORED = {
    "python": ["arrow 0.15.8 1.3.0", "markdown 3.1.1 3.6", "docker 4.4.4 7.1.0"],
    "c": ["libgit2-sys 0.18.0 0.19.0", "libgit2-sys 0.3.11 0.6.19"],
    "go": [
        "github.com/pelletier/go-toml v1.9.5 v2.2.0",
        "github.com/bwmarrin/discordgo v0.22.0 v0.27.1",
    ],
    "rust": ["rand 0.6.5 0.7.3", "rand 0.7.3 0.8.5"],
    "typescript": ["mobx 2.7.0 3.0.0", "mobx 3.6.2 4.0.0"],
}
NOT_CODE = ("requirement", "setting", "flag", "option")


def score(peer: ModuleType, name: str, *versions: str) -> list[int]:
    """Found, theirs, true, ours."""
    old, new = (release(peer, name, version) for version in versions)
    repo = make_repository(new.with_name(new.name + ".git"), old, new)
    asked = ["api", "main~1..main", "--repo", repo, "--format", "json"]
    ours = [
        one for one in json.loads(run(TRUNKCAST, *asked, cwd=FOLDER)) if one["what"] not in NOT_CODE
    ]
    ours = [one for one in ours if one["breaks"] or one["change"] != "added"]
    verdict = peer.judge(name, old, new, ours)
    missed = sorted(b for b in verdict.breaks if not any(verdict.covers(one, b) for one in ours))
    ours = [one for one in ours if one["breaks"]]
    told = sum(any(verdict.covers(one, b) for one in ours) for b in verdict.breaks)
    seen = [one for one in ours if verdict.confirms(one) is not None]
    false = [one for one in seen if not verdict.confirms(one)]
    counts = [
        len(verdict.breaks) - len(missed),
        len(verdict.breaks),
        len(seen) - len(false),
        len(seen),
    ]
    print(f"  {name} {'..'.join(versions)}: {counts[0]} of their {counts[1]}", end="")
    print(f" ({told} as breaking); {counts[2]} of our {counts[3]}", end="")
    print(f", and {len(ours) - len(seen)} that it cannot see", flush=True)
    if "--verbose" in sys.argv:
        print("    missed:", *missed)
        for one in false:
            print("    unconfirmed:", one["change"], one["name"], one["before"], "->", one["after"])
    return counts


def main() -> None:
    ranges = TUNED if "--tuned" in sys.argv else SCORED
    for language in [word for word in sys.argv[2:] if word in PEERS] or PEERS:
        peer, least_found, least_true = PEERS[language]
        scores = [score(peer, *one.split()) for one in ranges[language]]
        found, theirs, true, ours = map(sum, zip(*scores, strict=True))
        report(f"{language}: % of their breaks found", 100 * found / theirs, at_least=least_found)
        report(f"{language}: % of our breaks true", 100 * true / ours, at_least=least_true)


main()
