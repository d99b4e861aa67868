import json

from tests.process.test_release import restored

EVERYONE_LEAVES = r"""
import json, re
from accounts.models import User
from quests.models import Quest
from tests.site.dump import where
from zurpg_site.people.leaving import delete_account
people = list(User.objects.members())
names = r"\b(?:%s)\b" % "|".join(re.escape(each.username) for each in people)
before = where(names)
User.objects.filter(role="owner").update(role="dm")
Quest.objects.unfinished().update(dm=User.objects.create_user("Heir", role="owner"))
for each in people:
    delete_account(each, with_words=True)
print(json.dumps([sorted(before), where(names)]))
"""


def test_no_name_is_left_in_what_the_first_release_stored(tmp_path):
    before, after = json.loads(restored(tmp_path).run(EVERYONE_LEAVES))
    assert {"tables_line.data", "accounts_notice.text", "characters_character.blessing"} <= set(before)
    assert after == {}
