"""What only a process of its own can show: pipes, imports, limits on memory, and a real terminal."""

import os
import select
import shutil
import subprocess
import sys
import sysconfig
import time

import pyte
import pytest

from bridge.model import limits
from bridge.system.folders import campaign_path, saves_folder
from tests.support.files import records_of, state_of

resource = pytest.importorskip("resource", reason="these need pseudo-terminals and resource limits")
COMMAND = shutil.which("bridge-console", path=sysconfig.get_path("scripts"))
MEMORY = 400 * 2**20
PATIENCE = 60


def imports(*arguments):
    done = subprocess.run([sys.executable, "-X", "importtime", COMMAND, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-500:]
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


HEAVY = {"textual", "rich", "asyncssh", "aiohttp"}


@pytest.mark.parametrize(
    ("arguments", "also_spared"),
    [
        ("--help", {"msgspec", "sqlite3", "asyncio"}),
        ("roll d10 5", {"bridge.model.events", "sqlite3", "asyncio"}),
        ("odds 2d20 --attribute 9 --discipline 2 --difficulty 1", {"bridge.model.events", "sqlite3", "asyncio"}),
        ("do saga status", {"bridge.pilots", "filelock"}),
        ("do saga drill", set()),
    ],
)
def test_a_command_imports_only_what_it_needs(shell, arguments, also_spared):
    shell.out("new", "saga")
    assert not imports(*arguments.split()) & (HEAVY | also_spared)


def test_do_answers_each_line_of_stdin_once_it_is_stored(shell):
    shell.out("new", "saga")
    with subprocess.Popen([COMMAND, "do", "saga"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as child:
        child.stdin.write(b"\n# A comment.\nset table threat 5\r\n")
        assert select.select([child.stdout], [], [], PATIENCE)[0] and b"5" in child.stdout.readline()
        assert state_of(campaign_path("saga")).pool("threat") == 5
        assert child.communicate(b"get table threat")[0] == b"5\n"
    assert child.returncode == 0


def test_a_closed_pipe_is_no_traceback(shell):
    shell.out("new", "saga")
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([COMMAND, "export", "saga"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert done.stderr == b""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on address space")
@pytest.mark.parametrize(
    ("arguments", "size", "words"),
    [
        ("show big.bridge", limits.CAMPAIGN_BYTES + 1, "1 GB"),
        ("new copy --from big.jsonl", limits.CAMPAIGN_BYTES + 1, "1 GB"),
        ("new copy --from big.jsonl", limits.CAMPAIGN_BYTES, "too long"),
        ("check big.toml", limits.FILE_BYTES + 1, "16 MB"),
        ("import saga big.json", limits.CAMPAIGN_BYTES, "16 MB"),
        ("do saga", limits.CAMPAIGN_BYTES, "4,000 characters"),
        ("odds d10 999999999999", 0, "200 dice"),
    ],
)
def test_input_past_a_limit_is_refused_in_little_memory(shell, tmp_path, arguments, size, words):
    shell.out("new", "saga")
    big = tmp_path / next((word for word in arguments.split() if word.startswith("big.")), "stdin")
    with big.open("w+b") as sparse:
        sparse.truncate(size)
        done = subprocess.run(
            [COMMAND, *arguments.split()],
            cwd=tmp_path,
            stdin=sparse,
            capture_output=True,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY)),
        )
    big.unlink()
    assert (done.returncode, words in done.stdout + done.stderr, "Traceback" in done.stderr) == (1, True, False)


class Terminal:
    """The installed command, in a pseudo-terminal."""

    def __init__(self, *arguments, columns=120, rows=36):
        import termios

        self._master, slave = os.openpty()
        termios.tcsetwinsize(slave, (rows, columns))
        self.screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self.screen)
        environment = os.environ | {"TERM": "xterm-256color", "COLUMNS": str(columns), "LINES": str(rows)}
        self.child = subprocess.Popen(
            [COMMAND, *arguments], stdin=slave, stdout=slave, stderr=slave, env=environment, start_new_session=True
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.kill()
        self.child.wait()
        os.close(self._master)

    def shows(self, text):
        return text.lower() in "\n".join(self.screen.display).lower()

    def wait(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, "\n".join(self.screen.display)
            if select.select([self._master], [], [], 0.05)[0]:
                self._stream.feed(os.read(self._master, 65536))

    def press(self, keys):
        os.write(self._master, keys.encode())


def test_a_console_keeps_other_writers_out_before_it_has_written(shell):
    shell.out("new", "saga")
    shell.out("do", "saga", "engage matter-of-honour")
    with Terminal("play", "saga") as first:
        # Keys wait for the launch to end, so the help is a sign that it has.
        first.wait(lambda: first.shows("tactical"))
        first.press("?")
        first.wait(lambda: first.shows("close"))
        assert "already open" in shell.error("do", "saga", "say Hello.")
        with Terminal("play", "saga") as second:
            second.wait(lambda: second.shows("already open"))
            assert second.child.wait(PATIENCE) == 1 and not second.shows("traceback")


def test_a_console_killed_in_the_middle_of_a_roll_continues_from_there():
    with Terminal() as terminal:
        terminal.wait(lambda: terminal.shows("quick encounter"))
        terminal.press("\r")
        terminal.wait(
            lambda: any(state_of(path).fighting for path in saves_folder().glob("*.bridge") if path.stat().st_size)
        )
        [path] = saves_folder().glob("*.bridge")
        terminal.wait(lambda: terminal.shows(state_of(path).battle.title))
        terminal.press("\r:fire step\r")
        terminal.wait(lambda: state_of(path).pending)
    before = records_of(path)
    with Terminal() as terminal:
        terminal.wait(lambda: terminal.shows("continue"))
        terminal.press("\r")
        terminal.wait(lambda: terminal.shows("Buy a die"))
        assert records_of(path) == before
        terminal.press("\r")
        terminal.wait(lambda: state_of(path).rolls)
