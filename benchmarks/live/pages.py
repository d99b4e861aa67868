"""What opening a page costs: its bytes, and its time on a small site against a big one."""

import gzip
import re
from html import unescape
from http.client import HTTPConnection
from statistics import median
from time import perf_counter
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

_NEEDED = re.compile(
    r"""(?:src="|<link [^>]*href="|<use href="|(?:from|import) "|url\("?)([^")#$]+)"""
)  # $ begins a script's placeholder


class Page(NamedTuple):
    port: int
    path: str
    cookie: str


class Fetched(NamedTuple):
    text: str
    size: int  # bytes on the wire
    seconds: float


def fetch(page):
    connection, start = HTTPConnection("127.0.0.1", page.port), perf_counter()
    headers = {"Cookie": f"zurpg_session={page.cookie}", "Accept-Encoding": "gzip"}
    connection.request("GET", page.path, headers=headers)
    response = connection.getresponse()
    body, seconds = response.read(), perf_counter() - start
    connection.close()
    if response.status != 200:
        raise SystemExit(f"{page.path} answered {response.status}")
    text = gzip.decompress(body) if response.headers["Content-Encoding"] == "gzip" else body
    return Fetched(text.decode(), len(body) + len(str(response.headers)), seconds)


def first_visit_kb(page):
    """The page, and every style, script and drawing that it names, or that those do."""
    sizes, waiting = {}, [page.path]
    while waiting:
        if (path := waiting.pop()) not in sizes:
            text, sizes[path], _ = fetch(page._replace(path=path))
            named = [] if "htmx" in path else _NEEDED.findall(text)
            if any(urlsplit(each).netloc for each in named):
                raise SystemExit(f"{path} names another host")
            waiting += [urljoin(path, unescape(each)) for each in named]
    return sum(sizes.values()) / 1000


def times_as_long(page, yardstick, samples):
    """They take turns, so that both meet the same machine. The first turn only warms them up."""
    pairs = [(fetch(page).seconds, fetch(yardstick).seconds) for _ in range(1 + samples)][1:]
    return median(pair[0] for pair in pairs) / median(pair[1] for pair in pairs)
