-- Pipelines that lose or double rows, laid out as in sound.sql. "-->" gives the first finding, and "--+" its cure.
-- The expected findings are model-labelled.

-- == a window as long as the period
--> If KEEP misses a run, 1 row never reaches KEPT: KEEP picks its rows by the clock, and not by what it has taken
CREATE TASK keep SCHEDULE = '1 MINUTE' AS
  INSERT INTO kept SELECT id, amount FROM events WHERE seen_at >= DATEADD(minute, -1, DATE_TRUNC(minute, CURRENT_TIMESTAMP())) AND seen_at < DATE_TRUNC(minute, CURRENT_TIMESTAMP());

-- == a window in a variable, with a merge (changes)
--> If KEEP misses a run, 1 row never reaches KEPT: KEEP picks its rows by the clock, and not by what it has taken
CREATE TASK keep SCHEDULE = '1 MINUTE' TASK_AUTO_RETRY_ATTEMPTS = 2 AS BEGIN
  LET since TIMESTAMP_LTZ := DATEADD(second, -70, CURRENT_TIMESTAMP());
  MERGE INTO kept t USING (SELECT * FROM events WHERE seen_at > :since) s ON t.id = s.id
  WHEN MATCHED THEN UPDATE SET amount = s.amount WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.amount);
END;

-- == windows that overlap
--> Even with no fault, rows of EVENTS reach STAMPED twice: KEEP picks its rows by the clock, and not by what it has taken
CREATE TABLE stamped (id INT, loaded_at TIMESTAMP_LTZ);
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO stamped SELECT id, CURRENT_TIMESTAMP() FROM events WHERE seen_at > DATEADD(second, -150, CURRENT_TIMESTAMP());

-- == totals of the last minute
--> If SUM_UP misses a run, 1 row never reaches TOTALS: SUM_UP picks its rows by the clock, and not by what it has taken
CREATE TABLE totals (minute TIMESTAMP_LTZ, amount NUMBER(12, 2));
CREATE TASK sum_up SCHEDULE = '1 MINUTE' AS INSERT INTO totals SELECT DATE_TRUNC(minute, seen_at), SUM(amount) FROM events
  WHERE DATE_TRUNC(minute, seen_at) = DATEADD(minute, -1, DATE_TRUNC(minute, CURRENT_TIMESTAMP())) GROUP BY 1;

-- == a window that JavaScript works out
--> If KEEP misses a run, 1 row never reaches KEPT
CREATE PROCEDURE post() RETURNS STRING LANGUAGE JAVASCRIPT AS $$
  var since = new Date(Date.now() - 59000).toISOString();
  snowflake.execute({sqlText: `INSERT INTO kept SELECT id, amount FROM events WHERE seen_at > '${since}'::TIMESTAMP_LTZ`});
$$;
CREATE TASK keep SCHEDULE = '1 MINUTE' AS CALL post();

-- == a watermark that takes its own rows again
--> Even with no fault, rows of EVENTS reach STAMPED twice: KEEP takes rows of EVENTS that an earlier run has taken
CREATE TABLE stamped (id INT, seen_at TIMESTAMP_LTZ, loaded_at TIMESTAMP_LTZ);
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO stamped SELECT id, seen_at, CURRENT_TIMESTAMP() FROM events
  WHERE seen_at >= (SELECT COALESCE(MAX(seen_at), '2000-01-01') FROM stamped);

-- == staging that is never cleared
--> Even with no fault, rows of BATCH reach KEPT twice: KEEP takes rows of BATCH that an earlier run has taken
CREATE TASK collect SCHEDULE = '1 MINUTE' AS INSERT INTO batch SELECT id, amount FROM new_events;
CREATE TASK keep AFTER collect AS INSERT INTO kept SELECT * FROM batch;

-- == two graphs filter one stream
--> If a batch arrives just before ODDS reaches line 2, 1 row never reaches KEPT: that statement consumes the batch from NEW_EVENTS
--+ Give each task that consumes NEW_EVENTS a stream of its own.
CREATE TASK evens SCHEDULE = '1 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('new_events') AS INSERT INTO kept SELECT id, amount FROM new_events WHERE id % 2 = 0;
CREATE TASK odds SCHEDULE = '2 MINUTES' WHEN SYSTEM$STREAM_HAS_DATA('new_events') AS INSERT INTO batch SELECT id, amount FROM new_events WHERE id % 2 = 1;

-- == two graphs total one stream
--> If a batch arrives just before TALLY reaches line 4, 1 row never reaches TOTALS: that statement consumes the batch from NEW_EVENTS
--+ Give each task that consumes NEW_EVENTS a stream of its own.
CREATE TABLE totals (parity INT, amount NUMBER(12, 2));
CREATE TABLE counts (parity INT, events INT);
CREATE TASK sums SCHEDULE = '1 MINUTE' AS INSERT INTO totals SELECT id % 2, SUM(amount) FROM new_events GROUP BY 1;
CREATE TASK tally SCHEDULE = '1 MINUTE' AS INSERT INTO counts SELECT id % 2, COUNT(*) FROM new_events GROUP BY 1;

-- == two statements route one stream
--> If a batch arrives just before KEEP reaches line 3, 1 row never reaches KEPT: that statement consumes the batch from NEW_EVENTS, since no transaction holds the statements together
--+ Put the statements of KEEP in one transaction.
CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
  INSERT INTO kept SELECT id, amount FROM new_events WHERE id % 2 = 0;
  INSERT INTO batch SELECT id, amount FROM new_events WHERE id % 2 = 1;
END;

-- == the delete consumes what the insert needs (changes)
--> Even with no fault, rows of EVENTS never reach KEPT: an earlier statement has already consumed NEW_EVENTS, since no transaction holds the two together
--+ Put the statements of KEEP in one transaction.
CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
  DELETE FROM kept WHERE id IN (SELECT id FROM new_events);
  INSERT INTO kept SELECT id, amount FROM new_events WHERE METADATA$ACTION = 'INSERT';
END;

-- == a merge deletes updated rows (changes)
--> Even with no fault, rows of EVENTS never reach KEPT: the MERGE of KEEP takes the old half of an update for a delete
--+ Leave the old half of each update out of the MERGE.
CREATE TASK keep SCHEDULE = '1 MINUTE' AS
  MERGE INTO kept t USING new_events s ON t.id = s.id
  WHEN MATCHED AND s.METADATA$ACTION = 'DELETE' THEN DELETE
  WHEN NOT MATCHED AND s.METADATA$ACTION = 'INSERT' THEN INSERT VALUES (s.id, s.amount);

-- == a merge with a join deletes updated rows (changes)
--> Even with no fault, 1 row never reaches KEPT, unless KEEP takes all the changes in one run: the MERGE of KEEP takes the old half of an update for a delete
CREATE TABLE rates AS SELECT 2 AS rate;
CREATE TASK keep SCHEDULE = '1 MINUTE' AS
  MERGE INTO kept t USING (SELECT id, amount * rate AS amount, METADATA$ACTION AS action FROM new_events, rates WHERE amount > 1) s ON t.id = s.id
  WHEN MATCHED AND s.action = 'DELETE' THEN DELETE
  WHEN NOT MATCHED AND s.action = 'INSERT' THEN INSERT VALUES (s.id, s.amount);

-- == a limit on a stream
--> Even with no fault, rows of EVENTS never reach KEPT: KEEP takes only some rows of NEW_EVENTS, but consumes them all
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO kept SELECT id, amount FROM new_events LIMIT 4;

-- == a child's stream is not in the WHEN
--> Even with no fault, rows of BATCH never reach OTHER: the WHEN of KEEP can be false while NEW_BATCH has rows
--+ Remove the WHEN of KEEP, at the price of a run on every tick.
--: {duration: 4m, feeds: [{into: events, rows: 3, key: id, until: 2m}, {into: batch, rows: 3, key: id}]}
CREATE STREAM new_batch ON TABLE batch;
CREATE TABLE other LIKE batch;
CREATE TASK keep SCHEDULE = '1 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('new_events') AS INSERT INTO kept SELECT id, amount FROM new_events;
CREATE TASK also AFTER keep AS INSERT INTO other SELECT id, amount FROM new_batch;

-- == a sibling clears the staging
--> If CLEAR fails at line 3, 2 rows reach KEPT twice: the next run repeats what was already committed
CREATE TASK collect SCHEDULE = '1 MINUTE' AS INSERT INTO batch SELECT id, amount FROM new_events;
CREATE TASK keep AFTER collect AS INSERT INTO kept SELECT * FROM batch;
CREATE TASK clear AFTER collect AS TRUNCATE TABLE batch;

-- == a sibling reads too early
--> Even with no fault, rows of KEPT never reach BATCH: REBUILD reads KEPT without waiting for KEEP to fill it
--+ Remove the WHEN of BEGIN_RUN, at the price of a run on every tick.
CREATE TASK begin_run SCHEDULE = '1 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('new_events') AS SELECT 1;
CREATE TASK keep AFTER begin_run AS INSERT INTO kept SELECT id, amount FROM new_events;
CREATE TASK rebuild AFTER begin_run AS INSERT OVERWRITE INTO batch SELECT * FROM kept;

-- == two schedules hand over a batch
--> If COLLECT misses a run, 2 rows reach KEPT twice: KEEP reads BATCH again before COLLECT has replaced its rows
CREATE TASK collect SCHEDULE = '1 MINUTE' AS INSERT OVERWRITE INTO batch SELECT id, amount FROM new_events WHERE amount > 0;
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO kept SELECT * FROM batch;

-- == another graph purges by the clock
--> If KEEP misses a run, 2 rows never reach KEPT: no link makes PURGE and KEEP take turns with EVENTS
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO kept SELECT id, amount FROM events WHERE id NOT IN (SELECT id FROM kept);
CREATE TASK purge SCHEDULE = '1 MINUTE' AS DELETE FROM events;

-- == the queue is cleared before it is read
--> Even with no fault, rows of EVENTS never reach KEPT: DRAIN deletes or marks the rows of EVENTS before it reads them
CREATE TASK drain SCHEDULE = '1 MINUTE' AS BEGIN
  BEGIN TRANSACTION;
  DELETE FROM events;
  INSERT INTO kept SELECT id, amount FROM events;
  COMMIT;
END;

-- == a flag is set on rows that were not read
--> Even with no fault, 2 rows never reach KEPT, unless COLLECT is slow at line 2 while other work goes on: no link makes COLLECT and KEEP take turns with WORK
CREATE TABLE work (id INT, amount NUMBER(8, 2), done BOOLEAN);
CREATE TASK collect SCHEDULE = '1 MINUTE' AS INSERT INTO work SELECT id, amount, FALSE FROM new_events;
CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
  BEGIN TRANSACTION;
  INSERT INTO kept SELECT id, amount FROM work WHERE NOT done;
  UPDATE work SET done = TRUE WHERE NOT done;
  COMMIT;
END;

-- == a watermark from the clock misses a slow writer
--> If COLLECT is slow at line 3 while other work goes on, 3 rows never reach KEPT: KEEP picks its rows by the clock, and not by what it has taken
CREATE TABLE staged (id INT, amount NUMBER(8, 2), loaded_at TIMESTAMP_LTZ);
CREATE TABLE mark AS SELECT '2000-01-01'::TIMESTAMP_LTZ AS upto;
CREATE TASK collect SCHEDULE = '2 MINUTES' AS INSERT INTO staged SELECT id, amount, CURRENT_TIMESTAMP() FROM new_events;
CREATE TASK keep SCHEDULE = '45 SECONDS' AS DECLARE now TIMESTAMP_LTZ DEFAULT CURRENT_TIMESTAMP(); BEGIN
  BEGIN TRANSACTION;
  INSERT INTO kept SELECT id, amount FROM staged WHERE loaded_at > (SELECT upto FROM mark) AND loaded_at <= :now;
  UPDATE mark SET upto = :now;
  COMMIT;
END;

-- == a finalizer clears the staging
--> If KEEP fails at line 2, 2 rows never reach KEPT: the finalizer CLEAR empties BATCH all the same
--+ Run CLEAR after KEEP, and not as a finalizer.
CREATE TASK collect SCHEDULE = '1 MINUTE' AS INSERT INTO batch SELECT id, amount FROM new_events;
CREATE TASK keep AFTER collect AS MERGE INTO kept t USING batch s ON t.id = s.id WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.amount);
CREATE TASK clear FINALIZE = collect AS TRUNCATE TABLE batch;

-- == a finalizer keeps a total
--> If ADD_UP fails at line 3, 1 row is wrong in TOTAL: the next run overwrites BATCH
CREATE TABLE total AS SELECT 0::NUMBER(12, 2) AS amount;
CREATE TASK collect SCHEDULE = '1 MINUTE' AS INSERT OVERWRITE INTO batch SELECT id, amount FROM new_events;
CREATE TASK add_up FINALIZE = collect AS UPDATE total SET amount = amount + (SELECT COALESCE(SUM(amount), 0) FROM batch);

-- == a total that mentions the clock
--> If ADD_UP fails at line 3, 1 row is wrong in TOTAL: the next run overwrites BATCH
CREATE TABLE total AS SELECT 0::NUMBER(12, 2) AS amount;
CREATE TASK collect SCHEDULE = '1 MINUTE' AS INSERT OVERWRITE INTO batch SELECT id, amount FROM new_events;
CREATE TASK add_up AFTER collect AS UPDATE total SET amount = amount + (SELECT COALESCE(SUM(IFF(CURRENT_DATE() > '2020-01-01', amount, 0)), 0) FROM batch);

-- == totals by the current date
--> If ADD_UP fails at line 4, 1 row is wrong in DAILY: the next run overwrites BATCH
--+ Put the statements of ADD_UP in one transaction.
CREATE TABLE daily (day DATE, amount NUMBER(12, 2));
CREATE TASK add_up SCHEDULE = '1 MINUTE' AS BEGIN
  INSERT OVERWRITE INTO batch SELECT id, amount FROM new_events;
  MERGE INTO daily t USING (SELECT CURRENT_DATE() AS day, COALESCE(SUM(amount), 0) AS amount FROM batch) s ON t.day = s.day
  WHEN MATCHED THEN UPDATE SET amount = t.amount + s.amount WHEN NOT MATCHED THEN INSERT VALUES (s.day, s.amount);
END;

-- == a batch is unloaded as JSON
--> If POST fails at line 5, 2 rows reach OUTBOX twice: the next run repeats what was already committed, since no transaction holds the statements together
CREATE STAGE outbox;
CREATE TASK post SCHEDULE = '1 MINUTE' AS BEGIN
  INSERT INTO batch SELECT id, amount FROM new_events;
  COPY INTO @outbox/rows FROM (SELECT OBJECT_CONSTRUCT('id', id) FROM batch) FILE_FORMAT = (TYPE = JSON) INCLUDE_QUERY_ID = TRUE;
  DELETE FROM batch;
END;

-- == an insert under a dynamic table
--> If CLEAN is rebuilt, 1 row reaches KEPT twice: its stream then shows each row as deleted, and as inserted again
CREATE DYNAMIC TABLE clean TARGET_LAG = '1 MINUTE' WAREHOUSE = compute_wh REFRESH_MODE = INCREMENTAL AS SELECT id, amount FROM events;
CREATE STREAM new_clean ON DYNAMIC TABLE clean;
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO kept SELECT id, amount FROM new_clean WHERE METADATA$ACTION = 'INSERT';

-- == a window on a dynamic table
--> If CLEAN misses a refresh, 1 row never reaches KEPT: KEEP picks its rows by the clock, and not by what it has taken
--: {duration: 8m, feeds: [{into: events, rows: 3, key: id}]}
CREATE DYNAMIC TABLE clean TARGET_LAG = '1 MINUTE' WAREHOUSE = compute_wh AS SELECT * FROM events;
CREATE TASK keep SCHEDULE = '10 SECONDS' AS
  MERGE INTO kept t USING (SELECT * FROM clean WHERE seen_at > DATEADD(second, -75, CURRENT_TIMESTAMP())) s ON t.id = s.id
  WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.amount);

-- == files are removed before a late load
--> If LOADER loads a file late, 1 row never reaches KEPT: TIDY removes files from INBOX whether or not they were loaded
--: {duration: 6m, feeds: [{into: inbox, from: 10s, rows: 3, key: id, files: {}, columns: {amount: "7"}}]}
CREATE STAGE inbox;
CREATE PIPE loader AUTO_INGEST = TRUE AS COPY INTO kept FROM @inbox;
CREATE TASK tidy SCHEDULE = '1 MINUTE' AS REMOVE @inbox;

-- == a copy and then a remove
--> If LOAD is slow at line 3 while other work goes on, 1 row never reaches KEPT: LOAD removes files from INBOX whether or not they were loaded
--: {duration: 4m, feeds: [{into: inbox, rows: 3, key: id, files: {}, columns: {amount: "7"}}]}
CREATE STAGE inbox;
CREATE TASK load SCHEDULE = '1 MINUTE' AS BEGIN
  COPY INTO kept FROM @inbox;
  REMOVE @inbox;
END;

-- == a handler hides a failed copy
--> If LOAD fails at line 2, 2 rows never reach KEPT: TIDY removes files from INBOX whether or not they were loaded
--: {duration: 4m, feeds: [{into: inbox, rows: 3, key: id, files: {}, columns: {amount: "7"}}]}
CREATE STAGE inbox;
CREATE TASK load SCHEDULE = '1 MINUTE' AS BEGIN COPY INTO kept FROM @inbox; EXCEPTION WHEN OTHER THEN RETURN 'failed'; END;
CREATE TASK tidy AFTER load AS REMOVE @inbox;

-- == a piped table is copied and cleared
--> If KEEP is slow at line 5 while other work goes on, 1 row never reaches KEPT: what LOADER adds to BATCH meanwhile is cleared unread
--: {duration: 6m, feeds: [{into: inbox, rows: 3, key: id, files: {}, columns: {amount: "7"}}]}
CREATE STAGE inbox;
CREATE PIPE loader AUTO_INGEST = TRUE AS COPY INTO batch FROM @inbox;
CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
  BEGIN TRANSACTION;
  INSERT INTO kept SELECT * FROM batch;
  DELETE FROM batch;
  COMMIT;
END;

-- == a fact comes before its dimension
--> If DIMS misses a run, 2 rows never reach BATCH: FACTS consumes rows of MORE_EVENTS that its join has no match for yet
CREATE STREAM more_events ON TABLE events;
CREATE TASK dims SCHEDULE = '1 MINUTE' AS INSERT INTO kept SELECT id, amount FROM new_events;
CREATE TASK facts SCHEDULE = '70 SECONDS' AS INSERT INTO batch SELECT e.id, k.amount FROM more_events e JOIN kept k ON k.id = e.id;

-- == DDL inside the transaction
--> If KEEP fails at line 4, 2 rows never reach KEPT: the next run overwrites SCRATCH
CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
  BEGIN TRANSACTION;
  CREATE OR REPLACE TABLE scratch AS SELECT id, amount FROM new_events;
  INSERT INTO kept SELECT * FROM scratch;
  COMMIT;
END;

-- == a loop inserts row by row
--> If KEEP fails at line 4, 1 row reaches KEPT twice: the next run repeats what was already committed, since no transaction holds the statements together
--+ Put the statements of KEEP in one transaction.
CREATE TASK keep SCHEDULE = '1 MINUTE' AS DECLARE fresh CURSOR FOR SELECT id, amount FROM new_events; BEGIN
  FOR event IN fresh DO
    LET id INT := event.id;
    INSERT INTO kept VALUES (:id, 0);
  END FOR;
  INSERT INTO batch SELECT id, amount FROM new_events WHERE FALSE;
END;

-- == the stream is replaced to empty it
--> If KEEP is slow at line 2 while other work goes on, 1 row never reaches KEPT: replacing NEW_EVENTS drops the changes that came meanwhile
CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
  INSERT INTO kept SELECT id, amount FROM new_events;
  CREATE OR REPLACE STREAM new_events ON TABLE events;
END;

-- == each batch overwrites the last file
--> If POST fails at line 4, 1 row is wrong in OUTBOX: the next run overwrites BATCH
--+ Put the statements of POST in one transaction.
CREATE STAGE outbox;
CREATE TASK post SCHEDULE = '1 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('new_events') AS BEGIN
  INSERT OVERWRITE INTO batch SELECT id, amount FROM new_events;
  COPY INTO @outbox/rows FROM batch OVERWRITE = TRUE;
END;

-- == a WHEN on a stream that is only read
--> Even with no fault, rows of EVENTS reach KEPT twice: KEEP takes rows of EVENTS that an earlier run has taken
CREATE TASK keep SCHEDULE = '1 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('new_events') AS INSERT INTO kept SELECT id, amount FROM events;

-- == a summary is rebuilt before its source is loaded
--> Even with no fault, it is not true that totals ends up to date: SUM_UP reads KEPT without waiting for KEEP to fill it
--+ Remove the WHEN of SUM_UP, at the price of a run on every tick.
CREATE TABLE totals (parity INT, amount NUMBER(12, 2));
CREATE TASK sum_up SCHEDULE = '1 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('new_events') AS
  INSERT OVERWRITE INTO totals SELECT id % 2, SUM(amount) FROM kept GROUP BY 1;
CREATE TASK keep AFTER sum_up AS INSERT INTO kept SELECT id, amount FROM new_events;

-- == a rare task shares a stream
--> If a batch arrives just before RARE reaches line 2, 1 row never reaches KEPT: that statement consumes the batch from NEW_EVENTS
--+ Give each task that consumes NEW_EVENTS a stream of its own.
CREATE TASK keep SCHEDULE = '20 SECONDS' AS INSERT INTO kept SELECT id, amount FROM new_events WHERE amount > 0;
CREATE TASK rare SCHEDULE = '170 SECONDS' AS INSERT INTO batch SELECT id, amount FROM new_events WHERE amount > 0;

-- == an overwritten batch feeds a history (changes)
--> If KEEP fails at line 4, 1 row never reaches VERSIONS: the next run overwrites BATCH
--+ Put the statements of KEEP in one transaction.
CREATE TABLE versions (id INT, amount NUMBER(8, 2), is_current BOOLEAN);
CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
  INSERT OVERWRITE INTO batch SELECT id, amount FROM new_events WHERE METADATA$ACTION = 'INSERT';
  UPDATE versions SET is_current = FALSE WHERE id IN (SELECT id FROM batch);
  INSERT INTO versions SELECT id, amount, TRUE FROM batch;
END;

-- == a merge deletes the rows that were updated twice over (changes)
--> Even with no fault, rows of EVENTS never reach KEPT: the MERGE of KEEP takes the old half of an update for a delete
CREATE TASK keep SCHEDULE = '1 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('new_events') AS
  MERGE INTO kept t USING (SELECT * FROM new_events QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY METADATA$ACTION) = 1) s ON t.id = s.id
  WHEN MATCHED AND s.METADATA$ACTION = 'DELETE' THEN DELETE
  WHEN MATCHED THEN UPDATE SET amount = s.amount
  WHEN NOT MATCHED AND s.METADATA$ACTION = 'INSERT' THEN INSERT VALUES (s.id, s.amount);

-- == a window shorter than the period
--> If KEEP misses a run, 2 rows never reach KEPT: KEEP picks its rows by the clock, and not by what it has taken
--: {duration: 10m, feeds: [{into: events, rows: 3, key: id}]}
CREATE TASK keep SCHEDULE = '5 MINUTES' AS INSERT INTO kept SELECT id, amount FROM events WHERE seen_at > DATEADD(minute, -2, CURRENT_TIMESTAMP());

-- == a stream is filtered by the clock
--> If KEEP misses a run, 1 row never reaches KEPT: KEEP picks its rows by the clock, and not by what it has taken
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO kept SELECT id, amount FROM new_events WHERE seen_at > DATEADD(second, -90, CURRENT_TIMESTAMP());

-- == a window is unloaded
--> If POST misses a run, 1 row never reaches OUTBOX: POST picks its rows by the clock, and not by what it has taken
CREATE STAGE outbox;
CREATE TASK post SCHEDULE = '1 MINUTE' AS
  COPY INTO @outbox/rows FROM (SELECT id FROM events WHERE seen_at > DATEADD(second, -59, CURRENT_TIMESTAMP())) INCLUDE_QUERY_ID = TRUE;

-- == a standard stream on a table that another graph empties
--> If KEEP misses a run, 2 rows never reach KEPT: NEW_EVENTS never shows the rows that TIDY deletes before they are consumed
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO kept SELECT id, amount FROM new_events WHERE METADATA$ACTION = 'INSERT' AND amount > 0;
CREATE TASK tidy SCHEDULE = '70 SECONDS' AS DELETE FROM events WHERE seen_at < DATEADD(second, -5, CURRENT_TIMESTAMP());

-- == overlapping runs share a staging table
--> If KEEP is slow at line 4 while other work goes on, 2 rows reach KEPT twice: KEEP takes rows of BATCH that an earlier run has taken
CREATE TASK collect SCHEDULE = '1 MINUTE' ALLOW_OVERLAPPING_EXECUTION = TRUE AS INSERT INTO batch SELECT id, amount FROM new_events;
CREATE TASK keep AFTER collect AS BEGIN
  BEGIN TRANSACTION;
  INSERT INTO kept SELECT * FROM batch;
  DELETE FROM batch;
  COMMIT;
END;

-- == a triggered task and a rival (changes)
--> If a batch arrives just before KEEP reaches line 2, 1 row never reaches BATCH: that statement consumes the batch from NEW_EVENTS
--+ Give each task that consumes NEW_EVENTS a stream of its own.
CREATE TASK keep WAREHOUSE = compute_wh WHEN SYSTEM$STREAM_HAS_DATA('new_events') AS
  MERGE INTO kept t USING (SELECT * FROM new_events WHERE METADATA$ACTION = 'INSERT' AND amount > 0) s ON t.id = s.id
  WHEN MATCHED THEN UPDATE SET amount = s.amount WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.amount);
CREATE TASK audit WAREHOUSE = compute_wh WHEN SYSTEM$STREAM_HAS_DATA('new_events') AS INSERT INTO batch SELECT id, amount FROM new_events WHERE METADATA$ACTION = 'INSERT' AND amount > 0;

-- == a running total under a dynamic table
--> If CLEAN is rebuilt, 1 row is wrong in TOTAL: its stream then shows each row as deleted, and as inserted again
CREATE TABLE total AS SELECT 0::NUMBER(12, 2) AS amount;
CREATE DYNAMIC TABLE clean TARGET_LAG = '1 MINUTE' WAREHOUSE = compute_wh REFRESH_MODE = INCREMENTAL AS SELECT id, amount FROM events;
CREATE STREAM new_clean ON DYNAMIC TABLE clean;
CREATE TASK add_up SCHEDULE = '1 MINUTE' AS
  UPDATE total SET amount = amount + (SELECT COALESCE(SUM(amount), 0) FROM new_clean WHERE METADATA$ACTION = 'INSERT');

-- == a running total of the last minute
--> If ADD_UP misses a run, 1 row is wrong in TOTAL: ADD_UP picks its rows by the clock, and not by what it has taken
CREATE TABLE total AS SELECT 0::NUMBER(12, 2) AS amount;
CREATE TASK add_up SCHEDULE = '1 MINUTE' AS
  UPDATE total SET amount = amount + (SELECT COALESCE(SUM(amount), 0) FROM events WHERE seen_at > DATEADD(second, -59, CURRENT_TIMESTAMP()));

-- == a merge by a hashed key deletes updated rows (changes)
--> Even with no fault, 1 row never reaches HASHED, unless KEEP takes all the changes in one run: the MERGE of KEEP takes the old half of an update for a delete
CREATE TABLE hashed (id STRING, amount NUMBER(8, 2));
CREATE TASK keep SCHEDULE = '1 MINUTE' AS
  MERGE INTO hashed t USING (SELECT MD5(id::STRING) AS id, amount, METADATA$ACTION AS act FROM new_events WHERE amount > 0) s ON t.id = s.id
  WHEN MATCHED AND act = 'DELETE' THEN DELETE
  WHEN NOT MATCHED AND act = 'INSERT' THEN INSERT VALUES (s.id, s.amount);

-- == the changes of the last minute
--> If KEEP misses a run, 1 row never reaches KEPT: KEEP picks its rows by the clock, and not by what it has taken
CREATE TASK keep SCHEDULE = '1 MINUTE' AS
  INSERT INTO kept SELECT id, amount FROM events CHANGES (INFORMATION => APPEND_ONLY) AT (OFFSET => -60) WHERE amount > 0;

-- == a join is copied whole by each run
--> Even with no fault, rows of EVENTS reach KEPT twice: KEEP takes rows of EVENTS that an earlier run has taken
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO kept SELECT e.id + 1000, e.amount FROM events e LEFT JOIN batch b ON b.id = e.id;

-- == files are loaded again by force
--> Even with no fault, rows of FILES reach KEPT twice
CREATE STAGE files;
CREATE TASK ship SCHEDULE = '1 MINUTE' AS COPY INTO @files FROM (SELECT id, amount FROM new_events) INCLUDE_QUERY_ID = TRUE;
CREATE TASK keep AFTER ship AS COPY INTO kept FROM @files FORCE = TRUE;

-- == a total adds a table that is never cleared
--> If SUM_UP misses a run, 2 rows are wrong in TOTALS: each run of SUM_UP adds all the rows of EVENTS again
CREATE TABLE totals (part INT, amount NUMBER(12, 2));
CREATE TASK sum_up SCHEDULE = '1 MINUTE' AS
  MERGE INTO totals t USING (SELECT id % 3 AS part, SUM(amount) AS amount FROM events GROUP BY 1) s ON t.part = s.part
  WHEN MATCHED THEN UPDATE SET amount = t.amount + s.amount WHEN NOT MATCHED THEN INSERT VALUES (s.part, s.amount);

-- == a log consumes the stream that it counts
--> Even with no fault, no row reaches KEPT, unless a batch arrives just before KEEP reaches line 4: an earlier statement has already consumed NEW_EVENTS, since no transaction holds the two together
--+ Put the statements of KEEP in one transaction.
CREATE TABLE counts (n INT);
CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
  INSERT INTO counts SELECT COUNT(*) FROM new_events;
  INSERT INTO kept SELECT id, amount FROM new_events WHERE amount > 0;
END;

-- == a stream on a table that each run rebuilds
--> Even with no fault, rows of BATCH reach KEPT twice: NEW_BATCH shows all the rows of BATCH as new each time that it is rebuilt
CREATE TABLE known (id INT);
CREATE STREAM new_batch ON TABLE batch APPEND_ONLY = TRUE;
CREATE TASK collect SCHEDULE = '1 MINUTE' AS INSERT OVERWRITE INTO batch SELECT id, amount FROM events;
CREATE TASK keep AFTER collect AS INSERT INTO kept SELECT b.id, b.amount FROM new_batch b LEFT JOIN known k ON k.id = b.id;

-- == both halves are appended as new rows (changes)
--> Even with no fault, rows of EVENTS reach KEPT twice: KEEP appends the rows that NEW_EVENTS shows as deleted, and the old half of each update, as if they were new
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO kept SELECT id, amount FROM new_events;

-- == staging keeps the action and the copy drops it (changes)
--> Even with no fault, rows of EVENTS reach STAMPED twice: KEEP appends the rows that NEW_EVENTS shows as deleted, and the old half of each update, as if they were new
CREATE TABLE stamped (hash STRING, cents INT, loaded_at TIMESTAMP_LTZ);
CREATE TABLE staged (id INT, amount NUMBER(8, 2), act STRING);
CREATE TASK keep WAREHOUSE = compute_wh WHEN SYSTEM$STREAM_HAS_DATA('new_events') AS BEGIN
  BEGIN TRANSACTION;
  INSERT OVERWRITE INTO staged SELECT id, amount, METADATA$ACTION FROM new_events;
  INSERT INTO stamped SELECT MD5(id::STRING), amount * 100, CURRENT_TIMESTAMP() FROM staged;
  COMMIT;
END;

-- == the purge of a source comes back as new rows
--> Even with no fault, rows of EVENTS reach KEPT twice: KEEP appends the rows that NEW_EVENTS shows as deleted, and the old half of each update, as if they were new
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO kept SELECT id, amount FROM new_events;
CREATE TASK tidy AFTER keep AS DELETE FROM events WHERE id IN (SELECT id FROM kept);

-- == a total adds both halves (changes)
--> Even with no fault, 1 row is wrong in TOTALS, unless SUM_UP takes all the changes in one run: SUM_UP adds the rows that NEW_EVENTS shows as deleted, and the old half of each update, as if they were new
CREATE TABLE totals (part INT, amount NUMBER(12, 2));
CREATE TASK sum_up SCHEDULE = '1 MINUTE' AS
  MERGE INTO totals t USING (SELECT id % 2 AS part, SUM(amount) AS amount FROM new_events GROUP BY 1) s ON t.part = s.part
  WHEN MATCHED THEN UPDATE SET amount = t.amount + s.amount WHEN NOT MATCHED THEN INSERT VALUES (s.part, s.amount);

-- == a merge filters out both halves (changes)
--> Even with no fault, 1 row is wrong in KEPT, unless KEEP takes all the changes in one run: KEEP leaves out the new half of each update in NEW_EVENTS, so the old values stay
CREATE TASK keep SCHEDULE = '1 MINUTE' AS
  MERGE INTO kept t USING (SELECT * FROM new_events WHERE NOT METADATA$ISUPDATE) s ON t.id = s.id
  WHEN MATCHED AND s.METADATA$ACTION = 'DELETE' THEN DELETE
  WHEN MATCHED THEN UPDATE SET amount = s.amount
  WHEN NOT MATCHED AND s.METADATA$ACTION = 'INSERT' THEN INSERT VALUES (s.id, s.amount);

-- == a triggered merge takes the old half from staging (changes)
--> Even with no fault, 1 row is wrong in KEPT, unless KEEP takes all the changes in one run: KEEP leaves out the new half of each update in NEW_EVENTS, so the old values stay
CREATE TABLE staged (id INT, amount NUMBER(8, 2), act STRING, is_update BOOLEAN);
CREATE TASK keep WAREHOUSE = compute_wh WHEN SYSTEM$STREAM_HAS_DATA('new_events') AS BEGIN
  BEGIN TRANSACTION;
  INSERT OVERWRITE INTO staged SELECT id, amount, METADATA$ACTION, METADATA$ISUPDATE FROM new_events;
  MERGE INTO kept t USING (SELECT * FROM staged WHERE NOT (act = 'INSERT' AND is_update)) s ON t.id = s.id
  WHEN MATCHED THEN UPDATE SET amount = s.amount * 2 WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.amount * 2);
  COMMIT;
END;

-- == staging is never cleared under a load time
--> Even with no fault, rows of BATCH reach STAMPED twice: KEEP takes rows of BATCH that an earlier run has taken
CREATE TABLE stamped (id INT, amount NUMBER(8, 2), loaded_at TIMESTAMP_LTZ DEFAULT CURRENT_TIMESTAMP());
CREATE TASK collect SCHEDULE = '1 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('new_events') AS INSERT INTO batch SELECT id, amount FROM new_events;
CREATE TASK keep AFTER collect AS INSERT INTO stamped (id, amount) SELECT b.id + 1000, b.amount FROM batch b LEFT JOIN kept k ON k.id = b.id;

-- == a landing table is never cleared under a load time
--> Even with no fault, rows of BATCH reach STAMPED twice: LOAD takes rows of BATCH that an earlier run has taken
--: {duration: 4m, feeds: [{into: inbox, rows: 3, key: id, files: {}, columns: {amount: "7"}}]}
CREATE STAGE inbox;
CREATE TABLE stamped (id INT, amount NUMBER(8, 2), loaded_at TIMESTAMP_LTZ);
CREATE TASK load SCHEDULE = '1 MINUTE' AS BEGIN
  COPY INTO batch FROM @inbox;
  INSERT INTO stamped SELECT *, CURRENT_TIMESTAMP() FROM batch;
END;

-- == scd2 closes in one task and opens in the next (changes)
--> If a batch arrives just before OPEN_NEW reaches line 6, 1 row is wrong in DIM: that statement takes the batch from MORE_EVENTS before CLOSE_OLD has seen it in NEW_EVENTS, so the two write it in the wrong order
CREATE STREAM more_events ON TABLE events;
CREATE TABLE dim (id INT, amount NUMBER(8, 2), valid_from TIMESTAMP_LTZ, valid_to TIMESTAMP_LTZ, is_current BOOLEAN);
CREATE TASK close_old SCHEDULE = '1 MINUTE' AS
  UPDATE dim SET is_current = FALSE, valid_to = CURRENT_TIMESTAMP() WHERE is_current AND id IN (SELECT id FROM new_events WHERE METADATA$ACTION = 'DELETE');
CREATE TASK open_new AFTER close_old AS
  INSERT INTO dim SELECT id, amount, CURRENT_TIMESTAMP(), NULL, TRUE FROM more_events WHERE METADATA$ACTION = 'INSERT';

-- == scd2 in one merge never opens the new version (changes)
--> Even with no fault, 1 row never reaches DIM, unless KEEP takes all the changes in one run: KEEP marks a row that is updated in NEW_EVENTS as closed or deleted, and leaves no current one
CREATE TABLE dim (id INT, amount NUMBER(8, 2), valid_from TIMESTAMP_LTZ, valid_to TIMESTAMP_LTZ, is_current BOOLEAN);
CREATE TASK keep SCHEDULE = '1 MINUTE' AS
  MERGE INTO dim t USING (SELECT * FROM new_events WHERE METADATA$ACTION = 'INSERT') s ON t.id = s.id AND t.is_current
  WHEN MATCHED AND t.amount <> s.amount THEN UPDATE SET is_current = FALSE, valid_to = CURRENT_TIMESTAMP()
  WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.amount, CURRENT_TIMESTAMP(), NULL, TRUE);

-- == scd2 opens before it closes (changes)
--> Even with no fault, 1 row never reaches DIM, unless KEEP takes all the changes in one run: KEEP marks a row that is updated in NEW_EVENTS as closed or deleted, and leaves no current one
CREATE TABLE dim (id INT, amount NUMBER(8, 2), valid_from TIMESTAMP_LTZ, valid_to TIMESTAMP_LTZ);
CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
  BEGIN TRANSACTION;
  INSERT INTO dim SELECT id, amount, CURRENT_TIMESTAMP(), NULL FROM new_events WHERE METADATA$ACTION = 'INSERT';
  UPDATE dim SET valid_to = CURRENT_TIMESTAMP() WHERE valid_to IS NULL AND id IN (SELECT id FROM new_events WHERE METADATA$ACTION = 'DELETE');
  COMMIT;
END;

-- == dedupe against the target but not within the batch
--> Even with no fault, rows of EVENTS reach UNIQ twice: KEEP looks for each row in UNIQ, but not in the rest of its batch
--: {duration: 4m, feeds: [{into: events, rows: 6, columns: {id: "UNIFORM(1, 9, RANDOM())"}}]}
CREATE TABLE uniq (id INT PRIMARY KEY, amount NUMBER(8, 2));
CREATE TASK keep SCHEDULE = '1 MINUTE' AS
  MERGE INTO uniq t USING new_events s ON t.id = s.id WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.amount);

-- == soft delete marks updated rows (changes)
--> Even with no fault, 1 row never reaches PRESENT, unless KEEP takes all the changes in one run: KEEP marks a row that is updated in NEW_EVENTS as closed or deleted, and leaves no current one
CREATE TABLE present (id INT, amount NUMBER(8, 2), deleted BOOLEAN);
CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
  BEGIN TRANSACTION;
  MERGE INTO present t USING (SELECT * FROM new_events WHERE METADATA$ACTION = 'INSERT') s ON t.id = s.id
  WHEN MATCHED THEN UPDATE SET amount = s.amount WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.amount, FALSE);
  UPDATE present SET deleted = TRUE WHERE id IN (SELECT id FROM new_events WHERE METADATA$ACTION = 'DELETE');
  COMMIT;
END;

-- == upsert then delete removes updated rows (changes)
--> Even with no fault, rows of EVENTS never reach KEPT: the DELETE of KEEP takes the old half of an update for a delete
CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
  BEGIN TRANSACTION;
  MERGE INTO kept t USING (SELECT * FROM new_events WHERE METADATA$ACTION = 'INSERT') s ON t.id = s.id
  WHEN MATCHED THEN UPDATE SET amount = s.amount * 2 WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.amount * 2);
  DELETE FROM kept WHERE id IN (SELECT id FROM new_events WHERE METADATA$ACTION = 'DELETE');
  COMMIT;
END;

-- == outbox is marked sent before the unload
--> If SEND fails at line 7, 2 rows never reach PARTNER: the statements before it have committed, since no transaction holds the statements together
--+ Put the statements of SEND in one transaction.
CREATE STAGE partner;
CREATE TABLE outbox (id INT, amount NUMBER(8, 2), status STRING);
CREATE TASK collect SCHEDULE = '1 MINUTE' AS INSERT INTO outbox SELECT id, amount, 'NEW' FROM new_events;
CREATE TASK send AFTER collect AS BEGIN
  CREATE OR REPLACE TEMPORARY TABLE sending AS SELECT id, amount FROM outbox WHERE status = 'NEW';
  UPDATE outbox SET status = 'SENT' WHERE id IN (SELECT id FROM sending);
  COPY INTO @partner/out FROM sending INCLUDE_QUERY_ID = TRUE;
END;

-- == fan-out by sibling tasks on one stream
--> Even with no fault, no row reaches BATCH, unless A fails at line 2: A consumes NEW_EVENTS too
--+ Give each task that consumes NEW_EVENTS a stream of its own.
CREATE TASK root SCHEDULE = '1 MINUTE' AS SELECT 1;
CREATE TASK a AFTER root AS INSERT INTO kept SELECT id, amount FROM new_events WHERE amount >= 500;
CREATE TASK b AFTER root AS INSERT INTO batch SELECT id, amount FROM new_events WHERE amount < 500;

-- == facts drop rows whose dimension is late
--> Even with no fault, 1 row never reaches FACTS, unless KEEP misses a run: KEEP consumes rows of NEW_EVENTS that its join has no match for yet
--: {duration: 5m, feeds: [{into: events, rows: 3, key: id}, {into: customers, from: 90s, rows: 5, key: id}]}
CREATE TABLE customers (id INT, name STRING);
CREATE TABLE facts (id INT, name STRING, amount NUMBER(8, 2));
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO facts SELECT e.id, c.name, e.amount FROM new_events e JOIN customers c ON c.id = e.id;

-- == a handler commits half the work
--> If KEEP fails at line 5, 2 rows never reach KEPT: another statement has already consumed NEW_EVENTS
CREATE TABLE errors (message STRING);
CREATE PROCEDURE post() RETURNS STRING AS $$ BEGIN
  BEGIN TRANSACTION;
  INSERT INTO batch SELECT id, amount FROM new_events;
  INSERT INTO kept SELECT id, amount FROM new_events;
  COMMIT;
  RETURN 'ok';
EXCEPTION WHEN OTHER THEN
  INSERT INTO errors VALUES (:SQLERRM);
  COMMIT;
  RETURN 'failed';
END $$;
CREATE TASK keep SCHEDULE = '1 MINUTE' AS CALL post();

-- == the latest version is picked by the wrong order (changes)
--> Even with no fault, 1 row is wrong in KEPT, unless KEEP takes all the changes in one run: KEEP picks the old half of an update in NEW_EVENTS, so the old values stay
CREATE TASK keep SCHEDULE = '1 MINUTE' AS
  MERGE INTO kept t USING (SELECT id, amount * 2 AS amount FROM new_events QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY METADATA$ACTION) = 1) s ON t.id = s.id
  WHEN MATCHED THEN UPDATE SET amount = s.amount WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.amount);

-- == a total takes only inserts and so counts updates twice (changes)
--> Even with no fault, 1 row is wrong in TOTALS, unless SUM_UP takes all the changes in one run: SUM_UP adds the new half of each update in NEW_EVENTS, and never subtracts the old half
CREATE TABLE totals (part INT, amount NUMBER(12, 2));
CREATE TASK sum_up SCHEDULE = '1 MINUTE' AS
  MERGE INTO totals t USING (SELECT id % 2 AS part, SUM(amount) AS amount FROM new_events WHERE METADATA$ACTION = 'INSERT' GROUP BY 1) s ON t.part = s.part
  WHEN MATCHED THEN UPDATE SET amount = t.amount + s.amount WHEN NOT MATCHED THEN INSERT VALUES (s.part, s.amount);

-- == a total of each batch overwrites the last
--> Even with no fault, 1 row is wrong in TOTALS, unless SUM_UP takes all the changes in one run: SUM_UP overwrites each total with that of the last batch of NEW_EVENTS
CREATE TABLE totals (part INT, amount NUMBER(12, 2));
CREATE TASK sum_up SCHEDULE = '1 MINUTE' AS
  MERGE INTO totals t USING (SELECT id % 2 AS part, SUM(amount) AS amount FROM new_events GROUP BY 1) s ON t.part = s.part
  WHEN MATCHED THEN UPDATE SET amount = s.amount WHEN NOT MATCHED THEN INSERT VALUES (s.part, s.amount);

-- == a count of each batch overwrites the last
--> Even with no fault, 1 row is wrong in TOTALS, unless SUM_UP takes all the changes in one run: SUM_UP overwrites each total with that of the last batch of NEW_EVENTS
CREATE TABLE totals (part INT, events INT);
CREATE TASK sum_up SCHEDULE = '1 MINUTE' AS
  MERGE INTO totals t USING (SELECT id % 2 AS part, COUNT(*) AS events FROM new_events GROUP BY 1) s ON t.part = s.part
  WHEN MATCHED THEN UPDATE SET events = s.events WHEN NOT MATCHED THEN INSERT VALUES (s.part, s.events);

-- == a signed total of each batch overwrites the last (changes)
--> Even with no fault, 1 row is wrong in TOTALS, unless SUM_UP takes all the changes in one run: SUM_UP overwrites each total with that of the last batch of NEW_EVENTS
CREATE TABLE totals (part INT, amount NUMBER(12, 2));
CREATE TASK sum_up SCHEDULE = '1 MINUTE' AS
  MERGE INTO totals t USING (SELECT id AS part, SUM(IFF(METADATA$ACTION = 'INSERT', amount, -amount)) AS amount FROM new_events GROUP BY 1) s ON t.part = s.part
  WHEN MATCHED THEN UPDATE SET amount = s.amount WHEN NOT MATCHED THEN INSERT VALUES (s.part, s.amount);

-- == a total of each batch overwrites the last, long after the first
--> Even with no fault, 1 row is wrong in TOTALS, unless SUM_UP takes all the changes in one run: SUM_UP overwrites each total with that of the last batch of NEW_EVENTS
--: {duration: 6m, feeds: [{into: events, rows: 3, key: id}]}
CREATE TABLE totals (part INT, amount NUMBER(12, 2));
CREATE TASK sum_up SCHEDULE = '1 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('new_events') AS
  MERGE INTO totals t USING (SELECT id % 2 AS part, SUM(amount) AS amount FROM new_events GROUP BY 1) s ON t.part = s.part
  WHEN MATCHED THEN UPDATE SET amount = s.amount WHEN NOT MATCHED THEN INSERT VALUES (s.part, s.amount);

-- == a merge on a key that may be null
--> Even with no fault, rows of EVENTS reach KEPT twice: KEEP does not match rows that it has inserted before, as happens where a key is NULL
--: {duration: 4m, feeds: [{into: events, rows: 3, key: id, columns: {amount: "IFF(UNIFORM(0, 1, RANDOM()) = 0, NULL, 5)"}}]}
CREATE TASK keep SCHEDULE = '1 MINUTE' AS
  MERGE INTO kept t USING events s ON t.id = s.id AND t.amount = s.amount WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.amount);

-- == a slow graph overwrites its staging
--> If KEEP fails at line 2, 5 rows never reach KEPT: the next run overwrites BATCH
--: {duration: 50m, settle: 2m, feeds: [{into: events, every: 5m, rows: 3, key: id}]}
CREATE TASK collect SCHEDULE = '20 MINUTES' AS INSERT OVERWRITE INTO batch SELECT id, amount FROM new_events;
CREATE TASK keep AFTER collect AS INSERT INTO kept SELECT * FROM batch;
