-- flawed shared-stream: two tasks
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('added') AS
INSERT INTO dst SELECT id, note FROM added;
CREATE TASK u SCHEDULE = '5 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('added') AS
INSERT INTO other SELECT id, note FROM added;

-- flawed shared-stream: through a view and a call
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE VIEW v AS SELECT id, note FROM added;
CREATE PROCEDURE p() RETURNS STRING AS $$
BEGIN
  INSERT INTO other SELECT * FROM v;
END
$$;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO dst SELECT id, note FROM added;
CREATE TASK child AFTER t AS
CALL p();

-- sound shared-stream: one task only looks
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO dst SELECT id, note FROM added;
CREATE TASK u SCHEDULE = '5 MINUTE' AS
SELECT COUNT(*) FROM added;

-- flawed stream-replaced: beside tables that are kept
CREATE OR REPLACE STREAM added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO dst SELECT id, note FROM added;

-- sound stream-replaced: the offset is carried over
CREATE OR REPLACE STREAM added ON TABLE src AT (STREAM => 'added') APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO dst SELECT id, note FROM added;

-- flawed source-replaced: by a task
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
CREATE OR REPLACE TABLE src AS SELECT id, note, CURRENT_TIMESTAMP() AS at FROM other;
CREATE TASK child AFTER t AS
INSERT INTO dst SELECT id, note FROM added;

-- flawed source-replaced: by a swap
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO dst SELECT id, note FROM added;
CREATE TABLE fresh LIKE src;
ALTER TABLE fresh SWAP WITH src;

-- flawed source-replaced: on a second deployment
CREATE OR REPLACE TABLE src (id INT, note STRING);
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO dst SELECT id, note FROM added;

-- sound source-replaced: before its stream is made
CREATE OR REPLACE TABLE src (id INT, note STRING);
CREATE OR REPLACE STREAM added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO dst SELECT id, note FROM added;

-- sound source-replaced: a teardown
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO dst SELECT id, note FROM added;
DROP TASK t;
DROP TABLE src;
DROP STREAM added;

-- flawed stale-stream: no consumer
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO log VALUES ('ran');

-- flawed stale-stream: a monthly consumer
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = 'USING CRON 0 6 1 * * UTC' AS
INSERT INTO dst SELECT id, note FROM added;

-- sound stale-stream: a monthly consumer with a long extension
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
ALTER TABLE src SET MAX_DATA_EXTENSION_TIME_IN_DAYS = 60;
CREATE TASK t SCHEDULE = 'USING CRON 0 6 1 * * UTC' AS
INSERT INTO dst SELECT id, note FROM added;

-- sound stale-stream: dynamic SQL may consume it
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
BEGIN
  LET q := 'x';
  EXECUTE IMMEDIATE q;
END;

-- flawed when-not-consumed: the table is emptied instead
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('added') AS
DELETE FROM src;

-- sound when-not-consumed: a child empties the stream
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('added') AS
INSERT INTO log VALUES ('ran');
CREATE TASK child AFTER t AS
INSERT INTO dst SELECT id, note FROM added WHERE FALSE;

-- flawed when-skips-stream: a child's stream is left out
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE STREAM more ON TABLE other APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('added') AS
INSERT INTO dst SELECT id, note FROM added;
CREATE TASK child AFTER t AS
INSERT INTO log SELECT note FROM more;

-- flawed when-skips-stream: streams joined with AND
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE STREAM more ON TABLE other APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('added') AND SYSTEM$STREAM_HAS_DATA('more') AS
BEGIN
  INSERT INTO dst SELECT id, note FROM added;
  INSERT INTO log SELECT note FROM more;
END;

-- sound when-skips-stream: the graph fills the other stream
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE STREAM more ON TABLE other APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('added') AS
INSERT INTO other SELECT id, note FROM added;
CREATE TASK child AFTER t AS
INSERT INTO log SELECT note FROM more;

-- flawed both-update-halves: the stream as it is
CREATE STREAM IF NOT EXISTS changed ON TABLE src;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
MERGE INTO dst d USING changed c ON d.id = c.id
  WHEN MATCHED AND c.METADATA$ACTION = 'DELETE' THEN DELETE
  WHEN MATCHED THEN UPDATE SET note = c.note
  WHEN NOT MATCHED AND c.METADATA$ACTION = 'INSERT' THEN INSERT VALUES (c.id, c.note);

-- flawed both-update-halves: no test of the action, behind a CTE
CREATE STREAM IF NOT EXISTS changed ON TABLE src;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
MERGE INTO dst d USING (WITH x AS (SELECT id, note FROM changed) SELECT * FROM x) c ON d.id = c.id
  WHEN MATCHED THEN UPDATE SET note = c.note;

-- flawed both-update-halves: the action under another name
CREATE STREAM IF NOT EXISTS changed ON TABLE src;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
MERGE INTO dst d USING (SELECT id, note, METADATA$ACTION AS op FROM changed) c ON d.id = c.id
  WHEN MATCHED AND op = 'DELETE' THEN DELETE
  WHEN NOT MATCHED AND op = 'INSERT' THEN INSERT VALUES (c.id, c.note);

-- sound both-update-halves: left out in USING
CREATE STREAM IF NOT EXISTS changed ON TABLE src;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
MERGE INTO dst d USING (SELECT * FROM changed WHERE METADATA$ACTION = 'INSERT' OR NOT METADATA$ISUPDATE) c ON d.id = c.id
  WHEN MATCHED AND c.METADATA$ACTION = 'DELETE' THEN DELETE
  WHEN MATCHED THEN UPDATE SET note = c.note
  WHEN NOT MATCHED AND c.METADATA$ACTION = 'INSERT' THEN INSERT VALUES (c.id, c.note);

-- sound both-update-halves: left out by each clause
CREATE STREAM IF NOT EXISTS changed ON TABLE src;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
MERGE INTO dst d USING changed c ON d.id = c.id
  WHEN MATCHED AND METADATA$ACTION = 'DELETE' AND METADATA$ISUPDATE = 'FALSE' THEN DELETE
  WHEN MATCHED AND METADATA$ACTION = 'INSERT' THEN UPDATE SET note = c.note
  WHEN NOT MATCHED AND c.METADATA$ACTION = 'INSERT' THEN INSERT VALUES (c.id, c.note);

-- sound both-update-halves: classified by a CASE
CREATE STREAM IF NOT EXISTS changed ON TABLE src;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
MERGE INTO dst d USING (SELECT id, note, CASE WHEN METADATA$ACTION = 'INSERT' THEN 'put' WHEN NOT METADATA$ISUPDATE THEN 'gone' ELSE 'old' END AS op FROM changed WHERE op <> 'old') c ON d.id = c.id
  WHEN MATCHED AND op = 'gone' THEN DELETE
  WHEN MATCHED THEN UPDATE SET note = c.note
  WHEN NOT MATCHED AND op = 'put' THEN INSERT VALUES (c.id, c.note);

-- sound both-update-halves: the old half ends a version
CREATE STREAM IF NOT EXISTS changed ON TABLE src;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
MERGE INTO dst d USING changed c ON d.id = c.id AND c.METADATA$ACTION = 'DELETE'
  WHEN MATCHED THEN UPDATE SET note = 'ended'
  WHEN NOT MATCHED AND c.METADATA$ACTION = 'INSERT' THEN INSERT VALUES (c.id, c.note);

-- flawed source-reloaded: overwritten under a mirror
CREATE STREAM IF NOT EXISTS changed ON TABLE src;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT OVERWRITE INTO src (id, note) SELECT id, note FROM other;
CREATE TASK child AFTER t AS
MERGE INTO dst d USING (SELECT * FROM changed WHERE METADATA$ACTION = 'INSERT' OR NOT METADATA$ISUPDATE) c ON d.id = c.id
  WHEN MATCHED AND c.METADATA$ACTION = 'DELETE' THEN DELETE
  WHEN MATCHED THEN UPDATE SET note = c.note
  WHEN NOT MATCHED AND c.METADATA$ACTION = 'INSERT' THEN INSERT VALUES (c.id, c.note);

-- sound source-reloaded: one row is kept for each key
CREATE STREAM IF NOT EXISTS changed ON TABLE src;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT OVERWRITE INTO src (id, note) SELECT id, note FROM other;
CREATE TASK child AFTER t AS
MERGE INTO dst d USING (SELECT * FROM changed QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY METADATA$ACTION DESC) = 1) c ON d.id = c.id
  WHEN MATCHED AND c.METADATA$ACTION = 'DELETE' THEN DELETE
  WHEN MATCHED THEN UPDATE SET note = c.note
  WHEN NOT MATCHED AND c.METADATA$ACTION = 'INSERT' THEN INSERT VALUES (c.id, c.note);

-- flawed action-ignored: a plain INSERT
CREATE STREAM IF NOT EXISTS changed ON TABLE src;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO dst SELECT id, note FROM changed;

-- flawed action-ignored: a MERGE inserts a delete that matches nothing
CREATE STREAM IF NOT EXISTS changed ON TABLE src;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
MERGE INTO dst d USING (SELECT * FROM changed WHERE METADATA$ACTION = 'INSERT' OR NOT METADATA$ISUPDATE) c ON d.id = c.id
  WHEN MATCHED AND c.METADATA$ACTION = 'DELETE' THEN DELETE
  WHEN NOT MATCHED THEN INSERT VALUES (c.id, c.note);

-- sound action-ignored: an audit trail
CREATE STREAM IF NOT EXISTS changed ON TABLE src;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO dst SELECT id, METADATA$ACTION FROM changed;

-- sound action-ignored: a view that filters
CREATE STREAM IF NOT EXISTS changed ON TABLE src;
CREATE VIEW v AS SELECT id, note FROM changed WHERE METADATA$ACTION = 'INSERT';
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO dst SELECT * FROM v;

-- flawed impossible-action: UPDATE
CREATE STREAM IF NOT EXISTS changed ON TABLE src;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO dst SELECT id, note FROM changed c WHERE c.METADATA$ACTION = 'UPDATE';

-- flawed impossible-action: lower case, in a quoted body
CREATE STREAM IF NOT EXISTS changed ON TABLE src;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
EXECUTE IMMEDIATE 'INSERT INTO dst SELECT id, note FROM changed WHERE METADATA$ACTION = ''insert''';

-- sound impossible-action: both real actions
CREATE STREAM IF NOT EXISTS changed ON TABLE src;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO dst SELECT id, note FROM changed WHERE METADATA$ACTION IN ('INSERT', 'DELETE');

-- flawed updates-missed: a task corrects the source
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
MERGE INTO dst d USING added c ON d.id = c.id
  WHEN MATCHED THEN UPDATE SET note = c.note
  WHEN NOT MATCHED THEN INSERT VALUES (c.id, c.note);
CREATE TASK u SCHEDULE = '5 MINUTE' AS
UPDATE src SET note = TRIM(note);

-- sound updates-missed: the consumer marks what it took
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
BEGIN
  BEGIN TRANSACTION;
  INSERT INTO dst SELECT id, note FROM added;
  UPDATE src SET note = 'taken' WHERE id IN (SELECT id FROM added);
  COMMIT;
END;

-- flawed star-from-stream: into a copy of the source
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TABLE twin LIKE src;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO twin SELECT * FROM added;

-- sound star-from-stream: the metadata is excluded
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TABLE twin LIKE src;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO twin SELECT * EXCLUDE (METADATA$ACTION, METADATA$ISUPDATE, METADATA$ROW_ID) FROM added;

-- flawed rows-left-out: an inner join
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO dst SELECT a.id, o.note FROM added a JOIN other o ON a.id = o.id;

-- sound rows-left-out: a filter on metadata
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO dst SELECT id, note FROM added WHERE METADATA$ACTION = 'INSERT';

-- flawed duplicate-keys: no row is picked
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
MERGE INTO dst d USING added c ON d.id = c.id
  WHEN MATCHED THEN UPDATE SET note = c.note
  WHEN NOT MATCHED THEN INSERT VALUES (c.id, c.note);

-- sound duplicate-keys: one row is picked
CREATE STREAM IF NOT EXISTS changed ON TABLE src;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
MERGE INTO dst d USING (SELECT * FROM changed QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY METADATA$ACTION DESC) = 1) c ON d.id = c.id
  WHEN MATCHED AND c.METADATA$ACTION = 'DELETE' THEN DELETE
  WHEN MATCHED THEN UPDATE SET note = c.note
  WHEN NOT MATCHED AND c.METADATA$ACTION = 'INSERT' THEN INSERT VALUES (c.id, c.note);

-- flawed nullable-key: both sides may be NULL
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
MERGE INTO dst d USING added c ON d.note = c.note
  WHEN NOT MATCHED THEN INSERT VALUES (c.id, c.note);

-- sound nullable-key: the key is NOT NULL
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
MERGE INTO dst d USING added c ON d.id = c.id
  WHEN NOT MATCHED THEN INSERT VALUES (c.id, c.note);

-- flawed narrow-target: shorter text
CREATE TABLE tight (id INT, note VARCHAR(5));
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO tight SELECT id, note FROM added;

-- flawed narrow-target: NOT NULL, in a MERGE
CREATE TABLE tight (id INT, note STRING NOT NULL);
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
MERGE INTO tight d USING added c ON d.id = c.id
  WHEN NOT MATCHED THEN INSERT (note, id) VALUES (c.note, c.id);

-- flawed narrow-target: text into a date
CREATE TABLE tight (id INT, note DATE);
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO tight SELECT id, note FROM added;

-- sound narrow-target: the rows are sifted first
CREATE TABLE tight (id INT, note STRING NOT NULL);
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO tight SELECT id, note FROM added WHERE note IS NOT NULL;

-- sound narrow-target: the value is cut to fit
CREATE TABLE tight (id INT, note VARCHAR(5));
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO tight SELECT id, LEFT(note, 5) FROM added;

-- flawed fragile-cast: text to a number
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO dst SELECT note::INT, note FROM added;

-- sound fragile-cast: TRY_CAST
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO dst SELECT TRY_CAST(note AS INT), note FROM added;

-- flawed first-rows-missed: rows before the stream
INSERT INTO src (id) VALUES (1);
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO dst SELECT id, note FROM added;

-- sound first-rows-missed: a first load of the target
INSERT INTO src (id) VALUES (1);
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
INSERT INTO dst SELECT id, note FROM src;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO dst SELECT id, note FROM added;

-- flawed shared-stream: through a table function
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE FUNCTION fresh() RETURNS TABLE (id INT, note STRING) AS 'SELECT id, note FROM added';
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO dst SELECT id, note FROM added;
CREATE TASK u SCHEDULE = '5 MINUTE' AS
INSERT INTO other SELECT id, note FROM TABLE(fresh());

-- flawed narrow-target: behind a view, in a column that was added later
CREATE TABLE wide (id INT);
ALTER TABLE wide ADD COLUMN code VARCHAR(40);
CREATE TABLE slim (id INT, short_code VARCHAR(4));
CREATE STREAM IF NOT EXISTS added ON TABLE wide APPEND_ONLY = TRUE;
CREATE VIEW v AS SELECT id, code AS label FROM added;
CREATE TASK t SCHEDULE = '5 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('added') AS
INSERT INTO slim SELECT id, label FROM v;

-- flawed unknown-name: in the first of two overloads with as many parameters
CREATE PROCEDURE p(n INT) RETURNS STRING AS $$ BEGIN INSERT INTO dst SELECT id, nose FROM src; END $$;
CREATE PROCEDURE p(s STRING) RETURNS STRING AS $$ BEGIN INSERT INTO dst SELECT id, note FROM src; END $$;
