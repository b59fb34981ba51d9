-- ## A path is a plain prefix, and each table and the user have a stage of their own
CREATE STAGE dock FILE_FORMAT = (COMPRESSION = NONE);
CREATE TABLE t (n INT);
COPY INTO @dock/a/x FROM (SELECT 1) SINGLE = TRUE;
COPY INTO @dock/ab FROM (SELECT 22) SINGLE = TRUE;
COPY INTO @dock/b FROM (SELECT 3) SINGLE = TRUE;
LIST @dock/a;
--> dock/a/x | 2 | b026324c6904b2a9cb4b88d6d61c81d1 | Mon, 5 Jan 2026 00:00:00 GMT
--> dock/ab | 3 | 2fc57d6f63a9ee7e2f21a26fa522e3b6 | Mon, 5 Jan 2026 00:00:00 GMT
REMOVE @dock/a/;
--> dock/a/x | removed
LS @dock PATTERN = '.*b' ->> SELECT "name" FROM $1;
--> dock/ab
--> dock/b
GET @dock/b file://anywhere;
--> b | 2 | DOWNLOADED | Simulated: Freshet writes no file.
COPY INTO @%t FROM (SELECT 4);
COPY INTO '@~/my files/' FROM (SELECT 5);
LIST @~ ->> SELECT "name" FROM $1;
--> my files/data_0_0_0.csv.gz
COPY INTO t;
COPY INTO t FROM @~;
SELECT n FROM t;
--> 4
--> 5
CREATE OR REPLACE STAGE dock;
LIST @dock;
--> (no rows)
LIST @quay;
--! Stage 'DEMO.PUBLIC.QUAY' does not exist

-- ## External stages share one store, which outlives them, and take no PUT
CREATE STAGE wide URL = 's3://harbour/' CREDENTIALS = (AWS_KEY_ID = 'k' AWS_SECRET_KEY = 's');
CREATE STAGE narrow URL = 's3://harbour/east' STORAGE_INTEGRATION = lake ENCRYPTION = (TYPE = 'AWS_SSE_S3');
COPY INTO @narrow/one FROM (SELECT 1) SINGLE = TRUE;
COPY INTO 's3://harbour/west/two' FROM (SELECT 2) SINGLE = TRUE;
DROP STAGE narrow;
SELECT METADATA$FILENAME, $1 FROM @wide;
--> east/one | 1
--> west/two | 2
LIST @wide/e ->> SELECT "name" FROM $1;
--> s3://harbour/east/one
DESC STAGE wide;
--> STAGE_LOCATION | URL | NULL | ["s3://harbour/"] | NULL
SHOW STAGES ->> SELECT "name", "type", "directory_enabled" FROM $1;
--> WIDE | EXTERNAL | N
PUT file://a.csv @wide;
--! not supported with external stage
CREATE STAGE bad URL = 'ftp://harbour';
--! invalid value

-- ## Unloading names its files, writes none for no rows, and overwrites only when told to
CREATE STAGE dock;
CREATE TABLE t AS SELECT 1 AS id, 'a,b' AS s, NULL::INT AS n;
COPY INTO @dock FROM t;
COPY INTO @dock/day/ FROM t;
COPY INTO @dock/part FROM t FILE_FORMAT = (COMPRESSION = NONE) HEADER = TRUE;
--> 1 | 17 | 17
COPY INTO @dock FROM t SINGLE = TRUE;
COPY INTO @dock/j FROM (SELECT OBJECT_CONSTRUCT(*) FROM t) FILE_FORMAT = (TYPE = JSON);
COPY INTO @dock/none FROM (SELECT * FROM t WHERE FALSE);
--> 0 | 0 | 0
LIST @dock ->> SELECT "name" FROM $1;
--> dock/data
--> dock/data_0_0_0.csv.gz
--> dock/day/data_0_0_0.csv.gz
--> dock/j_0_0_0.json.gz
--> dock/part_0_0_0.csv
CREATE FILE FORMAT whole_lines FIELD_DELIMITER = NONE ESCAPE_UNENCLOSED_FIELD = NONE;
SELECT $1 FROM @dock/part (FILE_FORMAT => whole_lines);
--> ID,S,N
--> 1,a\,b,\N
SELECT f.$1, f.$2, f.$3, f.$4 FROM @dock/day f;
--> 1 | a,b | NULL | NULL
COPY INTO @dock/day/ FROM t;
--! Files already existing
COPY INTO @dock/day/ FROM t OVERWRITE = TRUE;
COPY INTO @dock/k FROM t FILE_FORMAT = (TYPE = JSON);
--! more than one column
COPY INTO @dock/by FROM t PARTITION BY ('id=' || id);
SELECT REGEXP_REPLACE(METADATA$FILENAME, '_[-0-9a-f]{36}', '') FROM @dock/by;
--> by/id=1/data_0_0_0.csv.gz

-- ## Unloading consumes a stream, and its file stays though the transaction rolls back
CREATE STAGE dock;
CREATE TABLE t (n INT);
CREATE STREAM s ON TABLE t;
INSERT INTO t VALUES (1);
BEGIN;
COPY INTO @dock/first FROM (SELECT n FROM s);
ROLLBACK;
COPY INTO @dock/second FROM (SELECT n FROM s);
SELECT (SELECT COUNT(*) FROM s), COUNT($1) FROM @dock;
--> 0 | 2

-- ## The options of CSV
CREATE FILE FORMAT raw FIELD_DELIMITER = NONE RECORD_DELIMITER = NONE ESCAPE_UNENCLOSED_FIELD = NONE;
CREATE STAGE dock;
COPY INTO @dock/q FROM (SELECT 'title\r\n "a ""b""" ;;\\N;""\r\n\r\n"c;\nd";x\\;y; z ;-') FILE_FORMAT = raw SINGLE = TRUE;
CREATE TABLE t (a STRING, b STRING, c STRING, d STRING);
COPY INTO t FROM @dock/q FILE_FORMAT = (FIELD_DELIMITER = ';' SKIP_HEADER = 1 SKIP_BLANK_LINES = TRUE TRIM_SPACE = TRUE FIELD_OPTIONALLY_ENCLOSED_BY = '0x22');
SELECT REPLACE(a, '\n', '/'), b, '<' || c || '>', LENGTH(d) FROM t;
--> a "b" | NULL | NULL | 0
--> c;/d | x;y | <z> | 1
TRUNCATE t;
COPY INTO @dock/r FROM (SELECT '\'it!\'s\'||||-##1||2||3||4||5##') FILE_FORMAT = raw SINGLE = TRUE;
CREATE FILE FORMAT odd FIELD_DELIMITER = '||' RECORD_DELIMITER = '##' ESCAPE = '!' FIELD_OPTIONALLY_ENCLOSED_BY = '\'' NULL_IF = ('-', '4') EMPTY_FIELD_AS_NULL = FALSE;
COPY INTO t FROM @dock/r FILE_FORMAT = (FORMAT_NAME = odd);
--! 100080 Number of columns in file (3) does not match
ALTER FILE FORMAT odd SET ERROR_ON_COLUMN_COUNT_MISMATCH = FALSE;
COPY INTO t FROM @dock/r FILE_FORMAT = (FORMAT_NAME = 'odd');
SELECT a, LENGTH(b), c, d FROM t;
--> it's | 0 | NULL | NULL
--> 1 | 1 | 3 | NULL
COPY INTO @dock/s FROM (SELECT '03/02/2026,14.30,2026.02.03 09,[1]') FILE_FORMAT = raw SINGLE = TRUE;
CREATE TABLE typed (d DATE, t TIME, ts TIMESTAMP, v VARIANT);
COPY INTO typed FROM @dock/s FILE_FORMAT = (DATE_FORMAT = 'DD/MM/YYYY' TIME_FORMAT = 'HH24.MI' TIMESTAMP_FORMAT = 'YYYY.MM.DD HH24');
SELECT d, t, HOUR(ts), v[0] FROM typed;
--> 2026-02-03 | 14:30:00 | 9 | 1
COPY INTO typed FROM @dock/s FORCE = TRUE FILE_FORMAT = (COMPRESSION = NONE);
--! Invalid UTF8
COPY INTO @dock/u FROM (SELECT '"a"b,2,3,4\n"never closed') FILE_FORMAT = raw SINGLE = TRUE;
COPY INTO t FROM @dock/u FILE_FORMAT = (FIELD_OPTIONALLY_ENCLOSED_BY = '"') ON_ERROR = CONTINUE ->> SELECT "errors_seen", "first_error" FROM $1;
--> 2 | Found character 'b' instead of field delimiter ','
CREATE FILE FORMAT wrong TYPE = JSON SKIP_HEADER = 1;
--! invalid parameter 'SKIP_HEADER'
CREATE FILE FORMAT wrong SKIP_HEADER = 1 PARSE_HEADER = TRUE;
--! not supported with PARSE_HEADER

-- ## JSON gives a row for each value or element, and a statement's format wins over its stage's
CREATE FILE FORMAT raw FIELD_DELIMITER = NONE ESCAPE_UNENCLOSED_FIELD = NONE;
CREATE STAGE dock FILE_FORMAT = (TYPE = JSON);
COPY INTO @dock/a FROM (SELECT '[{"a": 1, "b": null},\n {"a": 2}] {"a": 3}') FILE_FORMAT = (FORMAT_NAME = raw) SINGLE = TRUE;
SELECT TYPEOF($1), METADATA$FILE_ROW_NUMBER FROM @dock;
--> ARRAY | 1
--> OBJECT | 2
CREATE TABLE t (v VARIANT);
COPY INTO t FROM @dock FILE_FORMAT = (TYPE = JSON STRIP_OUTER_ARRAY = TRUE STRIP_NULL_VALUES = TRUE);
SELECT TO_JSON(v) FROM t;
--> {"a":1}
--> {"a":2}
--> {"a":3}
COPY INTO @dock/b FROM (SELECT '{"a": 4}\n{"a": oops}\n{"a": 6}') FILE_FORMAT = raw SINGLE = TRUE;
COPY INTO t FROM @dock;
--! 100069 Error parsing JSON
COPY INTO t FROM @dock ON_ERROR = CONTINUE ->> SELECT "status", "rows_loaded", "first_error_line" FROM $1;
--> PARTIALLY_LOADED | 2 | 2
CREATE TABLE two (a INT, b INT);
COPY INTO two FROM @dock;
--! one and only one column

-- ## A load picks files, and may reorder and convert but not filter
CREATE STAGE dock;
COPY INTO @dock/in/a.csv FROM (SELECT 'x', 1, 'spare') SINGLE = TRUE;
COPY INTO @dock/in/b.txt FROM (SELECT 'y', 2, 'spare') SINGLE = TRUE;
CREATE TABLE t (id INT, s STRING, origin STRING, tag STRING DEFAULT 'new');
CREATE STREAM s ON TABLE t;
COPY INTO t (id) FROM (SELECT $2 FROM @dock) PATTERN = 'a.csv';
--> Copy executed with 0 files processed.
COPY INTO t (id, s, origin) FROM (SELECT $2::INT * 10, f.$1, METADATA$FILENAME || METADATA$FILE_ROW_NUMBER FROM @dock/in f) PATTERN = 'in/.*[.]csv';
--> dock/in/a.csv | LOADED | 1 | 1 | 1 | 0 | NULL | NULL | NULL | NULL
COPY INTO t (s) FROM (SELECT $1 FROM @dock/in) FILES = ('b.txt') PURGE = TRUE;
SELECT id, s, origin, tag, METADATA$ACTION FROM s;
--> 10 | x | in/a.csv1 | new | INSERT
--> NULL | y | NULL | new | INSERT
COPY INTO t (s) FROM (SELECT $1 FROM @dock/in) FILES = ('b.txt');
--! was not found
COPY INTO t (s) FROM (SELECT $1 FROM @dock WHERE $2 = 1);
--! only supports simple SELECT
COPY INTO t (s) FROM (SELECT $1 FROM @dock, t);
--! only supports simple SELECT
COPY INTO t (s) FROM (SELECT $1 FROM @dock GROUP BY 1);
--! only supports simple SELECT
COPY INTO t (s) FROM (SELECT f.value FROM @dock, LATERAL FLATTEN($1) f);
--! only supports simple SELECT
COPY INTO t FROM (SELECT $1 FROM @dock);
--! expecting 4 but got 1
COPY INTO t FROM @dock ON_EROR = CONTINUE;
--! invalid parameter 'ON_EROR'

-- ## Fields go to the columns of their names
CREATE STAGE dock;
COPY INTO @dock/j FROM (SELECT {'ID': 1, 'name': 'x', 'spare': 0}) FILE_FORMAT = (TYPE = JSON);
COPY INTO @dock/c FROM (SELECT 'y' AS "Name", 2 AS id) HEADER;
CREATE TABLE t (id INT, name STRING, origin STRING);
COPY INTO t FROM @dock/j FILE_FORMAT = (TYPE = JSON) MATCH_BY_COLUMN_NAME = CASE_SENSITIVE;
COPY INTO t FROM @dock/c FILE_FORMAT = (PARSE_HEADER = TRUE) MATCH_BY_COLUMN_NAME = CASE_INSENSITIVE INCLUDE_METADATA = (origin = METADATA$FILENAME);
SELECT * FROM t;
--> 1 | NULL | NULL
--> 2 | y | c_0_0_0.csv.gz
COPY INTO t FROM (SELECT $1, $2, $3 FROM @dock) MATCH_BY_COLUMN_NAME = CASE_SENSITIVE;
--! not supported with copy transform
COPY INTO t FROM @dock MATCH_BY_COLUMN_NAME = CASE_SENSITIVE;
--! PARSE_HEADER

-- ## A table remembers its files by name and content, until it is truncated or replaced
CREATE STAGE dock;
CREATE TABLE t (n INT);
COPY INTO @dock/f FROM (SELECT 1);
BEGIN;
COPY INTO t FROM @dock PURGE = TRUE;
ROLLBACK;
COPY INTO t FROM @dock;
DELETE FROM t;
COPY INTO @dock/f FROM (SELECT 1) OVERWRITE = TRUE;
COPY INTO t FROM @dock;
--> Copy executed with 0 files processed.
COPY INTO @dock/f FROM (SELECT 1 UNION ALL SELECT 2) OVERWRITE = TRUE;
COPY INTO t FROM @dock;
COPY INTO t FROM @dock FORCE = TRUE;
SELECT COUNT(*) FROM t;
--> 4
TRUNCATE t;
COPY INTO t FROM @dock;
SELECT COUNT(*) FROM t;
--> 2
CREATE OR REPLACE TABLE t (n INT);
COPY INTO t FROM @dock;
SELECT COUNT(*) FROM t;
--> 2

-- ## After 64 days it is uncertain whether a file was loaded
CREATE STAGE dock;
CREATE TABLE t (n INT);
CREATE TABLE untouched (n INT);
COPY INTO @dock/a FROM (SELECT 1);
COPY INTO @dock/b FROM (SELECT 2);
COPY INTO t FROM @dock/a;
CALL SYSTEM$WAIT(65, 'DAYS');
COPY INTO @dock/c FROM (SELECT 3);
COPY INTO t FROM @dock;
SELECT LISTAGG(n) FROM t;
--> 13
COPY INTO t FROM @dock LOAD_UNCERTAIN_FILES = TRUE;
SELECT LISTAGG(n) FROM t;
--> 1312
COPY INTO untouched FROM @dock;
SELECT LISTAGG(n) FROM untouched;
--> 123

-- ## ON_ERROR sets how many bad rows a file may have, and a failed file is tried again
CREATE STAGE dock;
CREATE TABLE t (id INT NOT NULL, n INT);
COPY INTO @dock/f FROM (SELECT * FROM VALUES (1, '1'), (2, 'two'), (NULL, '3'), (4, '4')) SINGLE = TRUE;
COPY INTO t FROM @dock;
--! 100038 Numeric value 'two' is not recognized
COPY INTO t FROM @dock ON_ERROR = SKIP_FILE_2 PURGE = TRUE;
--> dock/f | LOAD_FAILED | 4 | 0 | 2 | 2 | Numeric value 'two' is not recognized | 2 | 3 | "T"["N":2]
COPY INTO t FROM @dock ON_ERROR = 'SKIP_FILE_49%' ->> SELECT "status" FROM $1;
--> LOAD_FAILED
COPY INTO t FROM @dock ON_ERROR = 'SKIP_FILE_50%' ->> SELECT "status", "rows_loaded" FROM $1;
--> PARTIALLY_LOADED | 2
COPY INTO t FROM @dock ON_ERROR = SKIP_FILE_3;
--> Copy executed with 0 files processed.
COPY INTO t FROM (SELECT $1, 0 FROM @dock) FORCE = TRUE;
--! 100072 NULL result in a non-nullable column
SELECT file_name, stage_location, status, row_count, row_parsed, error_count, table_name, pipe_name
  FROM TABLE(INFORMATION_SCHEMA.COPY_HISTORY(TABLE_NAME => 't', START_TIME => DATEADD(HOUR, -1, CURRENT_TIMESTAMP())));
--> f | dock/ | Load failed | 0 | 4 | 2 | T | NULL
--> f | dock/ | Load failed | 0 | 4 | 2 | T | NULL
--> f | dock/ | Partially loaded | 2 | 4 | 2 | T | NULL
CALL SYSTEM$WAIT(15, 'DAYS');
SELECT COUNT(*) FROM TABLE(INFORMATION_SCHEMA.COPY_HISTORY(TABLE_NAME => 't', START_TIME => '2026-01-01'));
--> 0

-- ## Two tasks that load at once do not take the same file, and their warehouse is billed
CREATE STAGE dock;
CREATE TABLE t (n INT);
COPY INTO @dock/f FROM (SELECT 1);
CREATE WAREHOUSE loading INITIALLY_SUSPENDED = TRUE AUTO_SUSPEND = 1;
USE WAREHOUSE compute_wh;
CREATE TASK root WAREHOUSE = loading AS SELECT 1;
CREATE TASK a WAREHOUSE = loading AFTER root AS COPY INTO t FROM @dock;
CREATE TASK b WAREHOUSE = loading AFTER root AS COPY INTO t FROM @dock;
ALTER TASK a RESUME;
ALTER TASK b RESUME;
EXECUTE TASK root;
CALL SYSTEM$WAIT(4, 'HOURS');
SELECT (SELECT COUNT(*) FROM t), ROUND(SUM(credits_used) * 60) FROM snowflake.account_usage.warehouse_metering_history WHERE warehouse_name = 'LOADING';
--> 1 | 1

-- ## Files need READ, WRITE or USAGE on their stage, and USAGE on their format
CREATE ROLE clerk;
GRANT USAGE ON DATABASE demo TO ROLE clerk;
GRANT USAGE ON SCHEMA public TO ROLE clerk;
CREATE STAGE inner_dock;
CREATE STAGE outer_dock URL = 'gcs://harbour';
CREATE FILE FORMAT f;
CREATE TABLE t (n INT);
GRANT READ ON STAGE inner_dock TO ROLE clerk;
GRANT INSERT ON TABLE t TO ROLE clerk;
USE ROLE clerk;
COPY INTO t FROM @inner_dock;
COPY INTO @inner_dock FROM (SELECT 1);
--! Insufficient privileges
REMOVE @inner_dock;
--! Insufficient privileges
LIST @outer_dock;
--! not authorized
LIST @%t;
--! Insufficient privileges
COPY INTO t FROM @inner_dock FILE_FORMAT = f;
--! File format 'DEMO.PUBLIC.F' does not exist or not authorized

-- ## A pause of all pipes is refused
ALTER SCHEMA public SET PIPE_EXECUTION_PAUSED = TRUE;
--? pausing all pipes

-- ## An empty string is unloaded only where it can be told from NULL
CREATE STAGE s;
COPY INTO @s/a FROM (SELECT '', 1);
--! 100093 Cannot unload empty string
COPY INTO @s/a FROM (SELECT '', 1) FILE_FORMAT = (TYPE = CSV FIELD_OPTIONALLY_ENCLOSED_BY = '"');
COPY INTO @s/b FROM (SELECT '', 1) FILE_FORMAT = (TYPE = CSV EMPTY_FIELD_AS_NULL = FALSE);

-- ## A named file that was loaded before is reported as skipped
CREATE STAGE s;
CREATE TABLE t (n INT);
COPY INTO @s/a FROM (SELECT 1) SINGLE = TRUE;
COPY INTO t FROM @s;
COPY INTO t FROM @s FILES = ('a') ->> SELECT "status", "rows_parsed", "first_error" FROM $1;
--> LOAD_SKIPPED | 0 | File was loaded before.
