-- Each probe starts with "-- ## id: question", and runs in an empty schema. What a statement under
-- "-- observe" gives, or that it fails, is compared. No answer is written here: Freshet's own engine
-- gives it. A probe with no statement cannot be tried with SQL, and its comment says why.

-- ## unused-stream: Does DML consume a stream that it names, but never reads?
CREATE TABLE t (n INT);
CREATE TABLE sink (n INT);
CREATE STREAM s ON TABLE t;
INSERT INTO t VALUES (1);
INSERT INTO sink SELECT n FROM s WHERE FALSE;
-- observe
SELECT COUNT(*) FROM s;

-- ## stream-order: In which order does a stream give the halves of an update, and its rows?
CREATE TABLE t AS SELECT 1 AS n;
CREATE STREAM s ON TABLE t;
UPDATE t SET n = 2;
INSERT INTO t VALUES (4);
INSERT INTO t VALUES (3);
-- observe
SELECT n, METADATA$ACTION FROM s;

-- ## stale-at-once: Is a stream stale as soon as its stale_after has passed?
CREATE TABLE t (n INT) DATA_RETENTION_TIME_IN_DAYS = 0 MAX_DATA_EXTENSION_TIME_IN_DAYS = 0;
-- observe
CREATE STREAM s ON TABLE t;
INSERT INTO t VALUES (1);
CALL SYSTEM$WAIT(10);
-- observe
SELECT COUNT(*) FROM s;

-- ## view-filter: Is a row that enters a view's filter an insert, and no update?
CREATE TABLE t AS SELECT 1 AS n;
CREATE VIEW v AS SELECT n FROM t WHERE n > 1;
CREATE STREAM s ON VIEW v;
UPDATE t SET n = 2;
-- observe
SELECT METADATA$ACTION, METADATA$ISUPDATE FROM s;

-- ## view-kinds: Which views can have a stream?
CREATE TABLE t (n INT, list ARRAY);
CREATE VIEW ranked AS SELECT n, RANK() OVER (ORDER BY n) AS place FROM t;
CREATE VIEW flat AS SELECT n, f.value FROM t, LATERAL FLATTEN(list) f;
CREATE VIEW united AS SELECT n FROM t UNION SELECT n + 1 FROM t;
-- observe
CREATE STREAM on_ranked ON VIEW ranked;
-- observe
CREATE STREAM on_flat ON VIEW flat;
-- observe
CREATE STREAM on_united ON VIEW united;

-- ## old-null: Can a stream be read that holds a NULL from before its column became NOT NULL?
CREATE TABLE t (n INT);
INSERT INTO t VALUES (NULL);
CREATE STREAM s ON TABLE t;
UPDATE t SET n = 1;
ALTER TABLE t ALTER COLUMN n SET NOT NULL;
-- observe
SELECT n FROM s ORDER BY n;

-- ## first-source-row: Which of several source rows does an UPDATE take?
CREATE TABLE t AS SELECT 1 AS id, 0::INT AS n;
-- observe
UPDATE t SET n = s.n FROM (SELECT * FROM VALUES (1, 20), (1, 10), (1, 30)) s (id, n) WHERE t.id = s.id;
-- observe
SELECT n FROM t;

-- ## failed-call: Does a CALL that fails in a transaction leave its earlier writes there?
CREATE TABLE t (n INT);
CREATE PROCEDURE p() RETURNS INT AS $$ BEGIN INSERT INTO t VALUES (1); INSERT INTO t SELECT 1 / 0; END $$;
BEGIN TRANSACTION;
-- observe
CALL p();
COMMIT;
-- observe
SELECT COUNT(*) FROM t;

-- ## ddl-in-transaction: Does creating a stream, or renaming a table, commit the open transaction?
CREATE TABLE t (n INT);
CREATE TABLE other (n INT) CHANGE_TRACKING = TRUE;
BEGIN TRANSACTION;
INSERT INTO t VALUES (1);
CREATE STREAM s ON TABLE other;
ROLLBACK;
BEGIN TRANSACTION;
INSERT INTO t VALUES (2);
ALTER TABLE other RENAME TO renamed;
ROLLBACK;
-- observe
SELECT n FROM t ORDER BY n;

-- ## row-count: Does SQLROWCOUNT add up the counts of a MERGE?
CREATE TABLE t AS SELECT 1 AS n;
-- observe
EXECUTE IMMEDIATE $$
BEGIN
  MERGE INTO t USING (SELECT * FROM VALUES (1), (2), (3)) s (n) ON t.n = s.n
  WHEN MATCHED THEN UPDATE SET n = 9 WHEN NOT MATCHED THEN INSERT VALUES (s.n);
  RETURN SQLROWCOUNT;
END $$;

-- ## dynamic-variables: Does dynamic SQL see its caller's variables?
-- observe
EXECUTE IMMEDIATE $$ DECLARE n INT DEFAULT 1; BEGIN EXECUTE IMMEDIATE 'SELECT :n'; RETURN 'it does'; END $$;

-- ## text-arithmetic: Does text in arithmetic become FLOAT?
CREATE TABLE t AS SELECT '1.5' AS text;
-- observe
SELECT TYPEOF((text + 1)::VARIANT) FROM t;

-- ## hierarchy-order: Does CONNECT BY give its rows depth first?
CREATE TABLE t AS SELECT * FROM (VALUES (1, NULL), (2, 1), (3, 1), (4, 2)) v (id, parent);
-- observe
SELECT id FROM t START WITH parent IS NULL CONNECT BY parent = PRIOR id;

-- ## pivot-order: Does PIVOT over ANY sort its columns by value?
CREATE TABLE t AS SELECT * FROM (VALUES ('b', 1), ('a', 2)) v (kind, n);
-- observe
SELECT * FROM t PIVOT (SUM(n) FOR kind IN (ANY));

-- ## asof-tie: Which of several right rows that tie does an ASOF join take?
CREATE TABLE a AS SELECT 5 AS moment;
CREATE TABLE b AS SELECT * FROM (VALUES (1, 'first'), (1, 'last')) v (moment, label);
-- observe
SELECT label FROM a ASOF JOIN b MATCH_CONDITION (a.moment >= b.moment);

-- ## pattern-choice: Does the pattern a b | c mean a (b | c)?
CREATE TABLE t AS SELECT * FROM (VALUES (1, 'c'), (2, 'a'), (3, 'c')) v (n, kind);
-- observe
SELECT * FROM t MATCH_RECOGNIZE (
  ORDER BY n MEASURES MIN(n) AS low, MAX(n) AS high PATTERN (a b | c)
  DEFINE a AS kind = 'a', b AS kind = 'b', c AS kind = 'c') ORDER BY low;

-- ## replaced-parent: Does a task that is replaced keep its children?
CREATE TASK root WAREHOUSE = {{ warehouse }} SCHEDULE = '600 MINUTES' AS SELECT 1;
CREATE TASK child WAREHOUSE = {{ warehouse }} AFTER root AS SELECT 2;
ALTER TASK child RESUME;
CREATE OR REPLACE TASK root WAREHOUSE = {{ warehouse }} SCHEDULE = '600 MINUTES' AS SELECT 3;
SHOW TASKS LIKE 'child';
-- observe
SELECT "state", CONTAINS("predecessors"::STRING, 'ROOT') FROM TABLE(RESULT_SCAN(LAST_QUERY_ID()));

-- ## started-task-altered: Can a started task that stands alone be altered?
CREATE TASK alone WAREHOUSE = {{ warehouse }} SCHEDULE = '600 MINUTES' AS SELECT 1;
ALTER TASK alone RESUME;
-- observe
ALTER TASK alone SET SCHEDULE = '700 MINUTES';

-- ## odd-conditions: Is a run skipped if its WHEN is NULL, and does it fail if its WHEN does?
CREATE TASK unknown WAREHOUSE = {{ warehouse }} WHEN NULL = 1 AS SELECT 1;
CREATE TASK failing WAREHOUSE = {{ warehouse }} WHEN SYSTEM$STREAM_HAS_DATA('absent') AS SELECT 1;
EXECUTE TASK unknown;
EXECUTE TASK failing;
CALL SYSTEM$WAIT(20);
-- observe
SELECT name, state FROM {{ history }} ORDER BY name;

-- ## open-transaction: Does a run fail if it leaves a transaction open?
CREATE TABLE t (n INT);
CREATE TASK careless WAREHOUSE = {{ warehouse }} AS
  EXECUTE IMMEDIATE $$ BEGIN BEGIN TRANSACTION; INSERT INTO t VALUES (1); END $$;
EXECUTE TASK careless;
CALL SYSTEM$WAIT(20);
-- observe
SELECT state, (SELECT COUNT(*) FROM t) FROM {{ history }};

-- ## overlapped-time: Does a scheduled time that meets an earlier run stay out of the history?
CREATE TASK slow WAREHOUSE = {{ warehouse }} SCHEDULE = '10 SECONDS' AS CALL SYSTEM$WAIT(25);
ALTER TASK slow RESUME;
CALL SYSTEM$WAIT(60);
ALTER TASK slow SUSPEND;
-- observe
SELECT COUNT_IF(state = 'SUCCEEDED') > 0, COUNT_IF(state = 'SKIPPED') > 0 FROM {{ history }};

-- ## trigger-delay: Does a triggered run start within five seconds of its change?
CREATE TABLE t (at_time TIMESTAMP_LTZ);
CREATE TABLE delays (seconds INT);
CREATE STREAM s ON TABLE t;
CREATE TASK follow WAREHOUSE = {{ warehouse }} WHEN SYSTEM$STREAM_HAS_DATA('s') AS
  INSERT INTO delays SELECT DATEDIFF(second, at_time, CURRENT_TIMESTAMP()) FROM s;
ALTER TASK follow RESUME;
CALL SYSTEM$WAIT(35);
INSERT INTO t SELECT CURRENT_TIMESTAMP();
CALL SYSTEM$WAIT(40);
-- observe
SELECT seconds <= 5 FROM delays;

-- ## retry-timing: Does each attempt end with the finalizer, and a retry follow within five seconds?
CREATE TASK root WAREHOUSE = {{ warehouse }} SCHEDULE = '600 MINUTES' TASK_AUTO_RETRY_ATTEMPTS = 1 AS SELECT 1 / 0;
CREATE TASK tidy WAREHOUSE = {{ warehouse }} FINALIZE = root AS SELECT 1;
ALTER TASK tidy RESUME;
EXECUTE TASK root;
CALL SYSTEM$WAIT(45);
-- observe
SELECT name FROM {{ history }} ORDER BY query_start_time;
-- observe
SELECT DATEDIFF(second, MIN(completed_time), MAX(query_start_time)) <= 5 FROM {{ history }} AND name = 'ROOT';

-- ## graph-trigger: Does the WHEN of a graph object with no schedule start its run?
CREATE TABLE t (n INT);
CREATE TABLE sink (n INT);
CREATE STREAM s ON TABLE t;
CREATE TASK root WAREHOUSE = {{ warehouse }} AS INSERT INTO sink SELECT n FROM s;
CREATE TASK GRAPH g ROOTS = (root) WHEN SYSTEM$STREAM_HAS_DATA('s');
ALTER TASK GRAPH g COMMIT;
-- observe
ALTER TASK GRAPH g RESUME;
INSERT INTO t VALUES (1);
CALL SYSTEM$WAIT(45);
-- observe
SELECT COUNT(*) FROM sink;

-- ## skip-file-share: Does SKIP_FILE_10% load a file of which exactly a tenth is bad?
CREATE STAGE files;
CREATE TABLE t (n INT);
COPY INTO @files/ten FROM (SELECT IFF(ROW_NUMBER() OVER (ORDER BY SEQ4()) = 5, 'bad', '1') FROM TABLE(GENERATOR(ROWCOUNT => 10))) SINGLE = TRUE;
COPY INTO t FROM @files ON_ERROR = 'SKIP_FILE_10%';
-- observe
SELECT COUNT(*) FROM t;

-- ## unload-rollback: Does an unloaded file stay when its transaction rolls back?
CREATE STAGE files;
BEGIN TRANSACTION;
COPY INTO @files/one FROM (SELECT 1);
ROLLBACK;
-- observe
SELECT COUNT(*) FROM @files;

-- ## bad-json: Is the rest of a line lost after a bad JSON value?
CREATE STAGE files;
CREATE TABLE t (v VARIANT);
COPY INTO @files/lines FROM (SELECT * FROM VALUES ('{"n": 1} {"n": oops} {"n": 2}'), ('{"n": 3}'))
  FILE_FORMAT = (TYPE = CSV FIELD_DELIMITER = NONE) SINGLE = TRUE;
COPY INTO t FROM @files FILE_FORMAT = (TYPE = JSON) ON_ERROR = CONTINUE;
-- observe
SELECT v:n::INT FROM t ORDER BY 1;

-- ## automatic-mode: Which mode does a dynamic table choose for a plain query?
CREATE TABLE t (n INT);
CREATE DYNAMIC TABLE d TARGET_LAG = DOWNSTREAM WAREHOUSE = {{ warehouse }} AS SELECT n FROM t;
SHOW DYNAMIC TABLES LIKE 'd';
-- observe
SELECT "refresh_mode" FROM TABLE(RESULT_SCAN(LAST_QUERY_ID()));

-- ## refresh-times: Do the refreshes for a lag of a minute come at multiples of 48 seconds?
CREATE TABLE t (n INT);
CREATE DYNAMIC TABLE d TARGET_LAG = '1 MINUTE' WAREHOUSE = {{ warehouse }} AS SELECT n FROM t;
CALL SYSTEM$WAIT(110);
-- observe
SELECT DISTINCT MOD(DATE_PART(epoch_second, data_timestamp), 48) = 0
FROM TABLE(INFORMATION_SCHEMA.DYNAMIC_TABLE_REFRESH_HISTORY())
WHERE schema_name = CURRENT_SCHEMA() AND refresh_trigger = 'SCHEDULED';

-- ## pipe-delay: Does a pipe load a file 30 seconds after it arrives?
-- It needs a bucket that sends notifications.

-- ## flush-beat: Does a streaming client flush all its channels together?
-- It needs a streaming client.
