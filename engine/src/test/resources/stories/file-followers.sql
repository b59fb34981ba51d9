-- ## A directory table and its stream see files come, change and go, at a refresh
CREATE STAGE dock DIRECTORY = (ENABLE = TRUE) FILE_FORMAT = (COMPRESSION = NONE);
CREATE STREAM s ON STAGE dock;
CREATE TABLE seen (path STRING);
COPY INTO @dock/a FROM (SELECT 1) SINGLE = TRUE;
COPY INTO @dock/b FROM (SELECT 2) SINGLE = TRUE;
SELECT SYSTEM$STREAM_HAS_DATA('s');
--> FALSE
ALTER STAGE dock REFRESH;
--> dock/a | REGISTERED_NEW
--> dock/b | REGISTERED_NEW
SELECT * EXCLUDE (last_modified, md5, etag) FROM s LIMIT 1;
--> a | 2 | https://freshet.invalid/api/files/DEMO/PUBLIC/DOCK/a | INSERT | FALSE |
INSERT INTO seen SELECT relative_path FROM s;
REMOVE @dock/a;
COPY INTO @dock/b FROM (SELECT 22) SINGLE = TRUE OVERWRITE = TRUE;
SELECT d.relative_path, size FROM DIRECTORY(@dock) d;
--> a | 2
--> b | 2
ALTER STAGE dock REFRESH;
SELECT relative_path, size, METADATA$ACTION, METADATA$ISUPDATE FROM s;
--> a | 2 | DELETE | FALSE
--> b | 2 | DELETE | FALSE
--> b | 3 | INSERT | FALSE
SHOW STREAMS ->> SELECT "source_type", "mode" FROM $1;
--> Stage | DEFAULT
CREATE STREAM x ON STAGE dock APPEND_ONLY = TRUE;
--! cannot have
CREATE STREAM x ON STAGE dock SHOW_INITIAL_ROWS = TRUE;
--! cannot have
CREATE STREAM x ON STAGE dock AT (OFFSET => 0);
--! cannot have
CREATE STAGE bare;
CREATE STREAM x ON STAGE bare;
--! DIRECTORY not enabled for the stage BARE
SELECT * FROM DIRECTORY(@bare);
--! DIRECTORY not enabled
ALTER STAGE bare SET DIRECTORY = (ENABLE = TRUE);
CREATE STREAM x ON STAGE bare;

-- ## An automatic refresh comes half a minute after the file, and can trigger a task
CREATE STAGE dock DIRECTORY = (ENABLE = TRUE AUTO_REFRESH = TRUE);
CREATE STREAM s ON STAGE dock;
CREATE TABLE seen (path STRING);
CREATE TASK note WAREHOUSE = compute_wh WHEN SYSTEM$STREAM_HAS_DATA('s') AS INSERT INTO seen SELECT relative_path FROM s;
ALTER TASK note RESUME;
COPY INTO @dock/a FROM (SELECT 1) SINGLE = TRUE;
CALL SYSTEM$WAIT(29);
SELECT COUNT(*) FROM DIRECTORY(@dock);
--> 0
CALL SYSTEM$WAIT(5);
SELECT path FROM seen;
--> a

-- ## A pipe loads the files that arrive after it, skips bad ones, and needs no warehouse
CREATE STAGE dock URL = 'azure://harbour/in/';
CREATE TABLE t (n INT);
COPY INTO @dock/early FROM (SELECT 1) SINGLE = TRUE;
CREATE PIPE p AUTO_INGEST = TRUE ERROR_INTEGRATION = pager AS COPY INTO t FROM @dock;
COPY INTO @dock/good FROM (SELECT 2) SINGLE = TRUE;
COPY INTO @dock/bad FROM (SELECT '3' UNION ALL SELECT 'x') SINGLE = TRUE;
ALTER WAREHOUSE compute_wh SUSPEND;
CALL SYSTEM$WAIT(29);
SELECT SYSTEM$PIPE_STATUS('p');
--> {"executionState":"RUNNING","oldestFileTimestamp":"2026-01-05T00:00:00.005Z","pendingFileCount":2}
CALL SYSTEM$WAIT(2);
SHOW WAREHOUSES ->> SELECT "state" FROM $1;
--> SUSPENDED
SELECT n FROM t;
--> 2
SELECT file_name, status, pipe_name FROM TABLE(INFORMATION_SCHEMA.COPY_HISTORY(TABLE_NAME => 't', START_TIME => '2026-01-05'));
--> good | Loaded | P
--> bad | Load failed | P
SELECT PARSE_JSON(body):messages[0].fileName::STRING FROM TABLE(FRESHET_OUTBOX());
--> bad

-- ## A pipe's COPY has fewer options, and cannot be edited
CREATE STAGE dock;
CREATE TABLE t (n INT);
CREATE PIPE p AS COPY INTO t FROM @dock FILES = ('a');
--! Invalid copy option
CREATE PIPE p AS COPY INTO t FROM @dock FORCE = TRUE;
--! Invalid copy option
CREATE PIPE p AS COPY INTO t FROM @dock PURGE = TRUE;
--! Invalid copy option
CREATE PIPE p AS COPY INTO t FROM @dock SIZE_LIMIT = 5;
--! Invalid copy option
CREATE PIPE p AS COPY INTO t FROM @dock VALIDATION_MODE = RETURN_ERRORS;
--! Invalid copy option
CREATE PIPE p AS COPY INTO t FROM @dock ON_ERROR = ABORT_STATEMENT;
--! Invalid copy option
CREATE PIPE p AS SELECT 1;
--! must be a COPY
CREATE PIPE p AS COPY INTO nowhere FROM @dock;
--! does not exist
CREATE PIPE p AS COPY INTO t FROM @dock;
ALTER PIPE p SET DEFINITION = 'COPY INTO t FROM @dock/other';
--! invalid property
SHOW PIPES ->> SELECT "name", "definition" FROM $1;
--> P | COPY INTO t FROM @dock
DROP TABLE t;
SELECT PARSE_JSON(SYSTEM$PIPE_STATUS('p')):executionState::STRING;
--> STOPPED_MISSING_TABLE

-- ## A pipe remembers names for 14 days, apart from its table
CREATE STAGE dock;
CREATE TABLE t (n INT);
CREATE PIPE p AUTO_INGEST = TRUE AS COPY INTO t FROM @dock;
COPY INTO @dock/a FROM (SELECT 1);
COPY INTO @dock/b FROM (SELECT 'x');
CALL SYSTEM$WAIT(1, 'MINUTES');
COPY INTO t FROM @dock/a;
SELECT LISTAGG(n) FROM t;
--> 11
TRUNCATE t;
COPY INTO @dock/b FROM (SELECT 2) OVERWRITE = TRUE;
ALTER PIPE p REFRESH;
--> (no rows)
CREATE OR REPLACE PIPE p AUTO_INGEST = TRUE AS COPY INTO t FROM @dock;
ALTER PIPE p REFRESH;
CALL SYSTEM$WAIT(15, 'DAYS');
COPY INTO @dock/a FROM (SELECT 3) OVERWRITE = TRUE;
CALL SYSTEM$WAIT(1, 'MINUTES');
SELECT LISTAGG(n) FROM t;
--> 123

-- ## REFRESH queues the last week's unloaded files, and a pause holds the queue
CREATE STAGE dock;
CREATE TABLE t (n INT);
CREATE PIPE p AS COPY INTO t FROM @dock;
COPY INTO @dock/x/old FROM (SELECT 1) SINGLE = TRUE;
CALL SYSTEM$WAIT(8, 'DAYS');
COPY INTO @dock/x/copied FROM (SELECT 2) SINGLE = TRUE;
COPY INTO @dock/x/new FROM (SELECT 3) SINGLE = TRUE;
COPY INTO @dock/y/new FROM (SELECT 4) SINGLE = TRUE;
COPY INTO t FROM @dock/x/copied;
ALTER PIPE p REFRESH PREFIX = 'x/';
--> x/new | SENT
ALTER PIPE p SET PIPE_EXECUTION_PAUSED = TRUE;
CALL SYSTEM$WAIT(1, 'HOURS');
SELECT SYSTEM$PIPE_STATUS('p');
--> {"executionState":"PAUSED","oldestFileTimestamp":"2026-01-13T00:00:00.008Z","pendingFileCount":1}
ALTER PIPE p SET PIPE_EXECUTION_PAUSED = FALSE;
CALL SYSTEM$WAIT(1, 'MINUTES');
SELECT LISTAGG(n) FROM t;
--> 23
ALTER PIPE p SET PIPE_EXECUTION_PAUSED = TRUE;
CALL SYSTEM$WAIT(15, 'DAYS');
ALTER PIPE p SET PIPE_EXECUTION_PAUSED = FALSE;
--! stale
SELECT SYSTEM$PIPE_FORCE_RESUME('p', 'staleness_check_override');
SELECT SYSTEM$PIPE_STATUS('p');
--> {"executionState":"RUNNING","pendingFileCount":0}

-- ## An external table knows the files of its last refresh, and its stream only inserts
CREATE STAGE lake URL = 's3://harbour/';
COPY INTO @lake/in/a FROM (SELECT 1, 'x') SINGLE = TRUE;
COPY INTO @lake/out/z FROM (SELECT 9, 'z') SINGLE = TRUE;
CREATE EXTERNAL TABLE e (id INT AS (VALUE:c1::INT)) WITH LOCATION = @lake/in/ FILE_FORMAT = (TYPE = CSV) PATTERN = '.*/[a-c]';
CREATE STREAM s ON EXTERNAL TABLE e INSERT_ONLY = TRUE;
COPY INTO @lake/in/b FROM (SELECT 2, 'y') SINGLE = TRUE;
COPY INTO @lake/in/c FROM (SELECT 3, 'y') SINGLE = TRUE;
COPY INTO @lake/in/d FROM (SELECT 4, 'y') SINGLE = TRUE;
SELECT *, METADATA$FILENAME FROM e;
--> {"c1":"1","c2":"x"} | 1 | in/a
ALTER EXTERNAL TABLE e REFRESH;
REMOVE @lake/in/c;
COPY INTO @lake/in/a FROM (SELECT 1, 'x' UNION ALL SELECT 5, 'x') SINGLE = TRUE OVERWRITE = TRUE;
ALTER EXTERNAL TABLE e REFRESH;
SELECT * EXCLUDE value FROM s;
--> 2 | INSERT | FALSE |  | in/b
--> 1 | INSERT | FALSE |  | in/a
--> 5 | INSERT | FALSE |  | in/a
SHOW STREAMS ->> SELECT "source_type", "mode" FROM $1;
--> External Table | INSERT_ONLY
DELETE FROM e;
--! not supported on external table
CREATE STREAM x ON EXTERNAL TABLE e;
--! must have INSERT_ONLY
CREATE TABLE t (n INT);
CREATE STREAM x ON TABLE t INSERT_ONLY = TRUE;
--! can only be created on external tables
CREATE STAGE dock;
CREATE EXTERNAL TABLE x LOCATION = @dock FILE_FORMAT = (TYPE = JSON);
--! internal stage
CREATE EXTERNAL TABLE x (id INT AS (nothing)) LOCATION = @lake FILE_FORMAT = (TYPE = JSON);
--! invalid identifier

-- ## An Iceberg table of Snowflake's is an ordinary source, and other kinds are refused when read
CREATE ICEBERG TABLE own (n INT) CATALOG = 'SNOWFLAKE';
CREATE STREAM s ON TABLE own;
INSERT INTO own VALUES (1);
SELECT n FROM s;
--> 1
CREATE ICEBERG TABLE theirs CATALOG = 'glue';
CREATE STREAM x ON TABLE theirs INSERT_ONLY = TRUE;
SELECT * FROM x;
--? Iceberg tables with an external catalog
CREATE EVENT TABLE events;
CREATE STREAM y ON EVENT TABLE events;
SELECT * FROM y;
--? event tables

-- ## A file format may repeat an option, but not contradict itself
CREATE FILE FORMAT twice SKIP_HEADER = 1 SKIP_HEADER = 1;
CREATE FILE FORMAT torn SKIP_HEADER = 1 SKIP_HEADER = 2;
--! duplicate property 'SKIP_HEADER'

-- ## A pipe stops for good when its stage is replaced, and when its URL changes
CREATE TABLE t (line STRING);
CREATE STAGE a URL = 's3://b/a/';
CREATE STAGE b URL = 's3://b/b/';
CREATE PIPE of_a AUTO_INGEST = TRUE AS COPY INTO t FROM @a;
CREATE PIPE of_b AUTO_INGEST = TRUE AS COPY INTO t FROM @b;
CREATE OR REPLACE STAGE a URL = 's3://b/a/';
ALTER STAGE b SET URL = 's3://b/c/';
COPY INTO @a/1 FROM (SELECT 'x');
COPY INTO @b/1 FROM (SELECT 'x');
CALL SYSTEM$WAIT(5, 'MINUTES');
SELECT PARSE_JSON(SYSTEM$PIPE_STATUS('of_a')):executionState::STRING, PARSE_JSON(SYSTEM$PIPE_STATUS('of_b')):executionState::STRING, (SELECT COUNT(*) FROM t);
--> STOPPED_STAGE_DROPPED | STOPPED_STAGE_ALTERED | 0

-- ## What can and cannot be changed about a pipe and its table
CREATE TABLE t (n INT);
CREATE STAGE s;
CREATE ROLE other;
CREATE PIPE p AS COPY INTO t FROM @s;
CREATE OR ALTER PIPE p COMMENT = 'new' AS copy into t  from @s;
CREATE OR ALTER PIPE p AUTO_INGEST = TRUE AS COPY INTO t FROM @s;
--! cannot change
CREATE OR ALTER PIPE p AS COPY INTO t FROM @s/sub;
--! cannot change
ALTER PIPE p SET LOG_EVENT_LEVEL = INFO;
ALTER TABLE t ADD CONSTRAINT positive CHECK (n > 0) ENABLE NOVALIDATE;
--! because it has active pipes
GRANT OWNERSHIP ON PIPE p TO ROLE other;
--! not in paused state
ALTER PIPE p SET PIPE_EXECUTION_PAUSED = TRUE;
GRANT OWNERSHIP ON PIPE p TO ROLE other;
ALTER PIPE p SET PIPE_EXECUTION_PAUSED = FALSE;
--! changed its owner
SELECT SYSTEM$PIPE_FORCE_RESUME('p');
--> Pipe resumed.

-- ## A streaming pipe is created and listed
CREATE TABLE t (n INT);
CREATE PIPE p AS COPY INTO t FROM (SELECT $1:n::INT FROM TABLE(DATA_SOURCE(TYPE => 'STREAMING')));
SHOW PIPES ->> SELECT "name" FROM $1;
--> P
ALTER PIPE p REFRESH;
--? DATA_SOURCE

-- ## An external table refreshes itself unless it says otherwise
CREATE STAGE s URL = 's3://b/in/';
CREATE EXTERNAL TABLE usual LOCATION = @s FILE_FORMAT = (TYPE = CSV);
CREATE EXTERNAL TABLE manual LOCATION = @s FILE_FORMAT = (TYPE = CSV) AUTO_REFRESH = FALSE;
COPY INTO @s/a FROM (SELECT 1);
CALL SYSTEM$WAIT(1, 'MINUTES');
SELECT (SELECT COUNT(*) FROM usual), (SELECT COUNT(*) FROM manual);
--> 1 | 0
