format: 1
task: load
start: 2026-01-05T00:00:00Z
setup: CREATE TABLE extra (id INT)
given:
  orders: [{id: 1, status: placed}]
changes:
  - {insert: orders, rows: [{id: 2}]}
  - {update: orders, where: {id: 1}, set: {status: shipped}}
  - {delete: orders, where: {id: 2}}
  - {put: inbox, path: a.csv, text: "1,2"}
  - {sql: TRUNCATE TABLE extra}
returned: {count_rows: 3}
stand_ins:
  - {procedure: score, sql: RETURN 1, takes: 1s}
  - {function: snowflake.cortex.complete, arguments: [model, prompt], sql: prompt}
  - {task: load, sql: SELECT 1}
expect:
  mirror: [{id: 1, status: shipped}]
state: succeeded
returns: done
