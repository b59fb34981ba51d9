-- Pipelines in which a hunt must find nothing. Each also has the objects of Hunts.COMMON.
-- A heading that ends in "(changes)" gets updates and deletes too, and "--:" gives a scenario.

-- == a deliberate filter
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO kept SELECT id, amount FROM new_events WHERE id % 2 = 0;

-- == a filtered mirror (changes)
CREATE TASK keep SCHEDULE = '1 MINUTE' AS
  MERGE INTO kept t
  USING (SELECT * FROM new_events WHERE amount > 300 AND (METADATA$ACTION = 'INSERT' OR NOT METADATA$ISUPDATE)) s ON t.id = s.id
  WHEN MATCHED AND s.METADATA$ACTION = 'DELETE' THEN DELETE
  WHEN MATCHED THEN UPDATE SET amount = s.amount
  WHEN NOT MATCHED AND s.METADATA$ACTION = 'INSERT' THEN INSERT VALUES (s.id, s.amount);

-- == delete then insert (changes)
CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
  BEGIN TRANSACTION;
  DELETE FROM kept WHERE id IN (SELECT id FROM new_events);
  INSERT INTO kept SELECT id, amount FROM new_events WHERE METADATA$ACTION = 'INSERT';
  COMMIT;
END;

-- == a stream for each consumer
CREATE STREAM audit_events ON TABLE events;
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO kept SELECT id, amount FROM new_events;
CREATE TASK audit SCHEDULE = '2 MINUTES' AS INSERT INTO batch SELECT id, amount * 2 FROM audit_events;

-- == routing in one transaction
CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
  BEGIN TRANSACTION;
  INSERT INTO kept SELECT id, amount FROM new_events WHERE id % 2 = 0;
  INSERT INTO batch SELECT id, amount FROM new_events WHERE id % 2 = 1;
  COMMIT;
END;

-- == staging drained in a transaction
CREATE TASK collect SCHEDULE = '1 MINUTE' AS INSERT INTO batch SELECT id, amount FROM new_events;
CREATE TASK keep AFTER collect AS BEGIN
  BEGIN TRANSACTION;
  INSERT INTO kept SELECT * FROM batch;
  DELETE FROM batch;
  COMMIT;
END;

-- == staging merged and then cleared
CREATE TASK collect SCHEDULE = '1 MINUTE' AS INSERT INTO batch SELECT id, amount FROM new_events;
CREATE TASK keep AFTER collect AS
  MERGE INTO kept t USING batch s ON t.id = s.id WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.amount);
CREATE TASK clear AFTER keep AS TRUNCATE TABLE batch;

-- == a procedure that rolls back
CREATE TABLE errors (message STRING);
CREATE PROCEDURE post() RETURNS STRING AS $$ BEGIN
  BEGIN TRANSACTION;
  INSERT INTO batch SELECT id, amount FROM new_events;
  INSERT INTO kept SELECT * FROM batch;
  DELETE FROM batch;
  COMMIT;
EXCEPTION WHEN OTHER THEN
  ROLLBACK;
  INSERT INTO errors VALUES (:SQLERRM);
  RAISE;
END $$;
CREATE TASK keep SCHEDULE = '1 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('new_events') AS CALL post();

-- == a queue that two graphs share by key
CREATE TASK collect SCHEDULE = '1 MINUTE' AS INSERT INTO batch SELECT id, amount FROM new_events;
CREATE TASK keep SCHEDULE = '2 MINUTES' AS BEGIN
  BEGIN TRANSACTION;
  INSERT INTO kept SELECT * FROM batch;
  DELETE FROM batch WHERE id IN (SELECT id FROM kept);
  COMMIT;
END;

-- == a queue taken a few rows at a time
CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
  BEGIN TRANSACTION;
  INSERT INTO kept SELECT id, amount FROM events ORDER BY id LIMIT 1;
  DELETE FROM events WHERE id IN (SELECT id FROM kept);
  COMMIT;
END;

-- == a chain of three graphs
CREATE STREAM new_batch ON TABLE batch;
CREATE STREAM new_kept ON TABLE kept;
CREATE TABLE final LIKE kept;
CREATE TASK a SCHEDULE = '1 MINUTE' AS INSERT INTO batch SELECT id, amount FROM new_events;
CREATE TASK b SCHEDULE = '1 MINUTE' AS INSERT INTO kept SELECT id, amount FROM new_batch;
CREATE TASK c SCHEDULE = '2 MINUTES' AS INSERT INTO final SELECT id, amount FROM new_kept;

-- == a wide window and a merge
CREATE TASK keep SCHEDULE = '1 MINUTE' AS
  MERGE INTO kept t USING (SELECT * FROM events WHERE seen_at > DATEADD(hour, -1, CURRENT_TIMESTAMP())) s ON t.id = s.id
  WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.amount);

-- == a watermark from the target
CREATE TABLE stamped (id INT, seen_at TIMESTAMP_LTZ, loaded_at TIMESTAMP_LTZ);
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO stamped SELECT id, seen_at, CURRENT_TIMESTAMP() FROM events
  WHERE seen_at > (SELECT COALESCE(MAX(seen_at), '2000-01-01') FROM stamped);

-- == an anti-join on a changing source (changes)
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO kept SELECT id, amount FROM events e WHERE NOT EXISTS (SELECT 1 FROM kept k WHERE k.id = e.id);

-- == old rows are archived
CREATE TASK archive SCHEDULE = '1 MINUTE' AS DECLARE cutoff TIMESTAMP_LTZ DEFAULT DATEADD(minute, -1, CURRENT_TIMESTAMP()); BEGIN
  BEGIN TRANSACTION;
  INSERT INTO kept SELECT id, amount FROM events WHERE seen_at < :cutoff;
  DELETE FROM events WHERE seen_at < :cutoff;
  COMMIT;
END;

-- == a snapshot for each run
CREATE TABLE snapshots (taken_at TIMESTAMP_LTZ, id INT, amount NUMBER(8, 2));
CREATE TASK snap SCHEDULE = '1 MINUTE' AS INSERT INTO snapshots SELECT CURRENT_TIMESTAMP(), id, amount FROM events;

-- == a snapshot of recent rows
CREATE TABLE snapshots (taken_at TIMESTAMP_LTZ, id INT);
CREATE TASK snap SCHEDULE = '1 MINUTE' AS INSERT INTO snapshots SELECT CURRENT_TIMESTAMP(), id FROM events WHERE seen_at > DATEADD(day, -30, CURRENT_TIMESTAMP());

-- == a history of a summary that another graph rebuilds
CREATE TABLE summary (parity INT, total NUMBER(12, 2));
CREATE TABLE history (taken_at TIMESTAMP_LTZ, parity INT, total NUMBER(12, 2));
CREATE TASK sum_up SCHEDULE = '1 MINUTE' AS INSERT OVERWRITE INTO summary SELECT id % 2, SUM(amount) FROM events GROUP BY 1;
CREATE TASK snap SCHEDULE = '1 MINUTE' AS INSERT INTO history SELECT CURRENT_TIMESTAMP(), * FROM summary;

-- == a gauge of the last minutes
CREATE TABLE gauge (taken_at TIMESTAMP_LTZ, parity INT, events INT);
CREATE TASK measure SCHEDULE = '1 MINUTE' AS
  INSERT INTO gauge SELECT CURRENT_TIMESTAMP(), id % 2, COUNT(*) FROM events WHERE seen_at > DATEADD(minute, -2, CURRENT_TIMESTAMP()) GROUP BY 2;

-- == the largest of each batch
CREATE TABLE peaks (parity INT, amount NUMBER(8, 2));
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO peaks SELECT id % 2, MAX(amount) FROM new_events GROUP BY 1;

-- == totals of each batch beside the rows
CREATE TABLE totals (parity INT, amount NUMBER(12, 2), loaded_at TIMESTAMP_LTZ);
CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
  BEGIN TRANSACTION;
  INSERT INTO kept SELECT id, amount FROM new_events;
  INSERT INTO totals SELECT id % 2, SUM(amount), CURRENT_TIMESTAMP() FROM new_events GROUP BY 1;
  COMMIT;
END;

-- == the latest row of each group
CREATE TABLE latest (parity INT, id INT, amount NUMBER(8, 2));
CREATE TASK keep SCHEDULE = '1 MINUTE' AS
  MERGE INTO latest t USING (SELECT id % 2 AS parity, id, amount FROM new_events QUALIFY ROW_NUMBER() OVER (PARTITION BY id % 2 ORDER BY id DESC) = 1) s
  ON t.parity = s.parity
  WHEN MATCHED THEN UPDATE SET id = s.id, amount = s.amount
  WHEN NOT MATCHED THEN INSERT VALUES (s.parity, s.id, s.amount);

-- == a change log (changes)
CREATE TABLE changes (id INT, amount NUMBER(8, 2), action STRING, is_update BOOLEAN, logged_at TIMESTAMP_LTZ);
CREATE TASK keep SCHEDULE = '1 MINUTE' AS
  INSERT INTO changes SELECT id, amount, METADATA$ACTION, METADATA$ISUPDATE, CURRENT_TIMESTAMP() FROM new_events;

-- == soft deletes (changes)
CREATE TABLE present (id INT, amount NUMBER(8, 2), deleted BOOLEAN);
CREATE TASK keep SCHEDULE = '1 MINUTE' AS
  MERGE INTO present t USING (SELECT * FROM new_events WHERE NOT (METADATA$ACTION = 'DELETE' AND METADATA$ISUPDATE)) s ON t.id = s.id
  WHEN MATCHED THEN UPDATE SET amount = s.amount, deleted = s.METADATA$ACTION = 'DELETE'
  WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.amount, FALSE);

-- == a total that mentions the clock
CREATE TABLE total AS SELECT 0::NUMBER(12, 2) AS amount;
CREATE TASK add_up SCHEDULE = '1 MINUTE' AS
  UPDATE total SET amount = amount + (SELECT COALESCE(SUM(IFF(seen_at <= CURRENT_TIMESTAMP(), amount, 0)), 0) FROM new_events);

-- == rows labelled by their age
CREATE TABLE aged (id INT, is_late BOOLEAN, waited INT);
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO aged
  SELECT id, seen_at < DATEADD(second, -90, CURRENT_TIMESTAMP()), DATEDIFF(minute, seen_at, CURRENT_TIMESTAMP()) FROM new_events;

-- == a stream unloaded in one statement
CREATE STAGE outbox;
CREATE TASK post SCHEDULE = '1 MINUTE' AS
  COPY INTO @outbox/all FROM (SELECT id, amount, CURRENT_TIMESTAMP()::STRING AS sent_at FROM events) OVERWRITE = TRUE SINGLE = TRUE;

-- == each run unloads a new snapshot
CREATE STAGE outbox;
CREATE TASK post SCHEDULE = '1 MINUTE' AS COPY INTO @outbox/all FROM (SELECT id, amount FROM events) INCLUDE_QUERY_ID = TRUE;

-- == a pipe that stamps its rows
--: {duration: 6m, feeds: [{into: inbox, rows: 3, key: id, files: {}, columns: {amount: "7"}}]}
CREATE STAGE inbox;
CREATE TABLE landed (id INT, amount INT, loaded_at TIMESTAMP_LTZ DEFAULT CURRENT_TIMESTAMP());
CREATE PIPE loader AUTO_INGEST = TRUE AS COPY INTO landed (id, amount) FROM @inbox;
CREATE STREAM new_landed ON TABLE landed APPEND_ONLY = TRUE;
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO kept SELECT id, amount FROM new_landed;

-- == a copy that purges its files
--: {duration: 4m, feeds: [{into: inbox, rows: 3, key: id, files: {}, columns: {amount: "7"}}]}
CREATE STAGE inbox;
CREATE TASK load SCHEDULE = '1 MINUTE' AS COPY INTO kept FROM @inbox PURGE = TRUE;

-- == a merge that survives a rebuild
CREATE DYNAMIC TABLE clean TARGET_LAG = '1 MINUTE' WAREHOUSE = compute_wh REFRESH_MODE = INCREMENTAL AS SELECT id, amount FROM events;
CREATE STREAM new_clean ON DYNAMIC TABLE clean;
CREATE TASK keep SCHEDULE = '1 MINUTE' AS
  MERGE INTO kept t USING (SELECT * FROM new_clean QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY METADATA$ACTION DESC) = 1) s ON t.id = s.id
  WHEN MATCHED AND s.METADATA$ACTION = 'DELETE' THEN DELETE
  WHEN MATCHED THEN UPDATE SET amount = s.amount
  WHEN NOT MATCHED AND s.METADATA$ACTION = 'INSERT' THEN INSERT VALUES (s.id, s.amount);

-- == dynamic tables alone (changes)
CREATE DYNAMIC TABLE clean TARGET_LAG = DOWNSTREAM WAREHOUSE = compute_wh AS SELECT id, amount FROM events WHERE amount > 100;
CREATE DYNAMIC TABLE totals TARGET_LAG = '1 MINUTE' WAREHOUSE = compute_wh AS SELECT id % 2 AS parity, SUM(amount) AS amount FROM clean GROUP BY 1;

-- == a task that makes rows for another
CREATE SEQUENCE numbers;
CREATE STREAM new_batch ON TABLE batch;
CREATE TASK make SCHEDULE = '1 MINUTE' AS INSERT INTO batch SELECT numbers.NEXTVAL, 1;
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO kept SELECT id, amount FROM new_batch;

-- == a left join to a table that another graph keeps
CREATE STREAM more_events ON TABLE events;
CREATE TABLE enriched (id INT, amount NUMBER(8, 2));
CREATE TASK dims SCHEDULE = '1 MINUTE' AS INSERT INTO kept SELECT id, amount FROM new_events;
CREATE TASK facts SCHEDULE = '2 MINUTES' AS INSERT INTO enriched SELECT e.id, k.amount FROM more_events e LEFT JOIN kept k ON k.id = e.id - 3;

-- == a stream that is emptied on purpose
CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
  BEGIN TRANSACTION;
  INSERT OVERWRITE INTO kept SELECT id, amount FROM events;
  INSERT INTO batch SELECT id, amount FROM new_events WHERE FALSE;
  COMMIT;
END;

-- == a flag marks what is done
CREATE TABLE work (id INT, amount NUMBER(8, 2), done BOOLEAN);
CREATE TASK collect SCHEDULE = '1 MINUTE' AS INSERT INTO work SELECT id, amount, FALSE FROM new_events;
CREATE TASK keep AFTER collect AS BEGIN
  BEGIN TRANSACTION;
  INSERT INTO kept SELECT id, amount FROM work WHERE NOT done;
  UPDATE work SET done = TRUE WHERE NOT done;
  COMMIT;
END;

-- == the last two minutes are kept
CREATE TASK keep SCHEDULE = '1 MINUTE' AS
  INSERT OVERWRITE INTO kept SELECT id, amount FROM events WHERE seen_at > DATEADD(minute, -5, CURRENT_TIMESTAMP());

-- == a copy of the task history
CREATE TABLE history (name STRING, state STRING);
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO kept SELECT id, amount FROM new_events;
CREATE TASK watch SCHEDULE = '1 MINUTE' AS BEGIN
  TRUNCATE TABLE history;
  INSERT INTO history SELECT name, state FROM TABLE(information_schema.task_history());
END;

-- == the largest few are kept
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT OVERWRITE INTO kept SELECT id, amount FROM events ORDER BY amount DESC, id LIMIT 3;

-- == a queue whose keys repeat
--: {duration: 4m, feeds: [{into: events, rows: 3, columns: {id: "UNIFORM(1, 2, RANDOM())"}}]}
CREATE TABLE seen (id INT);
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO seen SELECT id FROM new_events;

-- == a source is emptied under an append-only stream
CREATE STREAM added ON TABLE events APPEND_ONLY = TRUE;
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO kept SELECT id, amount FROM added;
CREATE TASK tidy SCHEDULE = '100 SECONDS' AS DELETE FROM events;

-- == a watermark in a table of its own
CREATE TABLE mark AS SELECT 0::INT AS upto;
CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
  BEGIN TRANSACTION;
  INSERT INTO kept SELECT id, amount FROM events WHERE id > (SELECT upto FROM mark);
  UPDATE mark SET upto = (SELECT COALESCE(MAX(id), 0) FROM kept);
  COMMIT;
END;

-- == a target keeps only recent rows
CREATE TABLE recent (id INT, loaded_at TIMESTAMP_LTZ);
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO recent SELECT id, CURRENT_TIMESTAMP() FROM new_events;
CREATE TASK expire SCHEDULE = '1 MINUTE' AS DELETE FROM recent WHERE loaded_at < DATEADD(second, -100, CURRENT_TIMESTAMP());

-- == the last minutes are recomputed
CREATE TABLE totals (minute TIMESTAMP_LTZ, amount NUMBER(12, 2));
CREATE TASK sum_up SCHEDULE = '1 MINUTE' AS
  MERGE INTO totals t USING (
    SELECT DATE_TRUNC(minute, seen_at) AS minute, SUM(amount) AS amount FROM events
    WHERE seen_at >= DATEADD(minute, -5, DATE_TRUNC(minute, CURRENT_TIMESTAMP())) GROUP BY 1) s ON t.minute = s.minute
  WHEN MATCHED THEN UPDATE SET amount = s.amount WHEN NOT MATCHED THEN INSERT VALUES (s.minute, s.amount);

-- == a finalizer logs the size of the target
CREATE TABLE ends (ended_at TIMESTAMP_LTZ, total NUMBER(12, 2), newest INT);
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO kept SELECT id, amount FROM new_events;
CREATE TASK note FINALIZE = keep AS INSERT INTO ends SELECT CURRENT_TIMESTAMP(), SUM(amount), MAX(id) FROM kept;

-- == signed totals under a dynamic table
CREATE TABLE totals (parity INT, amount NUMBER(12, 2));
CREATE DYNAMIC TABLE clean TARGET_LAG = '1 MINUTE' WAREHOUSE = compute_wh REFRESH_MODE = INCREMENTAL AS SELECT id, amount FROM events;
CREATE STREAM new_clean ON DYNAMIC TABLE clean;
CREATE TASK add_up SCHEDULE = '1 MINUTE' AS
  INSERT INTO totals SELECT id % 2, SUM(IFF(METADATA$ACTION = 'INSERT', amount, -amount)) FROM new_clean GROUP BY 1;

-- == a batch is unloaded inside its transaction
CREATE STAGE outbox;
CREATE TASK post SCHEDULE = '1 MINUTE' AS BEGIN
  INSERT INTO kept SELECT id, amount FROM new_events;
  COPY INTO @outbox/all FROM kept OVERWRITE = TRUE;
END;

-- == rows are numbered within their batch
CREATE TABLE numbered (id INT, place INT, batch_size INT);
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO numbered SELECT id, ROW_NUMBER() OVER (ORDER BY id), COUNT(*) OVER () FROM new_events;

-- == a multi-table insert routes rows
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT FIRST WHEN id % 3 = 0 THEN INTO kept ELSE INTO batch SELECT id, amount FROM new_events;

-- == a join keeps only known rows
CREATE TABLE wanted AS SELECT 2 AS id UNION ALL SELECT 5;
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO kept SELECT e.id, e.amount FROM new_events e JOIN wanted w ON w.id = e.id;

-- == the distinct values of each batch
CREATE TABLE kinds (kind INT);
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO kinds SELECT DISTINCT id % 2 FROM new_events;

-- == running totals above a watermark
CREATE TABLE totals (part INT, amount NUMBER(12, 2), last_id INT);
CREATE TASK sum_up SCHEDULE = '1 MINUTE' AS
  MERGE INTO totals t
  USING (SELECT id % 3 AS part, SUM(amount) AS amount, MAX(id) AS id FROM events
    WHERE id > (SELECT COALESCE(MAX(last_id), 0) FROM totals) GROUP BY 1) s ON t.part = s.part
  WHEN MATCHED THEN UPDATE SET amount = t.amount + s.amount, last_id = s.id
  WHEN NOT MATCHED THEN INSERT VALUES (s.part, s.amount, s.id);

-- == a merge by a hashed key picks the new half (changes)
CREATE TABLE hashed (id STRING, amount NUMBER(8, 2));
CREATE TASK keep SCHEDULE = '1 MINUTE' AS
  MERGE INTO hashed t
  USING (SELECT MD5(id::STRING) AS hash, amount, METADATA$ACTION AS act FROM new_events
    QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY act DESC) = 1) s ON t.id = s.hash
  WHEN MATCHED AND act = 'DELETE' THEN DELETE
  WHEN MATCHED THEN UPDATE SET amount = s.amount
  WHEN NOT MATCHED AND act = 'INSERT' THEN INSERT VALUES (s.hash, s.amount);

-- == rows that are alike by right
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO kept SELECT id % 2, SIGN(amount) FROM new_events;

-- == a log that keeps the action under another name (changes)
CREATE TABLE staged (id INT, amount NUMBER(8, 2), act STRING);
CREATE TABLE audit (id INT, amount NUMBER(8, 2), op STRING);
CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
  BEGIN TRANSACTION;
  INSERT OVERWRITE INTO staged SELECT id, amount, METADATA$ACTION FROM new_events;
  INSERT INTO audit SELECT id, amount, LEFT(act, 1) FROM staged;
  INSERT INTO kept SELECT id, amount FROM staged WHERE act = 'INSERT';
  INSERT INTO batch SELECT id, amount FROM staged WHERE act = 'DELETE';
  COMMIT;
END;

-- == a list of the keys that changed (changes)
CREATE TABLE touched (id INT, touched_at TIMESTAMP_LTZ);
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO touched SELECT id, CURRENT_TIMESTAMP() FROM new_events;

-- == a total subtracts the old half (changes)
CREATE TABLE totals (part INT, amount NUMBER(12, 2));
CREATE TASK sum_up SCHEDULE = '1 MINUTE' AS
  MERGE INTO totals t USING (SELECT id % 2 AS part, SUM(IFF(METADATA$ACTION = 'INSERT', amount, -amount)) AS amount FROM new_events GROUP BY 1) s ON t.part = s.part
  WHEN MATCHED THEN UPDATE SET amount = t.amount + s.amount WHEN NOT MATCHED THEN INSERT VALUES (s.part, s.amount);

-- == the first version of each row is kept (changes)
CREATE TASK keep SCHEDULE = '1 MINUTE' AS
  MERGE INTO kept t USING (SELECT * FROM new_events WHERE METADATA$ACTION = 'INSERT' AND NOT METADATA$ISUPDATE) s ON t.id = s.id
  WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.amount);

-- == a snapshot of a mirror after each load (changes)
CREATE TABLE snapshots (taken_at TIMESTAMP_LTZ, id INT, amount NUMBER(8, 2));
CREATE TASK keep SCHEDULE = '1 MINUTE' AS
  MERGE INTO kept t USING (SELECT * FROM new_events WHERE METADATA$ACTION = 'INSERT') s ON t.id = s.id
  WHEN MATCHED THEN UPDATE SET amount = s.amount WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.amount);
CREATE TASK snap AFTER keep AS INSERT INTO snapshots SELECT CURRENT_TIMESTAMP(), * FROM kept;

-- == snapshots of a table that only grows
CREATE TABLE rare (taken_at TIMESTAMP_LTZ, id INT);
CREATE TABLE keyed (taken_at TIMESTAMP_LTZ, id INT, PRIMARY KEY (taken_at, id));
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO kept SELECT id, amount FROM new_events;
CREATE TASK snap SCHEDULE = '2 MINUTES' AS INSERT INTO rare SELECT CURRENT_TIMESTAMP(), id FROM kept;
CREATE TASK snap_each AFTER keep AS INSERT INTO keyed SELECT CURRENT_TIMESTAMP(), id FROM kept;

-- == a branch that only a failure leads to
CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
  IF (EXISTS (SELECT 1 FROM batch)) THEN
    MERGE INTO kept t USING batch s ON t.id = s.id WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.amount);
  END IF;
  INSERT OVERWRITE INTO batch SELECT id, amount FROM new_events;
  MERGE INTO kept t USING batch s ON t.id = s.id WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.amount);
  DELETE FROM batch;
END;

-- == a slow graph has no turn while the run settles
--: {duration: 50m, settle: 2m, feeds: [{into: events, every: 5m, rows: 3, key: id}]}
CREATE TASK collect SCHEDULE = '20 MINUTES' AS INSERT INTO batch SELECT id, amount FROM new_events;
CREATE TASK keep AFTER collect AS BEGIN
  BEGIN TRANSACTION;
  INSERT INTO kept SELECT * FROM batch;
  DELETE FROM batch;
  COMMIT;
END;

-- == scd2 in one transaction (changes)
CREATE TABLE dim (sk INT AUTOINCREMENT, id INT, amount NUMBER(8, 2), valid_from TIMESTAMP_LTZ, valid_to TIMESTAMP_LTZ, is_current BOOLEAN);
CREATE TASK keep SCHEDULE = '1 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('new_events') AS BEGIN
  BEGIN TRANSACTION;
  UPDATE dim d SET is_current = FALSE, valid_to = CURRENT_TIMESTAMP() FROM new_events s WHERE d.id = s.id AND d.is_current AND s.METADATA$ACTION = 'DELETE';
  INSERT INTO dim (id, amount, valid_from, is_current) SELECT id, amount, CURRENT_TIMESTAMP(), TRUE FROM new_events WHERE METADATA$ACTION = 'INSERT';
  COMMIT;
END;

-- == scd2 in one merge with a null key (changes)
CREATE TABLE dim (id INT, amount NUMBER(8, 2), valid_from TIMESTAMP_LTZ, valid_to TIMESTAMP_LTZ);
CREATE TASK keep SCHEDULE = '1 MINUTE' AS
  MERGE INTO dim t USING (
    SELECT id AS merge_key, id, amount FROM new_events WHERE METADATA$ACTION = 'DELETE'
    UNION ALL SELECT NULL, id, amount FROM new_events WHERE METADATA$ACTION = 'INSERT') s
  ON t.id = s.merge_key AND t.valid_to IS NULL
  WHEN MATCHED THEN UPDATE SET valid_to = CURRENT_TIMESTAMP()
  WHEN NOT MATCHED AND s.merge_key IS NULL THEN INSERT VALUES (s.id, s.amount, CURRENT_TIMESTAMP(), NULL);

-- == scd2 by a hash of the row (changes)
CREATE TABLE dim (id INT, amount NUMBER(8, 2), row_hash INT, valid_from TIMESTAMP_LTZ, is_current BOOLEAN);
CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
  UPDATE dim d SET is_current = FALSE WHERE is_current AND NOT EXISTS (SELECT 1 FROM events e WHERE e.id = d.id AND HASH(e.amount) = d.row_hash);
  INSERT INTO dim SELECT id, amount, HASH(amount), CURRENT_TIMESTAMP(), TRUE FROM events e WHERE NOT EXISTS (SELECT 1 FROM dim d WHERE d.id = e.id AND d.is_current);
END;

-- == dedupe within the batch and against the target
--: {duration: 4m, feeds: [{into: events, rows: 6, columns: {id: "UNIFORM(1, 9, RANDOM())"}}]}
CREATE TABLE uniq (id INT PRIMARY KEY, amount NUMBER(8, 2), seen_at TIMESTAMP_LTZ);
CREATE TASK keep SCHEDULE = '1 MINUTE' AS
  MERGE INTO uniq t USING (SELECT * FROM new_events QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY seen_at DESC, amount DESC) = 1) s ON t.id = s.id
  WHEN MATCHED AND s.seen_at > t.seen_at THEN UPDATE SET amount = s.amount, seen_at = s.seen_at
  WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.amount, s.seen_at);

-- == soft deletes in a statement of their own (changes)
CREATE TABLE present (id INT, amount NUMBER(8, 2), deleted BOOLEAN, deleted_at TIMESTAMP_LTZ);
CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
  BEGIN TRANSACTION;
  MERGE INTO present t USING (SELECT * FROM new_events WHERE METADATA$ACTION = 'INSERT') s ON t.id = s.id
  WHEN MATCHED THEN UPDATE SET amount = s.amount WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.amount, FALSE, NULL);
  UPDATE present SET deleted = TRUE, deleted_at = CURRENT_TIMESTAMP() WHERE id IN (SELECT id FROM new_events WHERE METADATA$ACTION = 'DELETE' AND NOT METADATA$ISUPDATE);
  COMMIT;
END;

-- == an outbox is claimed and then delivered
CREATE TABLE outbox (id INT, amount NUMBER(8, 2), status STRING);
CREATE TASK collect SCHEDULE = '1 MINUTE' AS INSERT INTO outbox SELECT id, amount, 'NEW' FROM new_events;
CREATE TASK send SCHEDULE = '90 SECONDS' AS BEGIN
  UPDATE outbox SET status = 'CLAIMED' WHERE status = 'NEW';
  BEGIN TRANSACTION;
  INSERT INTO kept SELECT id, amount FROM outbox WHERE status = 'CLAIMED';
  UPDATE outbox SET status = 'SENT' WHERE status = 'CLAIMED';
  COMMIT;
END;

-- == fan-out through a table with a stream for each reader
CREATE STREAM for_large ON TABLE batch APPEND_ONLY = TRUE;
CREATE STREAM for_small ON TABLE batch APPEND_ONLY = TRUE;
CREATE TABLE small LIKE kept;
CREATE TASK root SCHEDULE = '1 MINUTE' AS INSERT INTO batch SELECT id, amount FROM new_events;
CREATE TASK a AFTER root AS INSERT INTO kept SELECT id, amount FROM for_large WHERE amount >= 500;
CREATE TASK b AFTER root AS INSERT INTO small SELECT id, amount FROM for_small WHERE amount < 500;
CREATE TASK tidy AFTER a, b AS TRUNCATE TABLE batch;

-- == facts wait until their dimension comes
--: {duration: 5m, feeds: [{into: events, rows: 3, key: id}, {into: customers, from: 90s, rows: 5, key: id}]}
CREATE TABLE customers (id INT, name STRING);
CREATE TABLE facts (id INT, name STRING, amount NUMBER(8, 2));
CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
  BEGIN TRANSACTION;
  INSERT INTO batch SELECT id, amount FROM new_events;
  INSERT INTO facts SELECT b.id, c.name, b.amount FROM batch b JOIN customers c ON c.id = b.id;
  DELETE FROM batch WHERE id IN (SELECT id FROM facts);
  COMMIT;
END;

-- == facts get their dimension afterwards
--: {duration: 5m, feeds: [{into: events, rows: 3, key: id}, {into: customers, from: 90s, rows: 5, key: id}]}
CREATE TABLE customers (id INT, name STRING);
CREATE TABLE facts (id INT, name STRING, amount NUMBER(8, 2));
CREATE TASK keep SCHEDULE = '1 MINUTE' AS INSERT INTO facts SELECT e.id, COALESCE(c.name, 'unknown'), e.amount FROM new_events e LEFT JOIN customers c ON c.id = e.id;
CREATE TASK mend AFTER keep AS UPDATE facts f SET name = c.name FROM customers c WHERE c.id = f.id AND f.name = 'unknown';

-- == a procedure keeps a table of its runs
CREATE TABLE runs (run_id STRING, status STRING, loaded INT, started_at TIMESTAMP_LTZ, message STRING);
CREATE TABLE loaded (id INT, amount NUMBER(8, 2), run_id STRING);
CREATE PROCEDURE post() RETURNS STRING AS $$ DECLARE run STRING DEFAULT UUID_STRING(); n INT; BEGIN
  INSERT INTO runs SELECT :run, 'RUNNING', NULL, CURRENT_TIMESTAMP(), NULL;
  BEGIN TRANSACTION;
  INSERT INTO loaded SELECT id, amount, :run FROM new_events;
  n := SQLROWCOUNT;
  COMMIT;
  IF (n = 0) THEN
    UPDATE runs SET status = 'EMPTY' WHERE run_id = :run;
  ELSE
    UPDATE runs SET status = 'DONE', loaded = :n WHERE run_id = :run;
  END IF;
  RETURN 'ok';
EXCEPTION WHEN OTHER THEN
  ROLLBACK;
  UPDATE runs SET status = 'FAILED', message = :SQLERRM WHERE run_id = :run;
  RAISE;
END $$;
CREATE TASK keep SCHEDULE = '1 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('new_events') AS CALL post();

-- == the totals of changed keys are recomputed (changes)
CREATE TABLE totals (part INT, amount NUMBER(12, 2));
CREATE TASK sum_up SCHEDULE = '1 MINUTE' AS
  MERGE INTO totals t USING (
    SELECT k.part, COALESCE(SUM(e.amount), 0) AS amount FROM (SELECT DISTINCT id % 3 AS part FROM new_events) k
    LEFT JOIN events e ON e.id % 3 = k.part GROUP BY 1) s ON t.part = s.part
  WHEN MATCHED THEN UPDATE SET amount = s.amount WHEN NOT MATCHED THEN INSERT VALUES (s.part, s.amount);

-- == a table is built aside and swapped in (changes)
CREATE TASK keep SCHEDULE = '1 MINUTE' AS BEGIN
  CREATE OR REPLACE TABLE kept_next AS SELECT id, amount FROM events;
  ALTER TABLE kept SWAP WITH kept_next;
  DROP TABLE kept_next;
END;

-- == the latest version is picked by its action (changes)
CREATE TABLE doubled (id INT, amount NUMBER(12, 2), first_amount NUMBER(12, 2));
CREATE TASK keep SCHEDULE = '1 MINUTE' AS
  MERGE INTO doubled t USING (SELECT id, amount * 2 AS amount FROM new_events QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY METADATA$ACTION DESC) = 1) s ON t.id = s.id
  WHEN MATCHED THEN UPDATE SET amount = s.amount WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.amount, s.amount);

-- == a total of first versions beside that of the last batch (changes)
CREATE TABLE totals (part INT, amount NUMBER(12, 2), last_batch NUMBER(12, 2));
CREATE TASK sum_up SCHEDULE = '1 MINUTE' AS
  MERGE INTO totals t USING (SELECT id % 2 AS part, SUM(amount) AS amount FROM new_events
    WHERE METADATA$ACTION = 'INSERT' AND NOT METADATA$ISUPDATE GROUP BY 1) s ON t.part = s.part
  WHEN MATCHED THEN UPDATE SET amount = t.amount + s.amount, last_batch = s.amount WHEN NOT MATCHED THEN INSERT VALUES (s.part, s.amount, s.amount);

-- == a log that is built from text, with no feed
--: {duration: 6m, setup: "INSERT INTO events (id, amount) VALUES (1, 5), (2, 7)"}
CREATE TABLE log (at TIMESTAMP_LTZ, note STRING);
CREATE PROCEDURE post() RETURNS STRING LANGUAGE JAVASCRIPT AS $$
  function log(note) { snowflake.execute({sqlText: "INSERT INTO log VALUES (CURRENT_TIMESTAMP(), '" + note + "')"}); }
  log('started');
  snowflake.execute({sqlText: 'INSERT OVERWRITE INTO kept SELECT id, amount FROM events'});
  log('done');
$$;
CREATE TASK keep SCHEDULE = '1 MINUTE' AS CALL post();
