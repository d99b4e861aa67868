"""A page that stays open in a tab, so that its forms can be sent late, or twice."""

from django.urls import reverse

from tests.release.pages import parse
from tests.site.world import client_of


class Tab:
    def __init__(self, user, route, *args, client=None, **query):
        self.client, self.address = client or client_of(user), reverse(route, args=args, query=query)
        self._show(self.client.get(self.address))

    def _show(self, response):
        assert response.status_code == 200
        self.page = parse(response.text)

    @property
    def text(self):
        return self.page.all("main")[0].text

    def form_with(self, button):
        return next(
            (form, each) for form in self.page.all("form") for each in form.all("button") if button in each.text
        )

    def send(self, button, **typed):
        """Returns the text of the answer, and stays on this page, as if that was lost or Back was pressed."""
        form, pressed = self.form_with(button)
        fields = {}
        for name, value in form.fields():
            fields.setdefault(name, []).append(value)
        if "name" in pressed.attributes:
            fields[pressed.attributes["name"]] = pressed.attributes.get("value", "")
        address = pressed.attributes.get("formaction") or form.attributes.get("action") or self.address
        self.answer = self.client.post(address, fields | typed, follow=True)
        return parse(self.answer.text).all("main")[0].text

    def press(self, button, **typed):
        """Goes on to the answer."""
        self.send(button, **typed)
        self._show(self.answer)
        self.address = self.answer.wsgi_request.get_full_path()
        return self.text
