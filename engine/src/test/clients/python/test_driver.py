"""Snowflake's Python driver against the empty account that ./dev clients serves."""

import gzip
import os
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from io import BytesIO

import pytest
import snowflake.connector
from snowflake.connector.errors import DatabaseError, NotSupportedError, ProgrammingError


def connect(**more):
    settings = dict(
        account="local", user="tester", password=os.environ["FRESHET_PASSWORD"],
        host="127.0.0.1", port=int(os.environ["FRESHET_PORT"]), protocol="http",
        disable_ocsp_checks=True, platform_detection_timeout_seconds=0.0, paramstyle="qmark",
    )
    return snowflake.connector.connect(**{**settings, **more})


@pytest.fixture
def sql():
    with connect() as connection:
        yield connection.cursor().execute("CREATE OR REPLACE SCHEMA python")


def test_a_wrong_password_is_refused():
    with pytest.raises(DatabaseError, match="Incorrect username or password"):
        connect(password="guess")


@pytest.mark.parametrize("paramstyle, place", [("qmark", "?"), ("numeric", ":1"), ("pyformat", "%s")])
@pytest.mark.parametrize("kind, value", [
    ("NUMBER(38,0)", 10**37), ("NUMBER(6,2)", Decimal("-12.50")), ("FLOAT", 1.5e-7), ("TEXT", "'é😀\\ ?"),
    ("BOOLEAN", True), ("BOOLEAN", False), ("BINARY", b"\x00\xff"), ("DATE", date(1969, 12, 31)), ("DATE", None),
    ("TIME", time(23, 59, 58, 250000)), ("TIMESTAMP_NTZ", datetime(1969, 12, 31, 23, 59, 58, 250000)),
    ("TIMESTAMP_NTZ(3)", datetime(2026, 1, 5, 1, 2, 3, 4000)), ("TIMESTAMP_NTZ(0)", datetime(2026, 1, 5)),
])
def test_a_value_comes_back_as_it_went(paramstyle, place, kind, value):
    with connect(paramstyle=paramstyle) as connection:
        assert connection.cursor().execute(f"SELECT {place}::{kind}", [value]).fetchone() == (value,)


def test_a_timestamp_keeps_its_offset(sql):
    moment = datetime(1960, 1, 5, 10, 0, 0, 500000, timezone(timedelta(hours=-3, minutes=-30)))
    (back,) = sql.execute("SELECT ?", [("TIMESTAMP_TZ", moment)]).fetchone()
    assert (back, back.utcoffset()) == (moment, moment.utcoffset())


def test_batches_count_their_rows(sql):
    sql.execute("CREATE TABLE t (id INT, note TEXT)")
    assert sql.executemany("INSERT INTO t VALUES (?, ?)", [(n, None) for n in range(70_000)]).rowcount == 70_000
    assert sql.executemany("UPDATE t SET note = ? WHERE id = ?", [("a", 1), ("b", 2)]).rowcount == 2
    assert len(sql.execute("SELECT * FROM t").fetchall()) == 70_000


def test_a_transaction_rolls_back(sql):
    sql.execute("CREATE TABLE t (id INT)")
    with connect(autocommit=False, schema="python") as other:
        other.cursor().execute("INSERT INTO t VALUES (1)")
        other.rollback()
    assert sql.execute("SELECT COUNT(*) FROM t").fetchone() == (0,)


def test_several_statements_each_take_their_own_binds(sql):
    sql.execute("SELECT ?; SELECT ? + ?", (1, 2, 3), num_statements=2)
    assert sql.fetchall() == [(1,)]
    assert sql.nextset().fetchall() == [(5,)]


def test_describing_runs_nothing(sql):
    assert [column.name for column in sql.describe("SELECT 1 / 0 AS never")] == ["NEVER"]


def test_an_error_has_its_code(sql):
    with pytest.raises(ProgrammingError) as raised:
        sql.execute("SELECT * FROM absent")
    assert (raised.value.errno, raised.value.sqlstate) == (2003, "42S02")


def test_an_asynchronous_statement_is_polled_and_cancelled(sql):
    sql.execute("CREATE TABLE t AS SELECT 1::INT AS n")
    with connect(autocommit=False, schema="python") as holder:
        holder.cursor().execute("UPDATE t SET n = 10")
        doomed = sql.execute_async("UPDATE t SET n = 0")["queryId"]
        waiting = sql.execute_async("UPDATE t SET n = n + 1")["queryId"]
        assert sql.connection.is_still_running(sql.connection.get_query_status(waiting))
        assert sql.abort_query(doomed)
    sql.get_results_from_sfqid(waiting)
    assert sql.fetchone()[0] == 1
    assert sql.connection.is_an_error(sql.connection.get_query_status(doomed))
    assert sql.execute("SELECT n FROM t").fetchone() == (11,)


def test_files_go_up_and_come_down(sql, tmp_path):
    (tmp_path / "a.csv").write_text("1\n2\n")
    (tmp_path / "down").mkdir()
    sql.execute("CREATE STAGE inbox")
    put = f"PUT 'file://{tmp_path}/*.csv' @inbox/day"
    assert sql.execute(put).fetchone()[6] == "UPLOADED"
    (tmp_path / "a.csv").write_text("100\n")
    sql.execute(put)  # Without OVERWRITE the stage keeps the first.
    sql.execute("PUT ? ?", ("file://b.csv", "@inbox/other"), file_stream=BytesIO(b"3\n"))
    assert sql.execute("SELECT SUM($1::INT) FROM @inbox").fetchone() == (6,)

    sql.execute(f"GET @inbox/day 'file://{tmp_path}/down'")
    assert gzip.decompress((tmp_path / "down/a.csv.gz").read_bytes()) == b"1\n2\n"


def test_arrow_is_not_offered(sql):
    with pytest.raises((NotSupportedError, ProgrammingError)):
        sql.execute("SELECT 1").fetch_arrow_all()
