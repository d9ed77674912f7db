"""PyTorch's rules, example by example, and the default profile's."""

import json
from fnmatch import fnmatchcase

import pytest
from harness import Publication
from triage_cases import CASES, NOTICE, code, dump, report

EVERY = [(step, case) for step, cases in CASES.items() for case in cases]


def plan_all(pub, issues, *options):
    text = json.dumps([{"number": n} | issue for n, issue in enumerate(issues, 1)])
    done = pub.run("triage", "--from", "-", "--format", "json", *options, input=text)
    return [json.loads(line) for line in done.stdout.splitlines()]


def names(text):
    return {name.strip() for name in text.split(",") if name.strip()}


@pytest.fixture(scope="module")
def plans(tmp_path_factory):
    issues = [{"title": c.title, "body": c.body, "labels": c.labels} for _, c in EVERY]
    pub = Publication(tmp_path_factory.mktemp("triage"))
    return plan_all(pub, issues, "--profile", "pytorch", "--release", "2.10")


@pytest.mark.parametrize("index", range(len(EVERY)), ids=[f"{s}: {c.title}" for s, c in EVERY])
def test_example(plans, index):
    (step, case), plan = EVERY[index], plans[index]
    added, why = set(plan["add_labels"]), "\n".join(plan["reasons"])
    assert names(case.adds) <= added, why
    assert not [label for label in added for p in names(case.never) if fnmatchcase(label, p)], why
    if case.exactly:
        assert added - {"bot-triaged"} == names(case.adds), why
    assert ("bot-triaged" in added) == (step != "0 routed")
    assert plan["type"] == (case.type or plan["type"]), why
    assert (plan["comment"], plan["close"]) == (case.comment, case.close), why
    assert plan["transfer"] == case.transfer, why
    assert plan["body"] == (case.body.replace(*case.removes, NOTICE) if case.removes else None)
    assert all(reason.startswith("step ") and ': "' in reason for reason in plan["reasons"])


def test_no_release_is_flagged_when_the_newest_is_unknown(pub):
    issue = {"title": "svd raises", "body": report("It fails." + code("svd(x)"), "2.10.0")}
    issues = [issue, issue | {"labels": ["high priority"]}]
    known, unknown = (
        plan_all(pub, issues, "--profile", "pytorch", *options)
        for options in (["--release", "2.10"], [])
    )
    assert all("release triage" in plan["add_labels"] for plan in known)
    assert not any("release triage" in plan["add_labels"] for plan in unknown)


@pytest.mark.parametrize(
    "noise",
    [
        dump(),
        dump().replace("### Versions", ""),
        "<details><summary>Environment</summary>\n\n```" + dump()[14:] + "```\n</details>",
        "<!-- If it is a segfault with DDP\non Windows, attach https://example.org/repro.zip -->",
        "- [x] I checked that this is not a regression, nor about torch.compile or ONNX",
        "### Minified repro for torch.compile\n\n_No response_",
        "cc @ddp @torchscript @onnx-team",
    ],
)
def test_template_wording_and_the_environment_are_no_evidence(pub, noise):
    issue = {"title": "torch.fft.rfft raises", "body": "It fails." + code("rfft(x)") + noise}
    (plan,) = plan_all(pub, [issue], "--profile", "pytorch")
    assert (plan["add_labels"], plan["body"]) == (["module: fft", "triaged", "bot-triaged"], None)


@pytest.mark.parametrize(
    ("title", "body", "labels"),
    [
        ("Crash when the config is empty", "I run it and it segfaults.", ["bug"]),
        ("Export drops the last row", "Expected 4 rows but got 3 when I open my file.", ["bug"]),
        ("Dark mode", "It would be nice to have a dark theme.", ["enhancement"]),
        ("Add CSV output", "", ["enhancement"]),
        ("How do I set a proxy?", "I could not find the option.", ["question"]),
        ("Could you add a dark theme?", "", ["enhancement"]),
        ("Keys have no code", "**Bug or feature?**\nFeature\n\nIt is missing.", ["enhancement"]),
        ("Setup", "Hi, I followed the tutorial but get command not found. Any help?", ["question"]),
        ("Why is the total wrong?", "It gives 3 for my two rows.", ["bug"]),
        ("Typo in the README", "It says teh.", ["documentation"]),
    ],
)
def test_the_default_profile_uses_stock_labels(pub, title, body, labels):
    (plan,) = plan_all(pub, [{"title": title, "body": body}])
    assert plan["add_labels"] == [*labels, "bot-triaged"]


def test_the_default_profile_closes_edits_and_moves_nothing(pub):
    issues = [{"title": case.title, "body": case.body} for _, case in EVERY]
    for plan in plan_all(pub, issues):
        assert (plan["close"], plan["body"], plan["transfer"]) == (False, None, None)
        stock = {"bug", "enhancement", "question", "documentation", "bot-triaged"}
        assert set(plan["add_labels"]) <= stock


QUESTION = next(case for _, case in EVERY if case.close)
ASKED = {"title": QUESTION.title, "body": QUESTION.body, "user": {"login": "reporter"}}
VAGUE = {"title": "Things", "body": "- [ ] one\n- [ ] two"}


def test_only_labels_once_a_maintainer_has_acted(pub):
    said = {"user": {"login": "ada"}, "body": "Real bug."}
    acted = [
        {"assignees": [{"login": "ada"}]},
        {"milestone": {"title": "2.11"}},
        {"author_association": "MEMBER"},
        {"comments": [said | {"author_association": "COLLABORATOR"}]},
        {"comments": [{"author": {"login": "ada"}, "body": "?", "authorAssociation": "OWNER"}]},
        {"events": [{"event": "renamed", "actor": {"login": "ada"}}]},
    ]
    idle = [
        {"assignees": [], "milestone": None, "author_association": "CONTRIBUTOR"},
        {"comments": [said | {"author_association": "NONE"}]},
        {"events": [{"event": "labeled", "actor": {"login": n}} for n in ("reporter", "a[bot]")]},
    ]
    found = plan_all(pub, [ASKED | keys for keys in acted + idle], "--profile", "pytorch")
    assert [bool(p["close"] or p["comment"]) for p in found] == [False] * 6 + [True] * 3


def test_a_report_of_damage_is_never_closed(pub):
    titles = [
        "How do I stop it deleting my checkpoints?",
        "How can I prevent torch.save from overwriting the old file?",
        "How do I get back the weights that were wiped?",
        "How do I delete a tensor?",
    ]
    issues = [{"title": title, "body": "What is the right way to do this?"} for title in titles]
    found = plan_all(pub, issues, "--profile", "pytorch")
    assert [plan["close"] for plan in found] == [False, False, False, True]


@pytest.mark.parametrize("profile", ["default", "pytorch"])
def test_no_canned_reply_to_a_member_or_to_another_language(pub, profile):
    issues = [
        VAGUE,
        VAGUE | {"author_association": "OWNER"},
        {"title": "保存模型时程序崩溃", "body": "升级到 2.10 之后，调用 save 就会崩溃。\nThe end."},
        {"title": "Программа падает", "body": ""},
        {"title": "El programa se cierra", "body": "Después de actualizar, se cierra al guardar."},
    ]
    found = plan_all(pub, issues, "--profile", profile)
    assert [plan["comment"] for plan in found] == ["request_more_info", None, None, None, None]
