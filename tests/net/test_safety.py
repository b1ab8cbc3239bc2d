"""What a connection cannot do, and what it cannot do to the others."""

import asyncio
import logging
import socket

import asyncssh
import pytest

from bridge.net import ssh_server
from bridge.ui.terminal.driver import LineDriver
from bridge.ui.terminal.remote import LEAVE
from tests.net.table import SEED, in_a_loop, until


@in_a_loop
async def test_there_is_no_shell_no_sftp_and_no_forwarding(table, tmp_path):
    gm = await table.connect(table.invite("gm"))
    assert (await gm.run(f"touch {tmp_path / 'made'}")).exit_status == 1
    assert not (tmp_path / "made").exists()
    with pytest.raises(asyncssh.ChannelOpenError):
        await gm.start_sftp_client()
    with pytest.raises(asyncssh.ChannelOpenError):
        await gm.open_connection(*table.host.address)
    with pytest.raises(asyncssh.ChannelOpenError):
        await gm.open_unix_connection(str(tmp_path / "socket"))
    with pytest.raises(asyncssh.ChannelListenError):
        await gm.start_server(None, "127.0.0.1", 0)
    with pytest.raises(asyncssh.ChannelListenError):
        await gm.start_unix_server(None, str(tmp_path / "socket"))


@in_a_loop
async def test_an_offered_agent_is_not_taken_up(table, tmp_path, monkeypatch):
    made = []
    monkeypatch.setattr("asyncssh.connection.SSHAgentListener", lambda *args: made.append(args))
    agent = {"agent_path": str(tmp_path / "agent"), "agent_forwarding": True}
    async with await table.connect(table.invite("gm"), **agent) as gm:
        assert (await gm.run("get table turn")).stdout == "1\n"
    assert not made


@in_a_loop
async def test_failed_logins_are_slowed_and_good_ones_are_not(table, monkeypatch, caplog):
    monkeypatch.setattr(ssh_server, "FREE_FAILURES", 2)
    monkeypatch.setattr(ssh_server, "FAILURE_SECONDS", 1_000)
    caplog.set_level(logging.DEBUG)
    for _ in range(2):
        with pytest.raises(asyncssh.PermissionDenied):
            await table.connect("wrong")
    slowed = asyncio.ensure_future(table.connect("wrong"))
    token = table.invite("gm")
    for _ in range(3):
        assert (await table.run(token, "get table turn")).exit_status == 0
    assert not slowed.done()
    slowed.cancel()
    assert token not in caplog.text


@in_a_loop
async def test_half_open_connections_make_room_for_a_good_token(table, monkeypatch):
    monkeypatch.setattr(ssh_server, "MOST_WAITING", 3)
    idlers = [await asyncio.open_connection(*table.host.address) for _ in range(6)]
    assert (await table.run(table.invite("gm"), "get table turn")).exit_status == 0
    await idlers[0][0].read()
    for _, writer in idlers:
        writer.close()


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(ssh_server, "LOGIN_SECONDS", 2.0)
    monkeypatch.setattr(ssh_server, "KEEPALIVE_SECONDS", 0.2)


@in_a_loop
async def test_a_half_open_connection_and_a_dead_line_time_out(impatient, table):
    reader, writer = await asyncio.open_connection(*table.host.address)
    friend = await table.join(table.invite("helm"))
    assert table.bus.company.aboard
    friend.connection._transport.pause_reading()
    await until(lambda: not table.bus.company.aboard)
    assert (await reader.read()).startswith(b"SSH-2.0")
    writer.close()


@in_a_loop
async def test_a_key_seat_admits_only_its_key(table):
    key, other = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(2))
    user = table.invite("helm", key=key.get_fingerprint())
    for keys in (None, [other]):
        with pytest.raises(asyncssh.PermissionDenied):
            await table.connect(user, client_keys=keys)
    friend = await table.connect(user, client_keys=[other, key])
    assert table.officers["helm"] in (await friend.run("say hello")).stdout


@in_a_loop
async def test_revoking_ends_only_that_invites_connections(table, shell):
    token = table.invite("helm")
    pilot, other = await table.join(token), await table.join(table.invite("science"))
    idle = await table.connect(token)
    shell.out("invite", str(table.path), "--revoke", table.officers["helm"])
    assert await pilot.leaves() == 1
    assert pilot.received.endswith(LEAVE + b"The GM has revoked this invite.\r\n")
    await idle.wait_closed()
    with pytest.raises(asyncssh.PermissionDenied):
        await table.connect(token)
    assert not other.is_gone


@in_a_loop
async def test_a_crash_ends_one_seat_and_shows_it_nothing(table, monkeypatch, tmp_path):
    def crash(self):
        raise ValueError("inner workings")

    monkeypatch.setattr("bridge.ui.app.ConsoleApp.action_help", crash)
    unlucky, other = await table.join(table.invite("helm")), await table.join(table.invite("science"))
    unlucky.type("?")
    assert await unlucky.leaves() == 1
    assert LEAVE in unlucky.received and b"inner workings" not in unlucky.received
    assert "inner workings" in (tmp_path / "config" / "hosting" / "faults.log").read_text()
    other.order("get table turn")
    await other.sees("GET TABLE TURN")


@in_a_loop
async def test_a_flood_leaves_the_others_playing(table):
    flooder, other = await table.join(table.invite("helm")), await table.join(table.invite("science"))
    flooder.type("12" * 500_000)
    other.order("get table turn")
    await other.sees("GET TABLE TURN")
    assert flooder.channel.get_write_buffer_size() > 500_000


@pytest.mark.parametrize("part", ["window", "socket"])
@in_a_loop
async def test_a_stalled_client_misses_frames_and_then_catches_up(table, part, monkeypatch):
    frames, write = [], LineDriver.write
    monkeypatch.setattr(LineDriver, "write", lambda driver, frame: (frames.append(frame), write(driver, frame)))
    slow = await table.join(table.invite("helm"), window=2**31 if part == "socket" else 4_096)
    slow.type("6")
    await slow.sees("LATEST")
    valve = slow.connection._transport if part == "socket" else slow.channel
    slow.connection.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 32_768)
    valve.pause_reading()
    (line,) = table.host._seated
    # The system's buffers take some more after the first stall, so it must last through several frames.
    stalled_for = 0
    for _ in range(400):
        frames.clear()
        slow.type("\x0c")
        await until(lambda: frames)
        if (stalled_for := stalled_for + 1 if line.is_stalled else 0) == 10:
            break
    assert line.is_stalled
    sent, send = [], line.write
    monkeypatch.setattr(line, "write", lambda *data: (sent.append(data), send(*data)))
    for number in range(10):
        await asyncio.to_thread(table.do, f"say Message {number}.")
    await until(lambda: any("Message 9" in frame for frame in frames))
    assert sent == []
    valve.resume_reading()
    await until(lambda: all(f"Message {number}".encode() in slow.received for number in range(10)))


@in_a_loop
async def test_a_full_table_refuses_more_but_one_invite_cannot_fill_it(table, monkeypatch):
    monkeypatch.setattr("bridge.net.host.MOST_SEATS", 2)
    token = table.invite("helm")
    first, second, third = [await table.join(token) for _ in range(3)]
    assert await third.leaves() == 1 and b"seats are taken" in third.received
    await (await table.join(table.invite("gm"))).sees("2 ABOARD")
    assert await first.leaves() == 1 and not second.is_gone


@in_a_loop
async def test_no_secret_is_in_the_bytes_sent_to_another_seat(any_table, rules):
    table = any_table
    tokens = {seat: table.invite(seat) for seat in ("gm", "science", "helm", "viewer")}
    gm, player, viewer = [await table.join(tokens[seat], (160, 50)) for seat in ("gm", "science", "viewer")]
    hidden = "Lurking Heron"
    table.do("set table referee gm", "stage Xyzzyscene: Xyzzytext", "engage first-contact")
    table.do(f'place "{hidden}" as corsair at C3 hidden')
    helm = table.officers["helm"]
    dice = {"2d20": "5cd", "2d20-2e": "10+4", "d10": "5d10"}[rules]
    table.do("secret Xyzzynote", f'whisper "{helm}" Xyzzywhisper', f"roll {dice} private for Xyzzyroll", "say Marker")
    for console in (gm, player):
        await console.sees("FIRST CONTACT")
    gm.type("\r6")
    await gm.sees("Xyzzynote")
    player.type("\r")
    heard = b""
    for keys in (
        *"1234567",
        "1",
        "\t",
        "?",
        "\x1b[27u",
        *(f":{verb} \t\t\x1b[27u" for verb in ("get", "fire", "scan")),
    ):
        player.type(keys)
        await asyncio.sleep(0.02)
    async with await table.connect(tokens["science"]) as asker:
        near = hidden[:-1] + "x"
        for order in ("status", "orders all", f'get "{near}" scale', f'fire "{near}"', f'scan "{hidden[:3]}"', "undo"):
            result = await asker.run(order, encoding=None)
            heard += result.stdout + result.stderr
    player.type("6")
    await player.sees("Marker")
    sent = (heard + player.received + viewer.received).decode().lower() + (player.text + viewer.text).lower()
    for secret in ("xyzzy", hidden, SEED, *tokens.values()):
        assert secret.lower() not in sent
    assert hidden.encode() in gm.received and SEED.encode() not in gm.received
