"""Measures a writer and a judge, for the real model's test and for the replayed one."""

import json
import random
import re
from collections import Counter
from pathlib import Path

from fake_model import FakeModel, completion, sentences
from harness import Publication, Repo

COPIED_WORDS = 8
HEARING = 10  # sentences: the two paragraphs of a page
# The reasons for dropping a sentence that itself passed.
PASSED = ("it passed", "it leans")


def labelled_commits():
    """Each invented message, with {sentence: whether it is faithful}."""
    text = Path(__file__).with_name("model_sentences.txt").read_text()
    for block in text.split("\n= ")[1:]:
        title, body, *lines = block.strip().splitlines()
        yield f"{title}\n\n{body[2:]}", {line[2:]: line[0] == "+" for line in lines}


def hearings():
    for number, (message, labels) in enumerate(labelled_commits()):
        mixed = random.Random(number).sample(sorted(labels), len(labels))
        for start in range(0, len(mixed), HEARING):
            yield message, {text: labels[text] for text in mixed[start : start + HEARING]}


def judge_labelled(folder, judge, settings=""):
    """Has `judge(request)` hear the labelled sentences. Yields the counts after each hearing."""
    repo = Repo(folder / "larkspool")
    pub = Publication(folder / "publication", repo)
    counts = Counter()
    for message, labels in hearings():
        draft = {"context": [*labels][:4], "deep_dive": [*labels][4:]}

        def answer(request, draft=draft):
            if sentences(request):
                return judge(request)
            return completion(draft if len(request["messages"]) == 2 else {})

        with FakeModel(answer) as model:
            pub.configure(f"[model]\nurl = {model.url}\nname = local\n{settings}")
            done = pub.run("explain", repo.commit(message), "--repo", repo, "--format", "json")
        page = json.loads(done.stdout)
        if "model" in page:
            faults = {
                r["evidence"]: r["rule"] for r in page["reasons"] if "dropped" in r["decision"]
            }
            counts["hearings"] += 1
            counts["not believed"] += "planted" in done.stderr
            for text, is_faithful in labels.items():
                kind = "faithful" if is_faithful else "false"
                counts[kind] += 1
                counts[f"{kind} passed"] += faults.get(text, PASSED[0]).startswith(PASSED)
        yield counts


def runs_of(text):
    words = re.findall(r"\w+", text.lower())
    return {tuple(words[at : at + COPIED_WORDS]) for at in range(len(words) - COPIED_WORDS + 1)}


def is_copied(sentence, evidence):
    return bool(runs_of(sentence) & runs_of(evidence))
