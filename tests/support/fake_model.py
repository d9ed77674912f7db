"""An OpenAI-compatible server on loopback that says whatever a test tells it to."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

STRING = r'"(?:[^"\\]|\\.)*"'


def pieces(request):
    """The evidence of a request, as (source, text)."""
    line = rf"^\[\d+\] (?:on {STRING}, )?({STRING}): ({STRING})$"
    found = re.findall(line, request["messages"][1]["content"], re.M)
    return [(json.loads(source), json.loads(text)) for source, text in found]


def sentences(request):
    """The numbered sentences of a request to the judge; none for the writer."""
    found = re.findall(r"^\((\d+)\) (.*)$", request["messages"][1]["content"], re.M)
    return {int(number): json.loads(text) for number, text in found}


def parts(request):
    """The keys that a request to the writer asks for."""
    return re.findall(r'^- "(\w+)".*: at most', request["messages"][0]["content"], re.M)


def completion(content, finish_reason="stop"):
    text = content if isinstance(content, str) else json.dumps(content)
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    usage = {"prompt_tokens": 100, "completion_tokens": 7}
    return 200, json.dumps({"choices": [choice], "usage": usage})


def verdicts(request, decide):
    """The judge's reply. `decide(sentence)` gives its passages, [] for no claim, or None."""
    items = []
    for number, text in sentences(request).items():
        passages = decide(text)
        verdict = "unsupported" if passages is None else "supported" if passages else "no_claim"
        problem = "nothing says so" if passages is None else ""
        item = {"n": number, "passages": passages or [], "problem": problem, "verdict": verdict}
        items.append(item | {"leans": text.startswith("It ")})
    return completion({"verdicts": items})


class FakeModel:
    """`answer(request)` gives (status, body) or (status, body, headers); None is silence."""

    def __init__(self, answer):
        self.answer = answer
        self.requests = []
        self.heads = []
        self.closing = threading.Event()
        fake = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                fake.requests.append(request)
                fake.heads.append((self.path, self.headers))
                reply = fake.answer(request)
                if reply is None:
                    fake.closing.wait()
                    return
                status, body, *headers = reply
                self.send_response(status)
                for name, value in (headers[0] if headers else {}).items():
                    self.send_header(name, value)
                self.send_header("Content-Length", str(len(body.encode())))
                self.end_headers()
                self.wfile.write(body.encode())

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.handle_error = lambda *_: None  # a client may hang up on a huge reply
        self.url = f"http://127.0.0.1:{self.server.server_port}"

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.server.shutdown()
        self.server.server_close()
