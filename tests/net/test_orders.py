"""Orders as text over SSH."""

import pytest

from tests.net.table import in_a_loop


@in_a_loop
async def test_one_order_runs_as_that_seat(any_table):
    table, token = any_table, any_table.invite("helm")
    said = await table.run(token, "say Ready")
    assert (said.exit_status, said.stdout) == (0, f"{table.officers['helm']}: Ready\n")
    refused = await table.run(token, "narrate Ready")
    assert (refused.exit_status, refused.stdout) == (1, "")
    assert "GM" in refused.stderr


@in_a_loop
async def test_orders_are_read_a_line_each_until_one_is_refused(table):
    script = "\ufeffset table threat 4\r\n\n# a remark\nget table threat\nnonsense\nset table threat 9\n"
    result = await table.run(table.invite("gm"), input=script)
    assert (result.exit_status, result.stdout.splitlines()[-1], table.gm.view.pool("threat")) == (1, "4", 4)
    unended = await table.run(table.invite("gm"), input="get table threat")
    assert (unended.exit_status, unended.stdout) == (0, "4\n")


@pytest.mark.parametrize(
    ("data", "reason"), [(b"say " + b"x" * 100_000, b"at most 4,000"), (b"say \xff\n", b"UTF-8")], ids=["long", "bytes"]
)
@in_a_loop
async def test_bad_lines_are_refused(table, data, reason):
    result = await table.run(table.invite("helm"), input=data, encoding=None)
    assert result.exit_status == 1
    assert reason in result.stderr


@in_a_loop
async def test_no_seat_can_name_a_file(table, tmp_path):
    path = tmp_path / "private.toml"
    path.write_text("confidential = 1")
    table.do("engage first-contact")
    async with await table.connect(table.invite("gm")) as gm:
        for order in ("engage {}", "import {}", "adopt {}", "place Spy as {} at C3"):
            result = await gm.run(order.format(f'"{path}"'))
            assert result.exit_status == 1
            assert "cannot name a file" in result.stderr, order
