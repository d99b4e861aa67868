import pytest
from django.core.cache import cache

from accounts.models import Role, User
from quests import party, postings, sessions
from tables import chance
from tests.site.fights import Fight, Script
from tests.site.world import count_ids_afresh, hero_of


@pytest.fixture(autouse=True)
def _database(db):
    cache.clear()
    count_ids_afresh()


@pytest.fixture(autouse=True)
def _dice(settings):
    """The same, whichever tests ran before."""
    chance.source.seed(settings.TEST_SEED)


@pytest.fixture
def owner():
    return User.objects.create_user("Impa", role=Role.OWNER)


@pytest.fixture
def dm(owner):
    return User.objects.create_user("Marin", role=Role.DM, time_zone="America/New_York")


@pytest.fixture
def ana():
    return User.objects.create_user("ana", time_zone="Europe/London")


@pytest.fixture
def cai():
    return User.objects.create_user("cai")


@pytest.fixture
def outsider():
    return User.objects.create_user("outsider")


@pytest.fixture
def tamsin(ana):
    return hero_of(ana, "tamsin")


@pytest.fixture
def dorrum(cai):
    return hero_of(cai, "dorrum")


@pytest.fixture
def posted(dm):
    return postings.post(dm, title="The Well", story="It is dry.", rupees=301, heart_containers=2)


@pytest.fixture
def quest(posted, tamsin, dorrum):
    """With two heroes, and a session open."""
    party.join(posted, tamsin)
    party.join(posted, dorrum)
    posted.table.seats.update(answers={"counter": "never"})  # or any miss might stop for a question
    sessions.open_next(posted)
    return type(posted).objects.get(pk=posted.pk)


@pytest.fixture
def script(monkeypatch):
    return Script(monkeypatch)


@pytest.fixture
def fight_with(quest, script):
    return lambda *foes, **setting: Fight(quest, script, *foes, **setting)


@pytest.fixture
def fight(fight_with):
    """Tamsin, Dorrum and a Moblin, in that order."""
    return fight_with("moblin")
