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

-- ## initial-rows: Has a stream data while its initial rows are not consumed?
CREATE TABLE t AS SELECT 1 AS n;
CREATE STREAM s ON TABLE t SHOW_INITIAL_ROWS = TRUE;
-- observe
SELECT SYSTEM$STREAM_HAS_DATA('s');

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

-- ## travel-to-statement: Does Time Travel to a statement of a transaction see what that wrote?
CREATE TABLE t (n INT);
BEGIN TRANSACTION;
INSERT INTO t VALUES (1);
SET first_insert = LAST_QUERY_ID();
INSERT INTO t VALUES (2);
COMMIT;
-- observe
SELECT COUNT(*) FROM t AT (STATEMENT => $first_insert);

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

-- ## failed-ddl: Does DDL that fails on a missing table commit the open transaction?
CREATE TABLE t (n INT);
BEGIN TRANSACTION;
INSERT INTO t VALUES (1);
-- observe
DROP TABLE absent;
ROLLBACK;
-- observe
SELECT COUNT(*) FROM t;

-- ## error-rows: Do rejected rows roll back with their statement, and does a filter reject any?
CREATE TABLE t (n INT) ERROR_LOGGING = TRUE;
CREATE TABLE texts AS SELECT * FROM (VALUES ('1'), ('bad')) v (text);
BEGIN TRANSACTION;
INSERT INTO t SELECT text::INT FROM texts;
ROLLBACK;
-- observe
SELECT COUNT(*) FROM ERROR_TABLE(t);
-- observe
INSERT INTO t SELECT 1 FROM texts WHERE text::INT > 0;

-- ## commit-time: Is a row's commit time NULL until its transaction commits?
CREATE TABLE t (n INT) ROW_TIMESTAMP = TRUE;
BEGIN TRANSACTION;
INSERT INTO t VALUES (1);
-- observe
SELECT METADATA$ROW_LAST_COMMIT_TIME IS NULL FROM t;
COMMIT;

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

-- ## timestamp-in-view: Does TIMESTAMP in a view follow the session that reads it?
CREATE VIEW v AS SELECT TYPEOF('2026-01-05'::TIMESTAMP::VARIANT) AS kind;
ALTER SESSION SET TIMESTAMP_TYPE_MAPPING = TIMESTAMP_TZ;
-- observe
SELECT kind FROM v;
ALTER SESSION UNSET TIMESTAMP_TYPE_MAPPING;

-- ## parent-lookup: Is a bare name after AFTER looked for in the task's own schema?
SET own_schema = CURRENT_SCHEMA();
SET child = CURRENT_SCHEMA() || '.CHILD';
CREATE TASK root WAREHOUSE = {{ warehouse }} SCHEDULE = '600 MINUTES' AS SELECT 1;
USE SCHEMA INFORMATION_SCHEMA;
-- observe
CREATE TASK IDENTIFIER($child) WAREHOUSE = {{ warehouse }} AFTER root AS SELECT 2;
USE SCHEMA IDENTIFIER($own_schema);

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

-- ## child-timeout: Is a child held to its root's timeout, counted from its own start?
CREATE TASK root WAREHOUSE = {{ warehouse }} SCHEDULE = '600 MINUTES' USER_TASK_TIMEOUT_MS = 20000 AS CALL SYSTEM$WAIT(12);
CREATE TASK short WAREHOUSE = {{ warehouse }} AFTER root AS CALL SYSTEM$WAIT(12);
CREATE TASK long WAREHOUSE = {{ warehouse }} AFTER root AS CALL SYSTEM$WAIT(30);
ALTER TASK short RESUME;
ALTER TASK long RESUME;
EXECUTE TASK root;
CALL SYSTEM$WAIT(60);
-- observe
SELECT name, state FROM {{ history }} ORDER BY name;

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

-- ## empty-commit: Does a COMMIT of a graph object with nothing pending keep its version?
CREATE TASK root WAREHOUSE = {{ warehouse }} AS SELECT 1;
CREATE TASK GRAPH g ROOTS = (root) SCHEDULE = '600 MINUTES';
ALTER TASK GRAPH g COMMIT;
ALTER TASK GRAPH g COMMIT;
SHOW COMMITTED TASKS;
-- observe
SELECT "version" FROM TABLE(RESULT_SCAN(LAST_QUERY_ID()));

-- ## committed-member: Can a member of a graph object be resumed or executed by itself?
CREATE TASK root WAREHOUSE = {{ warehouse }} AS SELECT 1;
CREATE TASK GRAPH g ROOTS = (root) SCHEDULE = '600 MINUTES';
ALTER TASK GRAPH g COMMIT;
-- observe
ALTER TASK root RESUME;
-- observe
EXECUTE TASK root;

-- ## one-file: Does a small unload write one file, though it is over MAX_FILE_SIZE?
CREATE STAGE files;
COPY INTO @files FROM (SELECT SEQ4() FROM TABLE(GENERATOR(ROWCOUNT => 2000))) MAX_FILE_SIZE = 1000;
-- observe
SELECT COUNT(DISTINCT METADATA$FILENAME) = 1 FROM @files;

-- ## purge-rollback: Does a file stay if the COPY that would purge it is rolled back?
CREATE STAGE files;
CREATE TABLE t (n INT);
COPY INTO @files/one FROM (SELECT 1);
BEGIN TRANSACTION;
COPY INTO t FROM @files PURGE = TRUE;
ROLLBACK;
-- observe
SELECT COUNT(*) FROM @files;

-- ## parquet-times: Does an unload to Parquet keep times to the millisecond only?
CREATE STAGE files FILE_FORMAT = (TYPE = PARQUET);
CREATE TABLE t (moment TIMESTAMP_NTZ);
COPY INTO @files/one FROM (SELECT '2026-01-05 10:00:00.123456'::TIMESTAMP_NTZ AS moment) HEADER = TRUE;
COPY INTO t FROM @files FILE_FORMAT = (TYPE = PARQUET USE_LOGICAL_TYPE = TRUE) MATCH_BY_COLUMN_NAME = CASE_INSENSITIVE;
-- observe
SELECT TO_CHAR(moment, 'HH24:MI:SS.FF6') FROM t;

-- ## evolution-rollback: Do the columns that a COPY added stay when it is rolled back?
CREATE STAGE files FILE_FORMAT = (TYPE = JSON);
CREATE TABLE t (n INT) ENABLE_SCHEMA_EVOLUTION = TRUE;
COPY INTO @files/one FROM (SELECT {'n': 1, 'added': 2});
BEGIN TRANSACTION;
COPY INTO t FROM @files MATCH_BY_COLUMN_NAME = CASE_INSENSITIVE;
ROLLBACK;
-- observe
SELECT COUNT(added) FROM t;

-- ## xml-object: Does any object with the keys @ and $ count as XML?
-- observe
SELECT XMLGET(PARSE_JSON('{"@": "a", "$": {"@": "b", "$": 1}}'), 'b'):"$"::INT;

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

-- ## changed-group: Does a stream on a dynamic table show a changed group as an update?
CREATE TABLE t AS SELECT 'a' AS kind, 1 AS n;
CREATE DYNAMIC TABLE d TARGET_LAG = DOWNSTREAM WAREHOUSE = {{ warehouse }} REFRESH_MODE = INCREMENTAL AS
  SELECT kind, SUM(n) AS total FROM t GROUP BY kind;
CREATE STREAM s ON DYNAMIC TABLE d;
INSERT INTO t VALUES ('a', 2);
ALTER DYNAMIC TABLE d REFRESH;
-- observe
SELECT total, METADATA$ACTION, METADATA$ISUPDATE FROM s ORDER BY total;

-- ## clock-filter: Does a refresh drop rows that time has put outside its filter, though no source changed?
CREATE TABLE t AS SELECT CURRENT_TIMESTAMP() AS moment;
CREATE DYNAMIC TABLE d TARGET_LAG = DOWNSTREAM WAREHOUSE = {{ warehouse }} AS
  SELECT moment FROM t WHERE moment > DATEADD(second, -15, CURRENT_TIMESTAMP());
CALL SYSTEM$WAIT(20);
ALTER DYNAMIC TABLE d REFRESH;
-- observe
SELECT COUNT(*) FROM d;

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
