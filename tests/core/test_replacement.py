"""An open campaign whose file is replaced, moved or unlocked says so, and harms nothing."""

import os
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path, PureWindowsPath

import pytest

from bridge.bus import Bus
from bridge.campaign.store import database
from bridge.model.errors import Refusal
from tests.support.files import records_of, run, state_of

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody move or delete an open file")
PLAYED = ("set table threat 4", "say Hello.")
HISTORIES = {
    "earlier": PLAYED[:1],
    "later": (*PLAYED, "recruit Ilse"),
    "another ending": (PLAYED[0], "say Howdy."),
    "the same ending": ("set table threat 5", PLAYED[1]),
}
either_way = pytest.mark.parametrize("put", [shutil.copy, os.replace], ids=["copied", "moved"])


@either_way
@pytest.mark.parametrize("history", HISTORIES)
def test_an_order_is_refused_once_a_backup_is_put_over_the_file(make, put, history):
    path, backup = make(PLAYED[0]), make(*HISTORIES[history], name="backup")
    whole = backup.read_bytes()
    with Bus.open(path) as bus:
        port = bus.connect("gm")
        port.run(PLAYED[1])
        put(backup, path)
        for line in ("say Lost.", "undo"):
            with pytest.raises(Refusal, match="was replaced"):
                port.run(line)
    assert path.read_bytes() == whole


def test_a_running_command_is_refused_too(make):
    path, backup = make(), make(name="backup")
    line = [sys.executable, "-m", "bridge", "do", path]
    with subprocess.Popen(line, stdin=-1, stdout=-1, stderr=-1, text=True) as do:
        print("recruit Bob", file=do.stdin, flush=True)
        assert "Bob" in do.stdout.readline()
        shutil.copy(backup, path)
        assert "was replaced" in do.communicate("say Lost.\n")[1]
    assert path.read_bytes() == backup.read_bytes()


def test_a_copy_is_noticed_where_neither_the_files_times_nor_its_counter_show_it(make, monkeypatch):
    monkeypatch.setattr(database, "stamp", lambda path: (1,))
    path, backup = make(*PLAYED), make(*HISTORIES["another ending"], name="backup")
    assert path.read_bytes()[:100] == backup.read_bytes()[:100]
    with Bus.open(path) as bus:
        shutil.copy(backup, path)
        with pytest.raises(Refusal, match="was replaced"):
            bus.connect("gm").run("say Lost.")
    assert path.read_bytes() == backup.read_bytes()


@either_way
def test_play_goes_on_in_an_identical_copy(make, put, tmp_path):
    with Bus.open(path := make(*PLAYED)) as bus:
        put(shutil.copy(path, tmp_path / "copy"), path)
        bus.connect("gm").run("recruit Ilse")
    assert "Ilse" in state_of(path).officers


@either_way
@pytest.mark.parametrize("lock", [True, False])
@pytest.mark.parametrize("history", ["earlier", "another ending", "the same ending"])
def test_a_reader_is_told_of_the_replacement(make, put, lock, history):
    with Bus.open(path := make(*PLAYED), lock=lock) as bus:
        port = bus.connect("gm")
        put(make(*HISTORIES[history], name="backup"), path)
        for read in (port.history, port.recent, lambda: port.run("status"), lambda: port.run("say Lost.")):
            with pytest.raises(Refusal, match="was replaced"):
                read()


@pytest.mark.parametrize("lock", [True, False])
def test_a_moved_file_takes_no_orders_until_it_is_back(make, lock):
    with Bus.open(path := make(*PLAYED), lock=lock) as bus:
        port = bus.connect("gm")
        away = path.rename(path.with_name("away.bridge"))
        with pytest.raises(Refusal, match="moved or deleted"):
            port.run("say Lost.")
        assert port.history() and not path.exists()
        away.rename(path)
        port.run("say Kept.")
    assert len(records_of(path)) == 4


def test_a_deleted_lock_is_taken_again(make):
    with Bus.open(path := make()) as bus:
        Path(f"{path}.lock").unlink()
        bus.connect("gm").run("say Mine.")
        with pytest.raises(Refusal, match="already open"):
            run(path, "say Lost.")


def test_the_writer_that_lost_its_lock_is_told_why_and_never_interleaves(make):
    with Bus.open(path := make()) as first:
        port = first.connect("gm")
        Path(f"{path}.lock").unlink()
        with Bus.open(path) as second:
            for _ in range(2):
                with pytest.raises(Refusal, match="opened by another console or command after its lock file was"):
                    port.run("say Lost.")
                second.connect("gm").run("say Kept.")
        with pytest.raises(Refusal, match="played on by another console or command after its lock file was"):
            port.run("say Lost.")
    assert len(records_of(path)) == 3


def test_a_network_share_has_a_uri_that_sqlite_accepts():
    address = database.uri(PureWindowsPath(r"\\nas\games\a b.bridge"))
    assert address == "file:////nas/games/a%20b.bridge"
    sqlite3.connect(f"{address}?mode=memory", uri=True).close()
    assert database.uri(PureWindowsPath(r"C:\games\x.bridge")) == "file:///C:/games/x.bridge"
