import asyncio
from threading import Event

from django.http import HttpResponse

from zurpg_site import handler


def test_a_request_that_finds_no_thread_in_time_gets_the_busy_page_and_is_never_run(monkeypatch):
    monkeypatch.setattr(handler, "MOST_AT_ONCE", 1)
    monkeypatch.setattr(handler, "LONGEST_WAIT", 0.01)
    pages, may_go_on, were_run = handler.PooledHandler(), Event(), []

    def respond(scope, body):
        were_run.append(scope["path"])
        assert may_go_on.wait(30)
        return HttpResponse()

    async def status_of(path):
        sent = asyncio.Queue()
        await pages({"path": path}, lambda: asyncio.sleep(0, {"type": "http.request"}), sent.put)
        may_go_on.set()
        return sent.get_nowait()["status"]

    async def ask():
        return [*await asyncio.gather(status_of("/stalls/"), status_of("/waits/")), await status_of("/later/")]

    monkeypatch.setattr(pages, "_respond", respond)
    assert (asyncio.run(ask()), were_run) == ([200, 503, 200], ["/stalls/", "/later/"])
