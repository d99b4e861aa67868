"""The real server, in a process of its own, on loopback."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parent.parent
ZURPG = (sys.executable, "-m", "zurpg_site")
USUAL_UMASK = 0o022


def environment(data, **more):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DJANGO_", "ZURPG_", "DATABASE_URL"))}
    return {**inherited, "ZURPG_DATA": str(data), **more}


def zurpg(data, *arguments, typed="", **variables):
    return subprocess.run(
        [*ZURPG, *arguments],
        env=environment(data, **variables),
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=120,
        umask=USUAL_UMASK,
        input=typed,
        start_new_session=True,  # with no terminal, a password is read from `typed`
    )


class Server:
    def __init__(self, folder, host="127.0.0.1", command=ZURPG, cwd=ROOT, workers=1, **variables):
        self.data, self.log = folder / "data", folder / "server.log"
        self.host, self.command, self.cwd, self.variables = host, command, cwd, variables
        self.port, self.workers = 0, workers

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.kill()

    @property
    def output(self):
        return self.log.read_text()

    @property
    def owner_link(self):
        found = re.search(r"http://\S+/welcome/\S+", self.started_with)
        return found and found[0]

    def start(self):
        before = len(self.output) if self.log.exists() else 0
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "--host", self.host, "--port", str(self.port), "--workers", str(self.workers)],
                env=environment(self.data, **self.variables),
                cwd=self.cwd,
                stdout=log,
                stderr=log,
                umask=USUAL_UMASK,
            )
        deadline = time.monotonic() + 60
        while not (found := re.search(r"ZURPG is at (http://\S+:(\d+))/", self.output[before:])):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise AssertionError(f"The server did not start:\n{self.output}")
            time.sleep(0.05)
        self.url, self.port, self.started_with = found[1], int(found[2]), self.output[before:]
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(60)

    def pause(self):
        self.process.send_signal(signal.SIGSTOP)

    def resume(self):
        self.process.send_signal(signal.SIGCONT)

    def processes_that_logged(self, text):
        return set(re.findall(rf"\[(\d+)\].*{re.escape(text)}", self.output))

    def run(self, code):
        """Runs Python on the server's own database, and returns what it prints."""
        done = zurpg(self.data, "shell", "--verbosity", "0", "--command", code, **self.variables)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()
