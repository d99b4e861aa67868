"""Reads a page's forms as a browser does, and fills them in as a careless person might."""

import json
from dataclasses import dataclass, field
from functools import lru_cache
from html.parser import HTMLParser

ODD_NAME = "<blink>Odd & 'Ends'"
_WORDS = {"side": ["party", "foes", "guards"], "damage": ["+2", "8", "halved", "none", "3 neutral"]}


@dataclass
class Control:
    tag: str
    attributes: dict
    form: "Form"
    aims: dict | None  # the attributes of the `.aims` box that it is in
    options: list = field(default_factory=list)

    def __getitem__(self, name):
        return self.attributes.get(name) or ""

    def has(self, name):
        return name in self.attributes

    @property
    def address(self):
        return self["formaction"] or self.form.action


@dataclass
class Form:
    id: str
    action: str
    is_mine: bool
    controls: list = field(default_factory=list)

    @property
    def buttons(self):
        """Those that send it. One that walks is enabled by choosing a square."""
        sending = [each for each in self.controls if each.tag == "button" and each["type"] == "submit"]
        return [b for b in sending if b.has("data-squares") or not (b.has("disabled") or b.has("hidden"))]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.forms, self.popups, self.by_id = [], [], {}
        self._form, self._boxes = None, []
        self.feed(html)

    def handle_starttag(self, tag, pairs):
        attributes = dict(pairs)
        if id := attributes.get("id"):
            assert id not in self.by_id, f"Two elements have the id {id}."
            self.by_id[id] = attributes
        if tag == "div":
            self._boxes.append(attributes)
        elif tag == "form":
            self._form = Form(id or "", attributes.get("action", ""), "data-mine" in attributes)
            self.forms.append(self._form)
        elif tag == "a" and "data-popup" in attributes:
            self.popups.append(attributes["href"])
        elif tag == "option":
            self._form.controls[-1].options.append(attributes)
        elif tag in ("input", "button", "select", "textarea") and self._form:
            aims = next((box for box in self._boxes if box.get("class") == "aims"), None)
            self._form.controls.append(Control(tag, attributes, self._form, aims))

    def handle_endtag(self, tag):
        if tag == "div":
            self._boxes.pop()
        elif tag == "form":
            self._form = None

    def form(self, id):
        return next((form for form in self.forms if form.id == id), None)

    @property
    def buttons(self):
        return [button for form in self.forms for button in form.buttons]


read = lru_cache(64)(Page)


def _typed(control, luck):
    """What one field sends; None for nothing."""
    is_touched = luck.random() < 0.4
    if control.tag == "select":
        values = [option["value"] for option in control.options]
        shown = [option["value"] for option in control.options if "selected" in option] + values
        return (luck.choice(values) if luck.random() < 0.8 else shown[0]) if values else None
    if control["type"] in ("checkbox", "radio"):
        return (control["value"] or "on") if control.has("checked") != is_touched else None
    if control["type"] == "hidden" or not (is_touched or (control.has("required") and not control["value"])):
        return control["value"]
    if control["type"] == "number":
        return luck.randint(max(-3, int(control["min"] or 0)), min(9, int(control["max"] or 9)))
    return luck.choice(_WORDS.get(control["name"], [ODD_NAME]))


def _completed(button, luck):
    """The command of a button among an action's targets, with what turn.js and grid.js add to it."""
    command, aims, controls = json.loads(button["value"]), button.aims, button.form.controls
    if button.has("data-squares"):
        ends = [(to, in_range) for to, _, in_range in json.loads(button["data-squares"]) if in_range is not None]
        command["to"] = luck.choice([to for to, in_range in ends if in_range] or [to for to, _ in ends])
    if (most := int(aims["data-pick"])) > 1:
        targets = [each["data-fighters"] for each in controls if each.aims is aims and each["data-fighters"]]
        command["at"] = luck.sample(targets, luck.randint(1, min(most, len(targets))))
    completes = "data-completes" in aims
    for each in controls:
        if each["data-into"] and (each.aims is aims if each.aims else completes):
            is_a_tick = each["type"] == "checkbox"
            command[each["data-into"]] = luck.choice([json.loads(each["value"]), []]) if is_a_tick else ODD_NAME
    if completes and any(each["id"] == "and-end" for each in controls) and luck.random() < 0.6:
        command["end_turn"] = True
    return json.dumps(command)


def filled(button, luck):
    """What pressing this button sends."""
    body = {}
    for control in button.form.controls:
        if control.tag != "button" and control["name"] and (value := _typed(control, luck)) is not None:
            body.setdefault(control["name"], []).append(value)
    if button["name"]:
        body[button["name"]] = _completed(button, luck) if button.aims else button["value"]
    return body
