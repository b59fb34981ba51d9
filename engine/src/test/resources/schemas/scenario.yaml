# Every key of a scenario, and every kind of feed, fault and check.
format: 1
start: 2026-03-01 06:00
duration: 1h30m
settle: 10 minutes
seed: 7
setup: SELECT 1
resume: [backfill]
ignore: [log]
may_fail: [load]
feeds:
  - {into: a, every: 30s, rows: 5, from: 0, until: 1h, key: id, mix: {insert: 1, update: 1, delete: 0.5}, columns: {n: 1}}
  - {into: b, replay: {file: data/b.csv, time: made, speed: 60, dates: day_first, decimal: comma}}
  - {into: c, files: {name: "{n}.csv", like: a, header: true, delimiter: ";"}}
  - {into: c, files: {name: "{year}/{n}.dat", format: xml, root: rows}}
  - {into: d, files: {copy: "data/*.json"}}
  - {into: e, rate: 20, scale: 10, channels: {count: 2, sdk: classic, flush: 2s, by: id, on_error: skip_batch}}
  - {into: f, rate: {0s: 1, 5m: 9}, kafka: {topic: f, partitions: 2, tolerance: all, dead_letters: f.bad, validation: server_side}}
steps:
  - {at: 5m, sql: SELECT 1}
faults:
  - {kind: error, task: t, at: 1m, times: 2, statement: 2}
  - {kind: kill, task: t}
  - {kind: hang, task: t}
  - {kind: flaky, task: t, rate: 0.5, for: 5m}
  - {kind: slow, task: t, takes: 90s}
  - {kind: suspend, task: t}
  - {kind: interleave, task: t}
  - {kind: skip, task: t, times: 2}
  - {kind: refresh_error, table: d}
  - {kind: rebuild, table: d, at: 2m}
  - {kind: load_error, pipe: p}
  - {kind: warehouse_outage, warehouse: w}
  - {kind: feed_outage, feed: a}
  - {kind: burst, feed: a, factor: 10}
  - {kind: late, feed: a, rate: 0.1, by: 2m}
  - {kind: duplicate, feed: a, rate: 0.1, by: 2m}
  - {kind: malformed, feed: f, rate: 0.1}
  - {kind: crash, feed: f, resume: rewind, by: 10s}
  - {kind: rebalance, feed: f}
checks:
  - {name: equal, same: [SELECT 1, SELECT 1]}
  - {none: SELECT 1 WHERE FALSE}
  - {stream: s, max_lag: 2m}
  - {healthy: streams}
  - {harmless: true}
stand_ins:
  - {procedure: p, sql: SELECT 1, takes: 1s}
  - {function: ai_complete, arguments: [model, prompt], sql: prompt}
  - {task: t}
