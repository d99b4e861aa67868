import asyncio

import pytest

from zurpg_site.server import admission


@pytest.fixture
def site(monkeypatch):
    """One thread, before pages that echo their request. The one at /stalls/ waits until it is let go."""
    monkeypatch.setattr(admission, "THREADS", 1)
    monkeypatch.setattr(admission, "LONGEST_WAIT", 0.05)

    class Site:
        were_run, may_go_on = [], asyncio.Event()

        async def pages(self, scope, receive, send):
            self.were_run.append(scope["path"])
            if scope["path"] == "/stalls/":
                await self.may_go_on.wait()
            await send({"status": 200, "headers": scope["headers"], "body": (await receive())["body"]})

        async def ask(self, path, *parts, headers=(), ends=True):
            received, sent = asyncio.Queue(), asyncio.Queue()
            for part in parts:
                received.put_nowait({"type": "http.request", "body": part, "more_body": True})
            if ends:
                received.put_nowait({"type": "http.request"})
            await self.door({"path": path, "headers": list(headers)}, received.get, sent.put)
            self.may_go_on.set()
            return sent.get_nowait()

    site = Site()
    site.door = admission.Admission(site.pages)
    return site


def test_a_request_that_finds_no_thread_in_time_gets_the_busy_page_and_is_never_run(site):
    async def ask():
        return [*await asyncio.gather(site.ask("/stalls/"), site.ask("/waits/")), await site.ask("/later/")]

    assert [answer["status"] for answer in asyncio.run(ask())] == [200, 503, 200]
    assert site.were_run == ["/stalls/", "/later/"]


def test_an_upload_that_stalls_holds_no_thread(site):
    async def ask():
        upload = asyncio.create_task(site.ask("/upload/", b"half", ends=False))
        await asyncio.sleep(0)
        answer = await site.ask("/page/")
        upload.cancel()
        return answer["status"]

    assert (asyncio.run(ask()), site.were_run) == (200, ["/page/"])


def test_a_request_in_chunks_arrives_with_its_length_and_no_look_alike_header(site):
    answer = asyncio.run(site.ask("/form/", b"a=", b"bc", headers=[(b"x_forwarded_proto", b"https")]))
    assert (answer["body"], answer["headers"]) == (b"a=bc", [(b"content-length", b"4")])


def test_a_request_that_grows_past_the_limit_is_refused(site, settings):
    settings.LARGEST_REQUEST = 3
    assert (asyncio.run(site.ask("/form/", b"a=", b"bc", ends=False))["status"], site.were_run) == (413, [])
