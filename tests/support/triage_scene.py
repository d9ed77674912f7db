"""Five issues that between them need every kind of write, and how they should end up."""

from triage_cases import NOTICE, code, report

LINK = "https://files.example.org/case.zip"
WITH_LINK = f"It raises.\r\nInput: {LINK} (ünïcode)\r\n"
LABELS = [
    "bot-triaged",
    "triaged",
    "triage review",
    "release triage",
    "module: fft",
    "module: crash",
]
LABELS += ["oncall: jit"]
ISSUES = [
    ("torch.fft.rfft raises", report("It fails." + code("rfft(x)"), "2.10.0")),
    ("How do I freeze a layer?", "I am new to PyTorch. How can I do it?"),
    ("Conv2d fails on my input", WITH_LINK),
    ("TorchScript fails on a list", "It raises." + code("torch.jit.script(f)")),
    ("torchvision Resize fails", "torchvision raises." + code("Resize(8)(x)")),
]

# In the order in which they are sent, newest issue first.
WRITES = [
    ("POST", "issues/5/labels"),
    ("POST", "graphql"),
    ("POST", "issues/4/labels"),
    ("POST", "issues/3/comments"),
    ("PATCH", "issues/3$"),
    ("POST", "issues/3/labels"),
    ("POST", "issues/2/comments"),
    ("POST", "issues/2/labels"),
    ("PATCH", "issues/2$"),
    ("POST", "issues/1/labels"),
]


def set_scene(tracker):
    tracker.issues.clear()
    tracker.github.requests.clear()
    for title, body in ISSUES:
        tracker.open(title, body)


def outcome(tracker):
    return [
        (sorted(i.labels), len(i.comments), i.state, i.moved_to, NOTICE in i.body)
        for i in tracker.issues.values()
    ]


DONE = [
    (["bot-triaged", "module: fft", "release triage", "triaged"], 0, "open", None, False),
    (["bot-triaged"], 1, "closed", None, False),
    (["bot-triaged"], 1, "open", None, True),
    (["bot-triaged", "oncall: jit"], 0, "open", None, False),
    (["bot-triaged"], 0, "open", "pytorch/vision", False),
]


def triage(pub, tracker, *args, config="", pause=("--pause", 0), **options):
    pub.configure("[source]\nprofile = pytorch\n" + tracker.github.config() + config)
    options.setdefault("env", tracker.github.env())
    return pub.run("triage", "--format", "json", *pause, *args, **options)


def survives(pub, tracker, write, failure, applied):
    """A run in which this write fails, then one that finishes the job, then one with none left."""
    set_scene(tracker)
    tracker.github.fail(failure, *write, times=1, applied=applied)
    assert "the next run does only what is left" in triage(pub, tracker, "--apply", status=1).stderr
    triage(pub, tracker, "--apply")
    assert outcome(tracker) == DONE, write
    assert len(tracker.writes()) == len(WRITES) + (not applied), write
    tracker.github.requests.clear()
    triage(pub, tracker, "--apply")
    assert tracker.writes() == []
