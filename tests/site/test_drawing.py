import re

from django.utils import timezone
from jinja2 import FileSystemLoader

from tables import drawing
from tests.site.world import get, start_battle


def test_a_template_reads_the_same_without_its_indents(quest, ana, tamsin, monkeypatch, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    start_battle(quest, "moblin")

    def panels():
        drawing._environment.cache_clear()
        drawing._REMEMBERED.clear()
        return re.search(r'(?s)class="sides.*id="chat"', get(ana, "table", quest.table_id).text)[0]

    with monkeypatch.context() as patched:
        patched.setattr(drawing, "_Compact", FileSystemLoader)
        written = panels()
    compact = panels()
    assert len(compact) < len(written)
    assert compact.split() == written.split()
