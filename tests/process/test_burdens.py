"""One person's pictures, or their stalled phone, cost the others nothing."""

import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import pytest
from filelock import FileLock
from PIL import Image

from tests.process.table import SET_UP, people_at, soon, until_present
from tests.sites import site

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="These limits are Linux's")


def memory(pid):
    """Resident bytes, with those of its children."""
    total = 0
    with suppress(FileNotFoundError, ProcessLookupError):
        total += int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * 4096
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            total += sum(map(memory, children.read_text().split()))
    return total


@pytest.mark.once
def test_four_huge_portraits_at_once_are_taken_in_under_500_megabytes(people):
    Image.new("RGB", (7300, 5470), "teal").save(huge := BytesIO(), "WEBP", method=0)
    ana, peak = people["ana"], 0
    with ThreadPoolExecutor(4) as pool:
        uploads = [pool.submit(ana.upload, "/characters/1/portrait/", huge.getvalue()) for _ in range(4)]
        while not all(each.done() for each in uploads):
            peak = max(peak, memory(ana.server.process.pid))
            time.sleep(0.01)
    assert [each.result().status for each in uploads] == [302] * 4
    assert 50e6 < peak < 500e6
    assert Image.open(BytesIO(ana.get("/characters/1/portrait.webp").body)).size == (384, 384)


def test_pictures_that_wait_their_turn_leave_threads_and_connections_for_the_tables(people):
    Image.new("RGB", (9, 9)).save(tiny := BytesIO(), "PNG")
    ana = people["ana"]
    with ThreadPoolExecutor(36) as pool:
        with FileLock(ana.server.data / "pictures.lock"):  # as while a slow one is redrawn
            uploads = [pool.submit(ana.upload, "/characters/1/portrait/", tiny.getvalue()) for _ in range(36)]
            soon(lambda: sum(each.done() for each in uploads) >= 20)
            assert people["cai"].post("/tables/1/say/", text="Still here") == 204
        answers = [each.result() for each in uploads]
    assert sorted((each.status, b"busy with other" in each.body) for each in answers) == (
        [(200, True)] * 20 + [(302, False)] * 16
    )


def queued_for(port):
    """The bytes that the system holds for the connection from that port, or None once it has let go of it."""
    for line in Path("/proc/net/tcp").read_text().splitlines()[1:]:
        _, _, remote, _, queues, *_ = line.split()
        if remote.endswith(f":{port:04X}"):
            return int(queues.partition(":")[0], 16)
    return None


@pytest.mark.once
def test_a_phone_that_stops_reading_loses_its_connection_and_its_queue(tmp_path):
    impatient = "from zurpg_site.server import cli, network; network.LONGEST_STALL = 3; cli.main()"
    with site(tmp_path, SET_UP, command=(sys.executable, "-c", impatient)) as server, socket.socket() as phone:
        ana, cai = (people_at(server)[name] for name in ("ana", "cai"))
        phone.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        phone.connect(("127.0.0.1", server.port))
        port = phone.getsockname()[1]
        phone.sendall(
            f"GET /tables/1/socket/?after=0 HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\nOrigin: {server.url}\r\n"
            f"Cookie: {cai.cookie}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        assert phone.recv(12) == b"HTTP/1.1 101"
        while not queued_for(port):
            assert ana.post("/tables/1/say/", text="La " * 600) == 204
        with ana.listen() as other:
            until_present(other, [2])
        assert queued_for(port) is None
