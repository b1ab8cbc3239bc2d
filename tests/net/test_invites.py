"""The `invite` command, with no server running."""

import re
import shutil

import asyncssh
import pytest

from bridge.net.address import Address


@pytest.fixture(autouse=True)
def campaign(shell):
    shell.out("new", "night")


def test_an_invite_is_one_plain_line_and_its_token_is_stored_nowhere(shell, tmp_path):
    line = shell.out("invite", "night", "captain")
    token = re.fullmatch(r"ssh -p 2222 ([a-z2-7]{24})@127\.0\.0\.1\n?", line)[1]
    assert not any(token.encode() in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert "only on this machine" in shell.json("invite", "night", "gm")["note"]


def test_the_address_is_remembered(shell):
    shell.out("invite", "night", "gm", "--address", "table.example:4000")
    ticket = shell.json("invite", "night", "viewer")
    assert (ticket["line"], ticket["note"]) == (f"ssh -p 4000 {ticket['token']}@table.example", "")


def test_invites_are_listed_and_revoked_by_id_seat_or_all(shell):
    first, *_ = [shell.json("invite", "night", seat) for seat in ("captain", "gm", "gm", "viewer", "bot")]
    shell.out("invite", "night", "--revoke", first["id"])
    assert "2 invites" in shell.out("invite", "night", "--revoke", "gm")
    assert [row["seat"] for row in shell.json("invite", "night", "--list")] == ["viewer", "bot"]
    shell.out("invite", "night", "--revoke", "all")
    assert "No invite" in shell.error("invite", "night", "--revoke", "gm", status=1)


def test_a_copy_or_a_new_campaign_of_the_same_name_has_no_invites(shell, tmp_path):
    shell.out("invite", "night", "gm")
    save = tmp_path / "saves" / "night.bridge"
    shutil.copy(save, save.with_stem("copy"))
    save.unlink()
    shell.out("new", "night")
    assert shell.json("invite", "copy", "--list") == shell.json("invite", "night", "--list") == []


def test_a_key_invite_takes_a_public_key(shell, tmp_path):
    key, path = asyncssh.generate_private_key("ssh-ed25519"), tmp_path / "friend.pub"
    path.write_text("not a key")
    assert "not an SSH public key" in shell.error("invite", "night", "gm", "--key", str(path), status=1)
    key.write_public_key(path)
    shell.out("invite", "night", "gm", "--key", str(path))
    assert key.get_fingerprint() in shell.out("invite", "night", "--list")


@pytest.mark.parametrize("address", ["host", "host:70000", "a;b:22", "-oProxy:22", "$(x):22", "::1:22"])
def test_an_address_that_would_not_paste_safely_is_bad_usage(shell, address):
    assert "HOST:PORT" in shell.error("invite", "night", "gm", f"--address={address}", status=2)


def test_an_ipv6_address_is_read_and_written():
    address = Address.parse("[::1]:22")
    assert (address.is_loopback, str(address)) == (True, "[::1]:22")
