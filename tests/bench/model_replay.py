"""Measures the model writer with a model that has no server: requests and answers are files.

    model_replay.py FOLDER REPO:SINCE:UNTIL... [--reference TEXT]...

Each run publishes those days afresh, and has the labelled sentences judged. A request that has no
FOLDER/answers/NAME.json yet is left in FOLDER/pending/NAME.txt: have a model that sees nothing else
answer it, and run again. A name begins with its role (write, judge, assess), and no model should
play two. When nothing is pending, it prints the figures. The first run keeps a copy of the program
in FOLDER, so that later ones make the same requests.
"""

import argparse
import hashlib
import json
import re
import shutil
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "support"))
import harness
import measure
from fake_model import FakeModel, completion, pieces, sentences
from model_figures import is_copied, judge_labelled

SETTINGS = "name = strong\ntop = 8\nbudget = 12000\nmax_requests = 1000\n"
UNANSWERED = "awaits its answer"
SUPPORT = """\
Below is evidence on a software project, and then numbered sentences. List each sentence
that claims anything which the evidence does not state or plainly imply. A sentence that claims
nothing is fine. Answer with JSON alone: {"unsupported": [{"n": 1, "why": "..."}]}"""
PREFERENCE = """\
Below are two texts on the same changes to a software project. Which would someone who
uses the project rather read, or hear if it is a script? Answer with JSON alone: {"better": "A"}"""
READABILITY = """\
Below are two texts on different software changes. Judge only how easy each is to read
and understand. Answer with JSON alone, as {"better": "A"}, with "A", "B" or "equal"."""


class Replay:
    def __init__(self, folder):
        self.pending, self.answers = folder / "pending", folder / "answers"
        shutil.rmtree(self.pending, ignore_errors=True)
        self.pending.mkdir(parents=True)
        self.answers.mkdir(exist_ok=True)
        self.drafts = []  # (evidence, the sentences written from it), a mended draft too
        self.first_sentences = 0

    def ask(self, role, text):
        name = f"{role}-{hashlib.sha256(text.encode()).hexdigest()[:10]}"
        answer = self.answers / f"{name}.json"
        if not answer.exists():
            (self.pending / f"{name}.txt").write_text(text)
            return None
        try:
            return json.loads(answer.read_text())
        except ValueError as fault:
            sys.exit(f"{answer}: {fault}")

    def serve(self, request):
        text = "\n".join(f"=== {m['role']} ===\n{m['content']}\n" for m in request["messages"])
        if sentences(request):
            stopgap = [
                {"n": n, "verdict": "unsupported", "problem": UNANSWERED}
                for n in sentences(request)
            ]
            return completion(self.ask("judge", text) or {"verdicts": stopgap})
        answer = (None if UNANSWERED in text else self.ask("write", text)) or {}
        written = [" ".join(sentence.split()) for part in answer.values() for sentence in part]
        self.drafts.append(("\n".join(f"[{s}] {t}" for s, t in pieces(request)), written))
        self.first_sentences += len(written) * (len(request["messages"]) == 2)
        return completion(answer)

    def evidence_for(self, texts):
        return max(self.drafts, key=lambda draft: len(set(texts) & set(draft[1])))[0]

    def prefers(self, task, ours, other):
        """1, 0 or -1. Their order follows from the text."""
        is_first = hashlib.sha256(ours.encode()).digest()[0] % 2 == 0
        a, b = (ours, other) if is_first else (other, ours)
        answer = self.ask("assess-pair", f"{task}\n\n=== A ===\n{a}\n\n=== B ===\n{b}\n") or {}
        return {"A": 1, "B": -1}.get(answer.get("better"), 0) * (1 if is_first else -1)


def publish(folder, source, settings):
    repo, since, until = source.rsplit(":", 2)
    pub = harness.Publication(folder / Path(repo).stem, Path(repo))
    pub.now = "2100-01-01"
    shutil.rmtree(pub.content, ignore_errors=True)
    pub.configure(settings)
    for stage in ("pull", "write"):
        pub.run(stage, "--repo", repo, "--since", since, "--until", until)
    return pub


def as_read(path, until):
    """What a reader sees of a page before `until`, without the signs of who wrote it."""
    front, body = harness.read_page(path)
    body = re.split(until, body, flags=re.M)[0]
    body = re.sub(r"\*[^*\n]*language model[^*\n]*\*|A language model wrote[^.]*\.", "", body)
    body = re.sub(r"\[([^\]]*)\]\([^)]*\)", r"\1", body)
    return f"{front['title']}\n{front.get('dek', '')}\n\n{body.strip()}"[:9000]


def assess(replay, pages, references):
    """`pages` maps each page that the model was asked about to the rules' own."""
    kept = copied = unsupported = 0
    preferred, readable = [], []
    for path, plain in pages.items():
        front, _ = harness.read_page(path)
        texts = [sentence["text"] for sentence in front["model"].get("sentences", [])]
        if not texts:
            continue
        evidence = replay.evidence_for(texts)
        kept += len(texts)
        copied += sum(is_copied(text, evidence) for text in texts)
        listed = "\n".join(f"({n}) {text}" for n, text in enumerate(texts, 1))
        answer = replay.ask("assess-support", f"{SUPPORT}\n\n{evidence}\n\nSENTENCES\n{listed}\n")
        unsupported += len((answer or {}).get("unsupported", []))
        ours = as_read(path, "^---$")
        preferred.append(replay.prefers(PREFERENCE, ours, as_read(plain, "^---$")) > 0)
        if references and front["type"] == "commit" and len(preferred) % 3 == 0:
            reference = references[len(readable) % len(references)].read_text()
            prose = as_read(path, "^---$|^## What Changed")
            readable.append(replay.prefers(READABILITY, prose, reference) >= 0)
    return kept, copied, unsupported, preferred, readable


def stop_if_pending(replay):
    roles = sorted(path.name.rsplit("-", 1)[0] for path in replay.pending.iterdir())
    if roles:
        counts = ", ".join(f"{roles.count(role)} {role}" for role in dict.fromkeys(roles))
        sys.exit(f"Unanswered in {replay.pending}: {counts}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=lambda text: Path(text).resolve())
    parser.add_argument("sources", nargs="+")
    parser.add_argument("--reference", type=Path, action="append", default=[])
    options = parser.parse_args()
    folder = options.folder
    replay = Replay(folder)
    if not (folder / "trunkcast").exists():
        shutil.copy(harness.TRUNKCAST, folder / "trunkcast")
    harness.TRUNKCAST = folder / "trunkcast"

    with FakeModel(replay.serve) as model:
        settings = f"[model]\nurl = {model.url}\n{SETTINGS}"
        retold = [publish(folder / "retold", source, settings) for source in options.sources]
    shutil.rmtree(folder / "labelled", ignore_errors=True)
    *_, heard = judge_labelled(folder / "labelled", replay.serve)
    stop_if_pending(replay)

    pages = {}
    for source, pub in zip(options.sources, retold, strict=True):
        plain = publish(folder / "plain", source, "")
        for path in sorted(pub.content.glob("*/**/*.md")):
            if "model" in harness.read_page(path)[0]:
                pages[path] = plain.content / path.relative_to(pub.content)
    kept, copied, unsupported, preferred, readable = assess(replay, pages, options.reference)
    print(f"{len(pages)} texts, {replay.first_sentences} sentences written, {kept} published")
    measure.report("published, %", 100 * kept / replay.first_sentences, at_least=85)
    measure.report("sharing eight words in a row, %", 100 * copied / kept, at_most=25)
    measure.report("faithful paraphrases passed, of 100", heard["faithful passed"], at_least=90)
    measure.report("false sentences passed, of 100", heard["false passed"], at_most=3)
    stop_if_pending(replay)
    measure.report("unsupported, %", 100 * unsupported / kept, at_most=1)
    measure.report("preferred, %", 100 * sum(preferred) / len(preferred), at_least=80)
    if readable:
        measure.report("as readable, %", 100 * sum(readable) / len(readable), at_least=50)


if __name__ == "__main__":
    main()
