-- == the last successful graph run is a watermark
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO kept SELECT id, amount FROM events
  WHERE seen_at > COALESCE(SYSTEM$TASK_RUNTIME_INFO('LAST_SUCCESSFUL_TASK_GRAPH_ORIGINAL_SCHEDULED_TIMESTAMP')::TIMESTAMP_LTZ, '2000-01-01')
  AND seen_at <= SYSTEM$TASK_RUNTIME_INFO('CURRENT_TASK_GRAPH_ORIGINAL_SCHEDULED_TIMESTAMP')::TIMESTAMP_LTZ;
CREATE TASK tidy AFTER keep AS DELETE FROM batch;

-- == a view holds the watermark
CREATE VIEW fresh AS SELECT id, amount FROM events;
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO kept SELECT id, amount FROM fresh;
CREATE TASK advance AFTER keep AS BEGIN
  DELETE FROM batch;
  LET top INT := (SELECT COALESCE(MAX(id), 0) FROM kept);
  EXECUTE IMMEDIATE 'CREATE OR REPLACE VIEW fresh AS SELECT id, amount FROM events WHERE id > ' || top;
END;

-- == a comment holds the watermark
CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
  INSERT INTO kept SELECT id, amount FROM events
    WHERE id > (SELECT COALESCE(comment::INT, 0) FROM information_schema.tables WHERE table_name = 'KEPT');
  DELETE FROM batch;
  LET top INT := (SELECT COALESCE(MAX(id), 0) FROM kept);
  EXECUTE IMMEDIATE 'COMMENT ON TABLE kept IS ''' || top || '''';
END;

-- == a stream follows a table that is swapped
CREATE TABLE spare (id INT, amount NUMBER(8, 2));
CREATE TABLE scratch (id INT);
CREATE STREAM new_batch ON TABLE batch APPEND_ONLY = TRUE;
CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
  BEGIN TRANSACTION;
  INSERT INTO batch SELECT id, amount FROM new_events;
  COMMIT;
  INSERT INTO kept SELECT id, amount FROM new_batch;
  DELETE FROM batch;
  ALTER TABLE batch SWAP WITH spare;
  DELETE FROM scratch;
  ALTER TABLE batch SWAP WITH spare;
END;

-- == two tables load the same files
--: {duration: 4m, feeds: [{into: inbox, from: 10s, rows: 3, key: id, files: {}, columns: {amount: "7"}}]}
CREATE STAGE inbox;
CREATE TABLE heads (id INT, amount NUMBER(8, 2));
CREATE TASK load SCHEDULE = '1 MINUTE' AS BEGIN
  BEGIN TRANSACTION;
  COPY INTO heads FROM @inbox;
  COPY INTO batch FROM @inbox;
  INSERT INTO kept SELECT h.id, b.amount FROM heads h JOIN batch b ON h.id = b.id;
  DELETE FROM heads;
  DELETE FROM batch;
  COMMIT;
END;

-- == a stream holds as many rows, but other ones
--: {duration: 6m, feeds: [{into: events, rows: 3, key: id}]}
CREATE TABLE rates (rate INT);
CREATE STREAM new_batch ON TABLE batch APPEND_ONLY = TRUE;
CREATE TASK convert SCHEDULE = '1 MINUTE' AS BEGIN
  BEGIN INSERT INTO rates VALUES (2); EXCEPTION WHEN OTHER THEN NULL; END;
  INSERT INTO batch SELECT id, amount / (SELECT MAX(rate) FROM rates) FROM new_events;
  DELETE FROM batch;
  DELETE FROM rates;
END;
CREATE TASK keep SCHEDULE = '210 SECONDS' AS INSERT INTO kept SELECT id, amount FROM new_batch;

-- == a stream has data, but no rows
CREATE TABLE signals (id INT);
CREATE TABLE sink (id INT);
CREATE STREAM signalled ON TABLE signals;
CREATE TASK collect SCHEDULE = '1 MINUTE' AS BEGIN
  INSERT OVERWRITE INTO batch SELECT id, amount FROM new_events;
  INSERT INTO signals VALUES (1);
  DELETE FROM signals;
END;
CREATE TASK keep SCHEDULE = 'USING CRON * * * * * UTC' WHEN SYSTEM$STREAM_HAS_DATA('signalled') AS BEGIN
  BEGIN TRANSACTION;
  INSERT INTO kept SELECT * FROM batch;
  INSERT INTO sink SELECT id FROM signalled;
  COMMIT;
END;

-- == one more failure in a row suspends a graph
--: {duration: 6m, feeds: [{into: events, rows: 3, key: id}]}
CREATE TASK keep SCHEDULE = '1 MINUTE' SUSPEND_TASK_AFTER_NUM_FAILURES = 2 AS INSERT INTO kept SELECT id, amount FROM new_events;
CREATE TASK tidy AFTER keep AS DELETE FROM batch;
CREATE TASK report AFTER keep AS SELECT 1 / (MINUTE(CURRENT_TIMESTAMP()) - 3);

-- == a null and a zero in a VARIANT
CREATE TABLE fees (fee INT);
CREATE TABLE documents (id INT, body VARIANT);
CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
  BEGIN INSERT INTO fees VALUES (0); EXCEPTION WHEN OTHER THEN NULL; END;
  INSERT INTO documents SELECT id, OBJECT_CONSTRUCT_KEEP_NULL('amount', amount, 'fee', (SELECT MAX(fee) FROM fees)) FROM new_events;
  DELETE FROM fees;
END;

-- == the history of a task in another graph is a watermark
CREATE TASK tidy SCHEDULE = '1 MINUTE' AS DELETE FROM batch;
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO kept SELECT id, amount FROM events
  WHERE seen_at > (SELECT COALESCE(MAX(scheduled_time), '2000-01-01') FROM TABLE(information_schema.task_history(task_name => 'TIDY'))
    WHERE state = 'SUCCEEDED' AND scheduled_time < DATEADD(second, -30, CURRENT_TIMESTAMP()));

-- == a sequence counts the runs
--: {duration: 6m, feeds: [{into: events, from: 150s, rows: 3, key: id}]}
CREATE SEQUENCE turns;
CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
  DELETE FROM batch;
  LET turn INT := (SELECT turns.NEXTVAL);
  INSERT INTO kept SELECT id, amount FROM new_events WHERE id <= 3 * (:turn - 2);
END;

-- == the failure of a distant task suspends a graph
--: {duration: 6m, feeds: [{into: events, rows: 3, key: id}]}
CREATE TASK begin_run SCHEDULE = '1 MINUTE' SUSPEND_TASK_AFTER_NUM_FAILURES = 2 AS SELECT 1;
CREATE TASK keep AFTER begin_run AS INSERT INTO kept SELECT id, amount FROM new_events;
CREATE TASK tidy AFTER begin_run AS DELETE FROM batch;
CREATE TASK report AFTER begin_run AS SELECT 1 / (MINUTE(CURRENT_TIMESTAMP()) - 3);

-- == an idle stream goes stale
--: {duration: 32d, feeds: [{into: events, from: 25d, every: 5d, rows: 3, key: id}]}
CREATE TASK keep SCHEDULE = '11520 MINUTES' AS INSERT INTO kept SELECT id, amount FROM new_events;

-- == only built SQL reads a log of runs
CREATE TABLE runs (job VARCHAR, ran_at TIMESTAMP_LTZ);
CREATE TABLE jobs AS SELECT 'runs' AS log_table;
CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
  INSERT INTO batch SELECT id, amount FROM new_events;
  LET log VARCHAR := (SELECT log_table FROM jobs);
  EXECUTE IMMEDIATE 'INSERT INTO kept SELECT id, amount FROM events WHERE seen_at > (SELECT COALESCE(MAX(ran_at), ''2000-01-01'') FROM ' || log || ')';
  INSERT INTO runs SELECT 'keep', CURRENT_TIMESTAMP();
END;

-- == a slow child makes its root drop a tick
CREATE TABLE notes (id INT);
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO kept SELECT id, amount FROM events
  WHERE seen_at >= DATEADD(minute, -1, DATE_TRUNC(minute, CURRENT_TIMESTAMP())) AND seen_at < DATE_TRUNC(minute, CURRENT_TIMESTAMP());
CREATE TASK note AFTER keep AS INSERT OVERWRITE INTO notes SELECT 1;
CREATE TASK copy_notes SCHEDULE = '2 MINUTES' AS INSERT OVERWRITE INTO batch SELECT id, 0 FROM notes;
CREATE TABLE copy_1 LIKE kept;
CREATE TASK fill_1 AFTER keep AS INSERT OVERWRITE INTO copy_1 SELECT * FROM kept;
CREATE TABLE copy_2 LIKE kept;
CREATE TASK fill_2 AFTER keep AS INSERT OVERWRITE INTO copy_2 SELECT * FROM kept;
CREATE TABLE copy_3 LIKE kept;
CREATE TASK fill_3 AFTER keep AS INSERT OVERWRITE INTO copy_3 SELECT * FROM kept;
