-- One warehouse loads and another builds the marts, so neither waits for the other.

CREATE WAREHOUSE load_wh
  WAREHOUSE_SIZE = XSMALL
  AUTO_SUSPEND = 60;

CREATE WAREHOUSE marts_wh
  WAREHOUSE_SIZE = XSMALL
  AUTO_SUSPEND = 60;

-- A clean mirror of each source table.
CREATE SCHEMA core;

CREATE SCHEMA ops;

-- Each graph's finalizer adds a row, whether its run succeeded or not.
CREATE TABLE ops.run_log (
  graph       VARCHAR,
  finished_at TIMESTAMP_LTZ
);

CREATE VIEW ops.last_runs AS
SELECT graph, MAX(finished_at) AS finished_at
FROM ops.run_log
GROUP BY graph;
