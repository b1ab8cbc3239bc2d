"""Nothing acknowledged is ever lost, and a file that cannot be trusted is left as it is."""

import os
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from functools import partial
from itertools import count
from pathlib import Path

import pytest

from bridge.bus import Bus
from bridge.campaign.store import Store
from bridge.campaign.store.export import export_lines, export_to, restore
from bridge.model import events as ev
from bridge.model import limits
from bridge.model.errors import Refusal
from tests.core.processes import fork, give_up_root, succeeds
from tests.support.files import records_of, run, state_of

resource = pytest.importorskip("resource", reason="these faults are made with fork and resource limits")


def said(path):
    return [event.text for record in records_of(path) for event in record.events if isinstance(event, ev.Said)]


def test_two_hundred_kills_lose_nothing_that_was_acknowledged(make):
    path, draw = make("set table threat 2"), random.Random(1)
    acknowledged = 2
    for _ in range(200):
        reading, writing = os.pipe()

        def stream(writing=writing, first=acknowledged + 1):
            with Bus.open(path) as bus:
                port = bus.connect("gm")
                for seq in count(first):
                    os.write(writing, b".")
                    port.run(f"set table threat {seq % 50}")

        pid = fork(stream)
        os.close(writing)
        with os.fdopen(reading, "rb", buffering=0) as marks:
            assert marks.read(1)
            time.sleep(draw.uniform(0, 0.006))
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)
            acknowledged += len(marks.readall())
        with closing(Store.open(path)) as store:
            # The order in flight is there whole, or not at all.
            assert store.cursor.seq in (acknowledged, acknowledged + 1)
            acknowledged = store.cursor.seq
            assert store.state.pool("threat") == acknowledged % 50
    assert len(records_of(path)) == acknowledged > 2


def test_a_tour_that_is_killed_again_and_again_is_the_tour_that_was_not(make, rules):
    calm, path, draw = make(rules=rules, name="calm"), make(rules=rules), random.Random(rules)

    def fly(path, marks):
        with Bus.open(path) as bus:
            port = bus.connect("solo")
            while port.view.career.chapter < 3:
                os.write(marks, b".")
                port.run("auto" if port.view.fighting else "auto next")

    with Path(os.devnull).open("wb") as nowhere:
        fly(calm, nowhere.fileno())
    for _ in range(25):
        reading, writing = os.pipe()
        pid = fork(partial(fly, path, writing))
        os.close(writing)
        with os.fdopen(reading, "rb", buffering=0) as marks:
            marks.read(1)
            time.sleep(draw.uniform(0, 0.02))
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)
    assert len(records_of(path)) > 1
    with Path(os.devnull).open("wb") as nowhere:
        fly(path, nowhere.fileno())
    assert state_of(path) == state_of(calm)


def test_a_full_disk_refuses_the_order_and_play_goes_on_once_there_is_room(make, rules):
    path = make(rules=rules)

    def play():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        roomy = resource.getrlimit(resource.RLIMIT_FSIZE)
        with Bus.open(path) as bus:
            port = bus.connect("gm")
            before = port.view
            resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size, roomy[1]))
            with pytest.raises(Refusal, match="nothing was changed, because the system refused the write"):
                port.run("engage first-contact")
            assert port.view == before and not bus.campaign.state.fighting
            resource.setrlimit(resource.RLIMIT_FSIZE, roomy)
            port.run("say There is room.")

    assert succeeds(fork(play))
    assert (said(path), len(records_of(path))) == (["There is room."], 2)


@pytest.mark.parametrize("locked_first", [True, False])
def test_a_read_only_folder_refuses_the_order_and_play_goes_on_once_it_is_not(make, open_folder, locked_first):
    folder, path = open_folder, Path(shutil.copy(make("say Warm up.", "get table turn"), open_folder))

    def play():
        give_up_root(folder, path)
        with Bus.open(path, lock=locked_first) as bus:
            port = bus.connect("gm")
            folder.chmod(0o555)
            with pytest.raises(Refusal, match=r"you lack permission .* its folder"):
                port.run("say Lost.")
            assert port.run("get table turn").text == "1"
            folder.chmod(0o755)
            port.run("say Kept.")

    assert succeeds(fork(play))
    assert said(path) == ["Warm up.", "Kept."]


@pytest.mark.parametrize(("mode", "cause"), [(0o444, "it is read-only"), (0o000, "you lack permission to read it")])
def test_a_barred_file_is_named_as_such_and_play_goes_on_once_it_is_not(make, open_folder, mode, cause):
    path = Path(shutil.copy(make("say Warm up."), open_folder))

    def play():
        give_up_root(open_folder, path)
        with Bus.open(path) as bus:
            port = bus.connect("gm")
            path.chmod(mode)
            with pytest.raises(Refusal, match=cause):
                port.run("say Lost.")
            path.chmod(0o644)
            port.run("say Kept.")

    assert succeeds(fork(play))
    assert said(path) == ["Warm up.", "Kept."]


def killed_mid_write(path):
    """The system kills the writer as the file first grows, when its earlier pages have been overwritten."""
    before = path.read_bytes()

    def play():
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before), len(before)))
        run(path, "say " + "\N{SNOWMAN}" * 3000)

    assert os.WTERMSIG(os.waitpid(fork(play), 0)[1]) == signal.SIGXFSZ
    assert Path(f"{path}-journal").exists() and path.read_bytes() != before


LONG_TALK = ["say " + "x" * 3000] * 6


def test_a_half_written_file_is_rolled_back(make):
    path = make(*LONG_TALK)
    before = path.read_bytes()
    killed_mid_write(path)
    assert len(said(path)) == 6 and path.read_bytes() == before


@pytest.mark.parametrize("put", [shutil.copy, os.replace], ids=["copied", "moved"])
@pytest.mark.parametrize("history", ["earlier", "same", "later", "another of the same length"])
def test_a_restored_file_opens_whole_beside_a_dead_writers_journal(make, put, history):
    path = make(*LONG_TALK)
    lines = {"earlier": LONG_TALK[:2], "same": LONG_TALK, "later": [*LONG_TALK, "recruit Ilse"]}
    backup = make(*lines.get(history, ["say " + "y" * 3000] * 6), name="backup")
    whole, records = backup.read_bytes(), records_of(backup)
    killed_mid_write(path)
    put(backup, path)
    assert records_of(path) == records and path.read_bytes() == whole
    assert not list(path.parent.glob("*journal*"))


def test_a_file_made_from_an_export_opens_whole_beside_a_dead_writers_journal(make, tmp_path):
    path, other = make(*LONG_TALK), make("recruit Ilse", name="other")
    with closing(Store.open(other)) as store:
        export_to(store, tmp_path / "out.jsonl")
    killed_mid_write(path)
    path.unlink()
    restore(tmp_path / "out.jsonl", path)
    assert records_of(path) == records_of(other)


def test_a_reader_does_not_apply_a_dead_writers_journal_to_a_restored_file(make):
    path, backup = make(*LONG_TALK), make("recruit Ilse", name="backup")
    with Bus.open(path, lock=False) as bus:
        port = bus.connect("gm")
        killed_mid_write(path)
        shutil.copy(backup, path)
        with pytest.raises(Refusal, match="was replaced"):
            port.run("status")
    assert path.read_bytes() == backup.read_bytes()


def test_a_live_writers_journal_is_left_alone(make):
    path = make("say One.")
    with closing(sqlite3.connect(path)) as writer:
        writer.execute("DELETE FROM records")
        assert said(path) == ["One."] and Path(f"{path}-journal").exists()


@pytest.mark.parametrize("command", ["sheet --output", "export --output", "replay --cast"])
def test_an_output_that_does_not_fit_leaves_no_file(make, tmp_path, command):
    (folder := tmp_path / "out").mkdir()
    name, option = command.split()
    line = [sys.executable, "-m", "bridge", name, make("say One."), option, folder / "file"]
    cramped = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (100, 100))
    done = subprocess.run(line, capture_output=True, text=True, preexec_fn=cramped, check=False)
    assert "no file so large" in done.stderr and not list(folder.iterdir())
    subprocess.run(line, check=True)
    assert [file.name for file in folder.iterdir()] == ["file"]


def test_racing_writers_take_turns_or_are_refused(make):
    path = make("say Warm up.")

    def write(name):
        for number in range(20):
            while True:
                try:
                    run(path, f"say {name} {number}")
                    break
                except Refusal as refusal:
                    assert "already open" in str(refusal)
                    time.sleep(0.001)

    racers = [fork(lambda name=name: write(name)) for name in "AB"]
    assert [succeeds(pid) for pid in racers] == [True, True]
    for name in "AB":
        assert [text for text in said(path) if text[0] == name] == [f"{name} {number}" for number in range(20)]


def test_a_late_lock_is_refused_if_someone_wrote_in_between(make):
    path = make()
    with Bus.open(path, lock=False) as late:
        run(path, "set table threat 4")
        with pytest.raises(Refusal, match="changed by another console"):
            late.take_lock()


def test_a_second_writer_is_told_so_and_can_still_read_and_later_write(make):
    path = make()
    with Bus.open(path, lock=False) as second:
        reader = second.connect("gm")
        with Bus.open(path) as first:
            first.connect("gm").run("set table threat 4")
            with pytest.raises(Refusal, match="already open"):
                reader.run("say Me too.")
            assert reader.run("get table threat").text == "4"
            first.connect("gm").run("set table momentum 2")
        view = reader.run("set table turn 3").view
    assert (view.pool("threat"), view.pool("momentum"), view.turn) == (4, 2, 3)


def test_a_reader_that_stops_halfway_does_not_hold_up_the_writer(make):
    path = make("say One.", "say Two.")
    with closing(Store.open(path)) as reader:
        next(reader.records())
        run(path, "say Three.")
    assert said(path)[-1] == "Three."


def test_a_copy_taken_between_orders_is_whole(make, tmp_path):
    with Bus.open(path := make()) as bus:
        port = bus.connect("gm")
        for line in ("engage first-contact", "auto", "undo"):
            port.run(line)
            assert state_of(shutil.copy(path, tmp_path / "copy.bridge")) == bus.campaign.state


def edited(statement):
    def spoil(path):
        with closing(sqlite3.connect(path)) as database, database:
            database.execute(statement)

    return spoil


def cut(keep):
    return lambda path: path.write_bytes(path.read_bytes()[:keep])


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        pytest.param(cut(0), "not a Bridge Console campaign", id="empty"),
        pytest.param(cut(50), "not a Bridge Console campaign|cut short", id="cut in the header"),
        pytest.param(cut(-4096), "cut short", id="a page short"),
        pytest.param(cut(-1), "cut short", id="a byte short"),
        pytest.param(lambda path: path.write_text("Dear diary," * 99), "not a Bridge Console campaign", id="text"),
        pytest.param(edited("PRAGMA application_id = 7"), "not a Bridge Console campaign", id="another database"),
        pytest.param(edited("PRAGMA user_version = 99"), "newer Bridge Console", id="newer"),
        pytest.param(edited("DROP TABLE records"), "damaged", id="no table"),
        pytest.param(edited("DELETE FROM records"), "damaged", id="no records"),
        pytest.param(edited("DELETE FROM records WHERE seq = 2"), "damaged", id="a record gone"),
        pytest.param(edited("UPDATE records SET head = 1"), "damaged", id="a changed link"),
        pytest.param(edited("UPDATE records SET events = x'5b5d' WHERE seq = 3"), "damaged", id="changed events"),
        pytest.param(edited("UPDATE records SET events = 7"), "damaged", id="a changed type"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused_and_left_untouched(make, spoil, message):
    path = make("recruit Ilse", "recruit Oona")
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(Refusal, match=message):
        run(path, "say Hello.")
    assert path.read_bytes() == before


def test_a_flipped_bit_is_refused_or_changes_nothing(make):
    path = make("recruit Ilse", "engage first-contact", "auto round", "undo", "auto")
    whole, expected, draw = path.read_bytes(), (state_of(path), records_of(path)), random.Random(1)
    for _ in range(150):
        spoiled = bytearray(whole)
        # The start of each page holds its structure.
        spoiled[draw.randrange(0, len(whole), 4096) + draw.randrange(draw.choice([24, 128, 4096]))] ^= (
            1 << draw.randrange(8)
        )
        path.write_bytes(spoiled)
        with suppress(Refusal):
            assert (state_of(path), records_of(path)) == expected


def test_a_missing_file_is_not_made_by_looking_for_it(make):
    path = make().with_name("voyag.bridge")
    with pytest.raises(Refusal, match=r'no campaign at .* Did you mean "voyage"'):
        Bus.open(path)
    assert not path.exists()


def test_a_campaign_never_grows_past_the_size_that_can_be_opened(make, monkeypatch):
    path = make()
    monkeypatch.setattr(limits, "CAMPAIGN_BYTES", path.stat().st_size + 8192)
    with pytest.raises(Refusal, match="limit of 1 GB for a campaign, so nothing was changed"):
        run(path, *["say " + "x" * 3000] * 9)
    assert 0 < len(said(path)) < 9


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        pytest.param(lambda lines: [], "is empty", id="empty"),
        pytest.param(lambda lines: lines[:-1], "cut short", id="a line short"),
        pytest.param(lambda lines: [*lines[:-1], lines[-1][:-9]], "line 4", id="cut in a line"),
        pytest.param(lambda lines: [*lines[:2], lines[3], lines[2]], "line 3", id="out of order"),
        pytest.param(lambda lines: [lines[0].replace(b'"format":', b'"format":9'), *lines[1:]], "newer", id="newer"),
        pytest.param(lambda lines: [line.replace(b'"2d20"', b'"3d6"') for line in lines], "no rule set", id="rules"),
        pytest.param(lambda lines: [b"\xff\xfe", *lines], "not UTF-8", id="not UTF-8"),
        pytest.param(lambda lines: [b'{"a":' + b"[" * 99_999], "line 1", id="nested deep"),
    ],
)
def test_a_faulty_export_makes_nothing(make, tmp_path, spoil, message):
    with closing(Store.open(make("recruit Ilse", "recruit Oona"))) as store:
        (source := tmp_path / "out.jsonl").write_bytes(b"".join(spoil(list(export_lines(store)))))
    with pytest.raises(Refusal, match=message):
        restore(source, tmp_path / "new" / "copy.bridge")
    assert not list((tmp_path / "new").iterdir())


def test_an_export_overwrites_nothing(make):
    path = make()
    with closing(Store.open(path)) as store, pytest.raises(Refusal, match="already exists"):
        export_to(store, path)
    assert state_of(path).officers
