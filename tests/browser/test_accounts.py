from playwright.sync_api import expect

from tests.browser.clicks import PHONE, press
from tests.sites import site

SHUT = """
import json
from accounts import signup_invitations
from accounts.models import SignupInvitation
signup_invitations.require()
print(json.dumps(SignupInvitation.objects.get().get_absolute_url()))
"""


def test_an_invitation_lasts_the_visit_and_back_leads_nowhere_wrong(tmp_path, visitor):
    def sign_up():
        page.get_by_label("Name").fill("Bea")
        page.get_by_label("Password").fill("three wise cuccos")
        press(page, "Sign up")
        expect(page).to_have_url(f"{server.url}/rules/")
        expect(page.get_by_role("link", name="Bea")).to_be_visible()

    with site(tmp_path, SHUT) as server:
        page = visitor(server.url, **PHONE)
        page.goto(server.filled_with)
        page.get_by_role("link", name="Rules").click()
        page.get_by_role("link", name="Sign up").click()
        sign_up()
        page.go_back()
        expect(page.get_by_text("already signed in as Bea")).to_be_visible()
        sign_up()
