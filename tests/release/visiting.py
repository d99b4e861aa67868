"""People who use the site by its links and forms alone."""

import json
import re
from collections import Counter, deque
from urllib.parse import parse_qsl, urldefrag, urljoin, urlsplit

from tests.process.table import Person
from tests.release.pages import parse


class Visitor(Person):
    def read(self, address):
        response = self.get(address)
        assert response.status == 200, f"{address} answers {response.status}"
        return response.body

    def page(self, address):
        return parse(self.read(address).decode())

    def press(self, form, button=None, **typed):
        """Sends a form of a table's page."""
        known = button.attributes if button else {}
        pressed = {known["name"]: known.get("value", "")} if "name" in known else {}
        fields = [(name, value) for name, value in form.fields() if name not in typed]
        address = known.get("formaction") or form.attributes["action"]
        response = self.ask("POST", address, [*fields, *pressed.items(), *typed.items()])
        assert response.status == 204, (address, pressed, response.status, response.body[:300])

    def log(self, table, upto):
        """The text of each line that they are sent, up to that number."""
        lines = {}
        while upto:
            earlier = json.loads(self.read(f"/tables/{table}/earlier/?upto={upto}"))
            lines |= {number: parse(html).text for number, html in earlier["lines"]}
            upto = earlier["after"]
        return [lines[number] for number in sorted(lines)]

    def crawl(self, is_wanted):
        """Follows links from the home page, and yields each address with its response."""
        waiting, seen = deque(["/"]), {"/"}
        while waiting:
            if not is_wanted(address := waiting.popleft()):
                continue
            yield address, (response := self.get(address))
            for link in _links(response):
                there = urlsplit(urldefrag(urljoin(address, link)).url)
                found = there.path + (f"?{there.query}" if there.query else "")
                if not (there.scheme or there.netloc or found in seen or found.startswith("/static/")):
                    seen.add(found)
                    waiting.append(found)


def _links(response):
    if location := response.headers["Location"]:
        return [location]
    if "html" not in response.headers.get("Content-Type", ""):
        return []
    return [
        link.replace("&amp;", "&")
        for link in re.findall(r'\s(?:href|src|hx-get)="([^"]+)"', response.body.decode())
    ]


def shape(address):
    """What pages of one kind have in common: /quests/N/sessions/N/?q."""
    parts = urlsplit(address)
    path = re.sub(r"(?<=/)(?:[a-z]?\d+|(?<=replays/)[\w-]+)(?=[/.])", "N", parts.path)
    return path + "".join(f"?{name}" for name in sorted(dict(parse_qsl(parts.query))))


def ration(most_of):
    """Lets a crawl see only so many pages of each shape."""
    counts = Counter()

    def is_wanted(address):
        counts[shape(address)] += 1
        return counts[shape(address)] <= most_of(address)

    return is_wanted
