"""An older file is only read until its first write, which replaces it whole and keeps the original."""

import os
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from bridge.bus import Bus
from bridge.campaign.store import older
from bridge.campaign.store.database import FORMAT
from bridge.model.errors import Refusal
from tests.core.processes import fork, give_up_root, succeeds
from tests.core.record_format import FORMATS
from tests.support.files import records_of, run, state_of

resource = pytest.importorskip("resource", reason="these faults are made with fork and resource limits")
ORIGINAL = (FORMATS / "format-1-table-2d20.bridge").read_bytes()


@pytest.fixture
def path(open_folder):
    (path := open_folder / "old.bridge").write_bytes(ORIGINAL)
    return path


def files(path):
    return {file.name: file.read_bytes() for file in path.parent.iterdir() if file.suffix != ".lock"}


def format_of(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


@pytest.mark.parametrize(
    "command", ["show", "log", "export", "check", "sheet", "invite --list", "do status orders", "post --preview"]
)
def test_reading_changes_neither_the_file_nor_its_folder(shell, path, command):
    name, *options = command.split()
    before = path.parent.stat().st_mtime_ns
    assert shell.out(name, path, *options)
    assert files(path) == {"old.bridge": ORIGINAL} and path.parent.stat().st_mtime_ns == before


def test_a_refused_order_leaves_it_as_it_is(path):
    with pytest.raises(Refusal):
        run(path, "fire")
    assert files(path) == {"old.bridge": ORIGINAL}


def test_the_first_write_keeps_the_original_and_its_permissions(path):
    path.chmod(0o640)
    records, state = records_of(path), state_of(path)
    run(path, "say One", "say Two")
    assert (format_of(path), records_of(path)[:-2], state_of(path)) == (FORMAT, records, state)
    assert files(path) == {"old.bridge": path.read_bytes(), "old.bridge.format-1": ORIGINAL}
    assert {path.with_name(name).stat().st_mode & 0o777 for name in files(path)} == {0o640}


def test_no_other_file_is_overwritten(path):
    Path(f"{path}.format-1").write_bytes(b"mine")
    run(path, "say One")
    assert (files(path)["old.bridge.format-1"], files(path)["old.bridge.format-1.2"]) == (b"mine", ORIGINAL)


def test_a_link_still_leads_to_the_campaign(path, tmp_path):
    (link := tmp_path / "link.bridge").symlink_to(path)
    run(link, "say One")
    assert link.is_symlink() and format_of(path) == FORMAT and files(path)["old.bridge.format-1"] == ORIGINAL


def test_a_reader_carries_on_while_another_migrates(path):
    with Bus.open(path, lock=False) as bus:
        port = bus.connect("gm")
        run(path, "set table threat 9")
        assert port.run("get table threat").text == "9"
        port.run("undo")
    assert state_of(path).pool("threat") == 6 and len(files(path)) == 2


def test_no_other_writer_comes_in_meanwhile(path, monkeypatch):
    replace_file = older.replace_file

    def intrude(*arguments):
        with pytest.raises(Refusal, match="already open"):
            run(path, "say Two")
        replace_file(*arguments)

    monkeypatch.setattr(older, "replace_file", intrude)
    run(path, "say One")
    assert format_of(path) == FORMAT


def test_a_copy_that_is_put_over_it_meanwhile_is_left_alone(path, monkeypatch):
    other = FORMATS / "format-1-d10.bridge"
    monkeypatch.setattr(older, "_keep_original", lambda *_: shutil.copy(other, path))
    with pytest.raises(Refusal, match="was replaced"):
        run(path, "say One")
    assert files(path) == {"old.bridge": other.read_bytes()}


def test_a_kill_at_any_moment_leaves_it_whole(path):
    records, draw = records_of(path), random.Random(1)
    for _ in range(40):
        for file in path.parent.iterdir():
            file.unlink()
        path.write_bytes(ORIGINAL)
        reading, writing = os.pipe()

        def migrate(writing=writing):
            with Bus.open(path) as bus:
                port = bus.connect("gm")
                port.run("status")
                os.write(writing, b".")
                port.run("say One")

        pid = fork(migrate)
        os.close(writing)
        with os.fdopen(reading, "rb", buffering=0) as marks:
            assert marks.read(1)
        time.sleep(draw.uniform(0, 0.02))
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)
        assert_it_goes_on_whole(path, records)


@pytest.mark.parametrize("rename", [1, 2], ids=["keeping the original", "replacing the file"])
@pytest.mark.parametrize("is_done", [False, True], ids=["before", "after"])
def test_a_kill_as_each_file_takes_its_name_leaves_it_whole(path, monkeypatch, rename, is_done):
    records, name = records_of(path), "link" if rename == 1 else "replace"

    def migrate():
        real = getattr(os, name)

        def die(*arguments):
            if is_done:
                real(*arguments)
            os.kill(os.getpid(), signal.SIGKILL)

        monkeypatch.setattr(os, name, die)
        run(path, "say One")

    assert os.WTERMSIG(os.waitpid(fork(migrate), 0)[1]) == signal.SIGKILL
    assert format_of(path) == (FORMAT if (rename, is_done) == (2, True) else 1)
    assert_it_goes_on_whole(path, records)


def assert_it_goes_on_whole(path, records):
    run(path, "say Two")
    assert records_of(path)[: len(records)] == records
    assert [file.read_bytes() for file in path.parent.glob("old.bridge.format-*")] == [ORIGINAL]


def test_what_a_killed_writer_left_is_rolled_back_first(path):
    records = records_of(path)

    def write():
        database = sqlite3.connect(path)
        database.execute("PRAGMA cache_size = 1")
        database.execute("UPDATE records SET events = zeroblob(9000)")
        os.kill(os.getpid(), signal.SIGKILL)

    os.waitpid(fork(write), 0)
    assert Path(f"{path}-journal").exists() and path.read_bytes() != ORIGINAL
    assert_it_goes_on_whole(path, records)


@pytest.mark.parametrize("fault", ["full disk", "read-only folder", "read-only file"])
def test_a_disk_that_refuses_loses_nothing_and_play_goes_on_once_it_does_not(path, fault):
    # Whatever is loaded late must be loaded while the child can still read it.
    run(Path(shutil.copy(path, warm := path.with_name("warm.bridge"))), "say Warm up.", "get table turn")
    for file in path.parent.glob(f"{warm.name}*"):
        file.unlink()

    def play():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        roomy = resource.getrlimit(resource.RLIMIT_FSIZE)
        give_up_root(path.parent, path)
        with Bus.open(path) as bus:
            port = bus.connect("gm")
            if fault == "full disk":
                resource.setrlimit(resource.RLIMIT_FSIZE, (8192, roomy[1]))
            else:
                (path if fault == "read-only file" else path.parent).chmod(0o555)
            with pytest.raises(Refusal, match=r"refused the write|lack permission|it is read-only"):
                port.run("say Lost.")
            assert files(path) == {"old.bridge": ORIGINAL} and port.run("get table turn").text == "1"
            resource.setrlimit(resource.RLIMIT_FSIZE, roomy)
            path.parent.chmod(0o755)
            path.chmod(0o644)
            port.run("say Kept.")

    assert succeeds(fork(play))
    assert records_of(path)[-1].events[0].text == "Kept."


@pytest.mark.parametrize("damage", ["UPDATE records SET seat = 'x' WHERE seq = 3", "DELETE FROM records WHERE seq = 3"])
def test_a_damaged_one_is_refused_untouched(path, damage):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(damage)
    before = files(path)
    with pytest.raises(Refusal, match="damaged"):
        run(path, "say One")
    assert files(path) == before


def test_no_migration_is_loaded_for_a_file_of_the_present_format(make):
    script = (
        "import sys, bridge.cli; bridge.cli.run(sys.argv[1:]); sys.exit('bridge.campaign.migrations' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script, "do", make(), "say One"], capture_output=True, check=False)
    assert (done.returncode, b"One" in done.stdout) == (0, True)
