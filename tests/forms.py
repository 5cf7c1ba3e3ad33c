"""Reads a page's form as a browser would send it."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin


@dataclass
class ParsedForm:
    action: str
    method: str
    values: dict = field(default_factory=dict)
    """For each name, the list of values that a browser would submit."""


class _Forms(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.path, self.forms, self.select, self.textarea = path, [], None, None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.forms.append(ParsedForm(urljoin(self.path, given.get("action", "")), given.get("method", "get")))
        elif tag == "select":
            self.select = given["name"]
        elif tag == "option" and self.select and ("selected" in given or self.select not in self.forms[-1].values):
            self.forms[-1].values[self.select] = [given["value"]]
        elif tag == "textarea" and "name" in given:
            self.textarea = given["name"]
        elif tag == "input" and "name" in given:
            is_checkable = given.get("type") in ("checkbox", "radio")
            if "checked" in given or not is_checkable:
                value = given.get("value", "on" if is_checkable else "")
                self.forms[-1].values.setdefault(given["name"], []).append(value)

    def handle_data(self, data):
        if self.textarea:
            self.forms[-1].values[self.textarea] = [data.removeprefix("\n").replace("\n", "\r\n")]

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.select = self.textarea = None


def parse_forms(response):
    parser = _Forms(response.wsgi_request.get_full_path())
    parser.feed(response.text)
    return parser.forms


def form_on(client, path, having="csrfmiddlewaretoken"):
    """The fields of the first form that has this one."""
    form = next(form for form in parse_forms(client.get(path)) if having in form.values)
    return {name: values[-1] for name, values in form.values.items()}
