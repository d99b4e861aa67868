"""Reading the site's HTML, as a browser would."""

from html.parser import HTMLParser

VOID = {"area", "br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"}


class Element:
    def __init__(self, tag, attributes):
        self.tag, self.attributes, self.children = tag, attributes, []

    def __iter__(self):
        for child in self.children:
            if isinstance(child, Element):
                yield child
                yield from child

    def all(self, *tags):
        return [each for each in self if each.tag in tags]

    def by_id(self, id):
        return next((each for each in self if each.attributes.get("id") == id), None)

    @property
    def text(self):
        parts = (child if isinstance(child, str) else child.text for child in self.children)
        return " ".join(" ".join(parts).split())

    def fields(self):
        """What a form sends if nothing in it is touched."""
        sent = []
        for field in self.all("input", "select", "textarea"):
            known = field.attributes
            if "name" not in known or "disabled" in known:
                continue
            if field.tag == "select":
                options = field.all("option")
                chosen = [each for each in options if "selected" in each.attributes]
                sent += [(known["name"], each.attributes["value"]) for each in chosen or options[:1]]
            elif field.tag == "textarea":
                sent.append((known["name"], field.text))
            elif known.get("type") not in ("checkbox", "radio"):
                sent.append((known["name"], known.get("value", "")))
            elif "checked" in known:
                sent.append((known["name"], known.get("value", "on")))
        return sent


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Element("", {})]

    def handle_starttag(self, tag, attrs):
        self.open[-1].children.append(element := Element(tag, dict(attrs)))
        if tag not in VOID:
            self.open.append(element)

    def handle_endtag(self, tag):
        if any(each.tag == tag for each in self.open):
            while self.open.pop().tag != tag:
                pass

    def handle_data(self, data):
        self.open[-1].children.append(data)


def parse(html):
    (reader := _Reader()).feed(html)
    return reader.open[0]
