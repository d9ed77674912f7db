"""`trunkcast classify`, profiles, and the areas of a publication."""

import json

import pytest


def row(subject, *paths, **more):
    return {"subject": subject, "paths": list(paths)} | more


def classify(pub, rows, *args):
    lines = "".join(json.dumps({"id": n} | r) + "\n" for n, r in enumerate(rows))
    done = pub.run("classify", "--reasons", *args, input=lines)
    return [json.loads(line) for line in done.stdout.splitlines()]


KINDS = [
    ("breaking", row("feat!: queue names are case-sensitive", "README.md")),
    ("breaking", row("Tidy the queue", "src/q.c", body="BREAKING CHANGE: ids are now strings.")),
    ("security", row("Fix a path traversal in replay", "src/replay.c")),
    ("deprecation", row("Deprecate spool_open()", "src/spool.c")),
    ("feature", row("Add support for priorities", "src/q.c", "docs/q.md")),
    ("feature", row("feat: fix up names on the fly", "src/q.c")),
    ("improvement", row("Improve the error message for a full disk", "src/q.c")),
    ("fix", row("Don't free the batch twice", "src/q.c")),
    ("performance", row("Speed up replay", "src/replay.c")),
    ("docs", row("Fix the install guide", "docs/install.md")),
    ("test", row("Cover empty queues", "tests/test_queue.py")),
    ("build", row("Try newer runners", ".github/workflows/main.yml")),
    ("refactor", row("Remove unused helpers", "src/q.c")),
    ("dependency", row("Bump zlib from 1.2 to 1.3", "go.mod", author="dependabot[bot]")),
    ("revert", row('Revert "Add support for priorities"', "src/q.c")),
    ("chore", row("Fix typos in comments", "src/q.c")),
]


def test_every_kind(pub):
    answers = classify(pub, [r for _, r in KINDS])
    assert [answer["kind"] for answer in answers] == [kind for kind, _ in KINDS]


def test_news_value_orders_the_day(pub):
    subjects = [
        "feat!: queue names are case-sensitive",
        "Fix a crash in replay",
        "Fix the label of a counter in replay",
        "Remove dead code from replay",
    ]
    alike = ["Fix wrong results in replay", "Fix NaN in replay", "Fix corruption in replay"]
    scores = [a["score"] for a in classify(pub, [row(s, "src/r.c") for s in subjects + alike])]
    assert 1 >= scores[0] > scores[1] > scores[2] > 0.5 > scores[3] >= 0
    assert scores[4:] == [scores[1]] * 3


def test_only_four_keys_come_out_and_truth_is_ignored(pub):
    line = {"id": "a/1", "subject": "Fix a leak", "paths": ["src/spool/q.c"]}
    plain, told = (
        pub.run("classify", input=json.dumps(line | more)).stdout
        for more in ({}, {"truth": {"kind": "docs"}})
    )
    assert plain == told
    assert list(json.loads(plain)) == ["id", "area", "kind", "score"]
    assert list(pub.path.iterdir()) == []


def test_a_malformed_line_is_named_and_the_rest_answered(pub):
    lines = ['\ufeff{"id": 1, "subject": "a"}\r', "", "{oops", '{"id": 2}', "[]"]
    lines += ['{"id": 3, "subject": "b", "paths": "x"}', '{"id": 4, "subject": "c"}']
    done = pub.run("classify", input="\n".join(lines), status=1)
    assert [json.loads(line)["id"] for line in done.stdout.splitlines()] == [1, 4]
    assert [n for n in range(1, 8) if f"line {n}:" in done.stderr] == [3, 4, 5, 6]


def test_a_flat_folder_gets_areas_from_stems_and_prefixes(pub):
    rows = 8 * [
        row("http: send HTTP headers", "lib/http.c"),
        row("http2: reset streams", "lib/http2.c"),
        row("cookie: expire", "lib/cookie_jar.c", "lib/http.c"),
        row("openssl: verify", "lib/secure/openssl.c"),
        row("Cover cookies", "tests/cookie.c"),
    ]
    answers = classify(pub, [*rows, row("openssl: renegotiate")])
    assert [a["area"] for a in answers[:5]] == ["http", "http", "cookie", "secure", "tests"]
    assert answers[3]["component"] == "openssl"
    assert answers[-1]["area"] == "secure"
    backwards = classify(pub, rows[::-1])
    assert [a["area"] for a in backwards[::-1]] == [a["area"] for a in answers[:-1]]


def test_many_areas_are_gathered_into_groups(pub):
    rows = [row("Fix it", f"{stem}.c") for stem in ["ftp", "smtp", "imap", "tls", "auth"]]
    rows += [row("Fix it", f"backends/{name}/a.c") for name in ["lark", "wren", "tern"]]
    rows += [row("Fix it", "plan.c", "cost.c"), row("Fix it", "plan.c"), row("Fix it", "ftp.c")]
    groups = {a["area"]: a["group"] for a in classify(pub, rows * 5 + [row("Fix", "cost.c")])}
    assert groups["ftp"] == groups["imap"] == "ftp"
    assert groups["lark"] == groups["wren"] == "backends"


def test_an_area_has_the_projects_own_name(pub):
    named = {
        "vnet": row("vnet: close early", "lib/vnet/a.c"),
        "job_queue": row("Fix it", "lib/job_queue/a.c"),
        "Tern": row("[Tern] Fix it", "lib/tern/a.c"),
        "WAL": row("Trim the WAL", "lib/wal/a.c"),
        "cat-file": row("Fix it", "cat-file.c"),
        "cat-tree": row("Fix it", "cat-tree.c"),
    }
    assert [a["group"] for a in classify(pub, [*named.values()] * 2)[:6]] == [*named]


def test_a_harness_claims_no_commit_that_it_tests(pub):
    rows = [row("Fix it", f"pkg/{n}/a.go", "pkg/rig/tests/a.go") for n in ("net", "wal") * 4]
    rows += [row("Fix it", "pkg/net/a.go", "pkg/rig/run.go", "pkg/rig/list.go")]
    rows += [row("Fix it", "pkg/rig/run.go")]
    assert [a["area"] for a in classify(pub, rows)[-2:]] == ["net", "tests"]


@pytest.mark.parametrize(
    ("commit", "area", "component", "group"),
    [
        (row("[FSDP2] Free shards"), "distributed", "FSDP", "Distributed"),
        (row("Fix it", "torch/_inductor/scheduler.py"), "inductor", "Scheduling", "Compilers"),
        (row("Fix it", "test/test_mps.py"), "mps", None, "Hardware back ends"),
        (row("[ROCm][CI] Add a runner"), "releng", "CI", "Infrastructure"),
        (row("Fix it", "backends/arm/_passes/a.py"), "arm", "Passes", "Hardware back ends"),
    ],
)
def test_pytorch(pub, commit, area, component, group):
    (answer,) = classify(pub, [commit], "--profile", "pytorch")
    assert (answer["area"], answer["component"], answer["group"]) == (area, component, group)


def test_a_users_profile_adds_and_takes_back(pub):
    pub.write("mine/profile.ini", "[profile]\nextends = pytorch\n")
    pub.write("mine/areas.ini", "\ufeff[Lark]\r\nName = Lark\r\n\r\nPath 20 = /torch/Lark/\r\n")
    pub.write("mine/kinds.ini", "[security]\ntitle 30 = sandbox escape\n[docs]\nopens 0 = clarify")
    rows = [row("Stop sandbox escapes", "torch/lark/a.py"), row("[ONNX] Clarify it")]
    ours, theirs = classify(pub, rows, "--profile", "./mine")
    assert (ours["area"], ours["kind"]) == ("lark", "security")
    assert 'title "sandbox escape" +30.0' in [r["evidence"] for r in ours["reasons"]]
    assert (theirs["area"], theirs["kind"]) == ("onnx", "improvement")


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("kinds.ini", "[fixes]\ntitle 1 = a", "unknown section"),
        ("kinds.ini", "[fix]\ntitel 1 = a", "unknown key"),
        ("kinds.ini", "[fix]\ntitle = a", "needs a weight"),
        ("kinds.ini", "[fix]\ntitle 1,5 = a", "needs a weight"),
        ("score.ini", "[x]\nfact 1 = is shiny", "not a fact"),
        ("areas.ini", "[a b]\nname = A", "area's id"),
        ("areas.ini", "[a]\npath 1 = src/*/a.c", "not a path pattern"),
        ("roles.ini", "[test]\ntitle 1 = a", "only paths"),
        ("layout.ini", "[words]\nfolders = a", "unknown key"),
        ("glossary.ini", "[WAL]\nmeaning = a", "unknown key"),
    ],
)
def test_a_mistake_names_its_file_and_line(pub, file, text, cause):
    pub.write(f"mine/{file}", text)
    error = pub.run("classify", "--profile", "./mine", status=2).stderr
    assert f"{file}:2:" in error
    assert cause in error


def test_a_kind_without_a_cue_is_marked_as_a_guess(pub, repo):
    shas = [
        repo.commit("Store blocks by name", {"src/a.c": "x;\n" * 100}),
        repo.commit("Store heads by name", {"src/a.c": "x;\n" * 101}),
        repo.commit("Fix the names of heads", {"src/a.c": "x;\n" * 200}),
    ]
    pub.publish()
    fronts = [pub.commit(sha)[0] for sha in shas]
    assert [(front["kind"], front["story"].get("guessed_kind")) for front in fronts] == [
        ("improvement", "improvement"),
        ("fix", "fix"),
        ("fix", None),
    ]


def test_areas_never_drift_and_may_be_edited(pub, repo):
    repo.commit("Fix a leak", {"src/spool/a.c": "1"})
    pub.publish()
    path = pub.content / "areas.json"
    record = json.loads(path.read_text())
    spool = next(area for area in record["areas"] if area["id"] == "spool")
    spool["name"] = "The spool"
    spool["paths"].append("/src/journal/")
    path.write_text(json.dumps(record))

    edited = repo.commit("Fix a race", {"src/journal/a.c": "1"})
    new = repo.commit("Add a resolver", {"src/resolver/a.c": "1"})
    pub.publish()
    assert [pub.commit(sha)[0]["area"] for sha in (edited, new)] == ["spool", "resolver"]
    *old, added = json.loads(path.read_text())["areas"]
    assert (old, added["id"]) == (record["areas"], "resolver")
