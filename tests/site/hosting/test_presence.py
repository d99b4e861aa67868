"""Who counts as having a table open, when the site has several processes."""

from tables.realtime.hub import Hub
from tables.realtime.relay import TableChanged


def test_a_process_that_holds_none_of_a_tables_pages_knows_who_has_it_open():
    hub = Hub()
    hub._hear(TableChanged(1, [7], "another"))
    hub._hear(TableChanged(1, None, "another"))  # a move
    assert [hub.is_present(1, 7), hub.is_present(1, 8), hub.is_present(2, 7)] == [True, False, False]
    hub._hear(TableChanged(1, [], "another"))
    assert not hub.is_present(1, 7)
