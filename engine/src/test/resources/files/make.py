"""Makes this folder's data files with other implementations: python make.py

It needs pyarrow, duckdb and fastavro.
"""
import datetime as dt
from decimal import Decimal

import duckdb
import fastavro
import pyarrow as pa
import pyarrow.orc
import pyarrow.parquet as pq

SMALL = dict(store_schema=False, write_statistics=False)
MOMENT = dt.datetime(2026, 1, 2, 3, 4, 5, 678901)


def write(name, columns, **options):
    pq.write_table(pa.table(columns), name + ".parquet", **SMALL, **options)


write("scalars", {
    "flag": pa.array([True, None]),
    "small": pa.array([-5, None], pa.int8()),
    "u32": pa.array([4294967295, None], pa.uint32()),
    "u64": pa.array([18446744073709551615, None], pa.uint64()),
    "real": pa.array([1.5, None], pa.float32()),
    "price": pa.array([Decimal("-12.30"), None], pa.decimal128(6, 2)),
    "wide": pa.array([Decimal("12345678901234567890.123456789"), None], pa.decimal128(38, 9)),
    "name": pa.array([" Åse ", None]),
    "raw": pa.array([b"ok", None]),
    "day": pa.array([dt.date(1969, 12, 31), None]),
}, store_decimal_as_integer=True)
write("times", {
    "utc_us": pa.array([MOMENT], pa.timestamp("us", "UTC")),
    "utc_ns": pa.array([MOMENT], pa.timestamp("ns", "UTC")),
    "wall_us": pa.array([MOMENT], pa.timestamp("us")),
    "wall_ns": pa.array([MOMENT], pa.timestamp("ns")),
    "time_us": pa.array([MOMENT.time()], pa.time64("us")),
})
write("int96", {"at": [MOMENT, dt.datetime(1901, 2, 3)]}, use_deprecated_int96_timestamps=True)
write("nested", {
    "tags": [["a", None, "b"], []],
    "owner": [{"name": "Bo", "pets": [{"legs": 4}]}, {"name": None, "pets": None}],
    "sizes": pa.array([[("s", 1)], None], pa.map_(pa.string(), pa.int64())),
})
write("items", {"tags": [["a"]]}, use_compliant_nested_type=False)
write("bytes", {"raw": [b"\xff\x00", b"ok"]})
write("empty", {"n": pa.array([], pa.int64())})
for codec in ["none", "snappy", "gzip", "zstd", "lz4", "brotli"]:
    write("codec-" + codec, {"n": range(20)}, compression=codec, row_group_size=10)
write("codec-v2", {"n": range(20)}, data_page_version="2.0", compression="zstd",
      use_dictionary=False, column_encoding="DELTA_BINARY_PACKED", write_page_checksum=True)
duckdb.sql("COPY (SELECT range AS n FROM range(20)) TO 'codec-duckdb.parquet'")
required = pa.schema([pa.field("id", pa.int64(), nullable=False), ("sold_at", pa.timestamp("us"))])
pq.write_table(pa.table([[1, 2], [MOMENT, MOMENT + dt.timedelta(minutes=2)]], schema=required),
               "sales.parquet", **SMALL)
pyarrow.orc.write_table(pa.table({"n": [1]}), "real.orc")

EVENT = {"type": "record", "name": "Event", "namespace": "shop", "fields": [
    {"name": "id", "type": "long"},
    {"name": "note", "type": ["null", "string"]},
    {"name": "kind", "type": {"type": "enum", "name": "Kind", "symbols": ["NEW", "OLD"]}},
    {"name": "was", "type": ["null", "Kind"]},
    {"name": "body", "type": "bytes"},
    {"name": "sizes", "type": {"type": "map", "values": {"type": "array", "items": "int"}}},
]}
for codec in ["null", "deflate", "snappy"]:
    with open(f"events-{codec}.avro", "wb") as out:
        fastavro.writer(out, EVENT, [
            dict(id=-300, note="é", kind="OLD", was="NEW", body=b"hi", sizes={"s": [1, 2]}),
            dict(id=2, note=None, kind="NEW", was=None, body=b"", sizes={}),
        ], codec=codec, sync_marker=b"0123456789abcdef")
