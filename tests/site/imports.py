"""Importing a profile and granting it, through the pages."""

from characters.models import Character, Claim
from compendium import authoring
from games.zurpg.imports import claims
from tests.site.world import fresh, post


def block(power=9, hearts="9/9", more="", race="Zora"):
    tag = f"[stats name=Ana power={power} courage=9 wisdom=9 hearts={hearts} magic=5/5 {more}][/stats]"
    return f"{tag}Race: {race}\n" if race else f"{tag}\n"


def send(user, text, **corrections):
    """Pastes a profile, and sends the preview as it stands but for the corrections."""
    form = post(user, "import_character", text=text).context["form"]
    assert "race" in form.fields, form.errors
    data = {field.name: field.value() for field in form if field.value() is not None}
    return post(user, "import_character", text=text, save="", **{**data, **corrections})


def bring(user, text, **corrections):
    response = send(user, text, **corrections)
    assert response.status_code == 302, response.context["form"].errors
    return fresh(Character.objects.latest("id"))


def grant(dm, character, without=()):
    lines = [key for key in claims.lines_of(character.claim) if key not in without]
    return post(dm, "review_claim", character.claim.pk, lines=lines)


def granted(dm, character):
    """With all that waited, if anything did."""
    if Claim.objects.filter(character=character).exists():
        response = grant(dm, character)
        assert response.status_code == 302, response.context["form"].errors
    return fresh(character)


def publish(dm, content):
    written = authoring.write(dm, content)
    authoring.set_standing(written, published=True, retired=False)
    written.refresh_from_db()
    return written


def totals(character, *stats):
    return [fresh(character).fighter_sheet.sum(stat).total for stat in stats]
