"""Checks that a site's links lead somewhere. As a script: links.py SITE [BASE_URL]."""

import json
import sys
from functools import lru_cache
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit
from xml.etree import ElementTree

LOCAL = "http://localhost:8000/"


class _Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.links, self.anchors = [], set()
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        for name, value in attrs:
            if name in ("href", "src"):
                self.links.append((value, None))
            elif name == "data-parts":
                self.links += [(part, None) for part in value.split()]
            elif name == "id":
                self.anchors.add(value)


def _xml_links(data):
    for element in ElementTree.fromstring(data).iter():
        name = element.tag.rpartition("}")[2]
        if address := element.get("href") or element.get("url"):
            yield address, element.get("length")
        elif name in ("link", "loc", "uri", "url"):
            yield element.text or "", None
        elif name in ("description", "content", "encoded"):
            yield from _Page(element.text or "").links


def _json_links(value):
    if isinstance(value, dict):
        for key in ("url", "home_page_url", "feed_url", "icon"):
            if key in value:
                yield value[key], value.get("size_in_bytes")
        yield from _Page(value.get("content_html", "")).links
        value = list(value.values())
    for item in value if isinstance(value, list) else []:
        yield from _json_links(item)


@lru_cache(maxsize=4096)
def _parse(ending, data):
    """A file's links, each with the size that it claims or None, and its anchors."""
    if ending == ".xml":
        return list(_xml_links(data)), set()
    if ending == ".json":
        return list(_json_links(json.loads(data))), set()
    if not data.rstrip().endswith(b"</html>"):
        raise ValueError("the page is cut short")
    page = _Page(data.decode())
    return page.links, page.anchors


def broken_links(site, base_url=LOCAL, finished=True):
    """What is wrong with the site, as a list of sentences.

    A finished site is checked whole, with its anchors and the lengths of its enclosures. One whose
    run was killed is checked as far as a reader can get from the front page and the feeds. Until
    there is a front page there is no site, and a feed need only be whole.
    """
    site = Path(site)
    base_url = base_url.rstrip("/") + "/"
    endings = (".html", ".xml", ".json")
    if finished:
        waiting = [path for path in site.rglob("*") if path.suffix in endings]
    else:
        waiting = [*site.glob("index.html"), *site.glob("*.xml"), *site.glob("feed.json")]
    has_front = (site / "index.html").is_file()
    problems = [] if has_front or not finished else ["there is no index.html"]
    seen, anchors, wanted = set(waiting), {}, []
    while waiting:
        path = waiting.pop()
        name = path.relative_to(site).as_posix()
        try:
            links, anchors[path] = _parse(path.suffix, path.read_bytes())
        except (ValueError, ElementTree.ParseError) as error:
            problems.append(f"{name}: {error}")
            continue
        for link, size in set(links) if has_front else []:
            url = urljoin(base_url + name, link)
            if not url.startswith(base_url):
                if not urlsplit(link).scheme:
                    problems.append(f"{name}: {link} leaves the site")
                continue
            parts = urlsplit(url.removeprefix(base_url))
            target = site / (unquote(parts.path) or "index.html")
            if not target.is_file():
                problems.append(f"{name}: {link} leads nowhere")
            elif finished and size and int(size) != target.stat().st_size:
                problems.append(f"{name}: {link} is not {size} bytes long")
            elif target.suffix in endings and target not in seen:
                seen.add(target)
                waiting.append(target)
            # A moment of an episode is for the player.
            is_anchor = parts.fragment and not parts.fragment.startswith("t=")
            if finished and is_anchor and target.suffix == ".html":
                wanted.append((name, link, target, unquote(parts.fragment)))
    for name, link, target, anchor in wanted:
        if anchor not in anchors.get(target, {anchor}):
            problems.append(f"{name}: {link} names no anchor")
    return sorted(problems)


if __name__ == "__main__":
    sys.exit("\n".join(broken_links(*sys.argv[1:])) or None)
