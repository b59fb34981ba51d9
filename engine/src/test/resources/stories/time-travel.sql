-- ## A statement in a transaction takes effect at its commit
CREATE TABLE t (v INT);
INSERT INTO t VALUES (1);
BEGIN;
UPDATE t SET v = 2;
SET first_update = LAST_QUERY_ID();
UPDATE t SET v = 3;
COMMIT;
ALTER TABLE t ADD COLUMN later INT;
SELECT b.v, a.v, a.later FROM t BEFORE (STATEMENT => $first_update) b, t AT (STATEMENT => $first_update) a;
--> 1 | 3 | NULL

-- ## A time without a zone is read as UTC
CREATE TABLE t (v INT);
INSERT INTO t VALUES (1);
CALL SYSTEM$WAIT(2, 'HOURS');
UPDATE t SET v = 2;
ALTER SESSION SET TIMEZONE = 'America/Denver';
SELECT v FROM t AT (TIMESTAMP => '2026-01-05 01:00'::TIMESTAMP_NTZ);
--> 1

-- ## History ends with retention, and raising that brings nothing back
CREATE TABLE t (v INT);
SELECT v FROM t BEFORE (STATEMENT => LAST_QUERY_ID());
--! before the object creation time
CALL SYSTEM$WAIT(3, 'DAYS');
ALTER TABLE t SET DATA_RETENTION_TIME_IN_DAYS = 30;
SELECT v FROM t AT (OFFSET => -2 * 86400);
--! 000707 Time travel data is not available
SELECT v FROM t AT (OFFSET => 60);
--! Future data is not yet available
SELECT v FROM t AT (STATEMENT => 'nonsense');
--! Statement nonsense not found
CREATE TRANSIENT TABLE brief (v INT) DATA_RETENTION_TIME_IN_DAYS = 2;
--! invalid value

-- ## A stream can take another's offset, long after retention and from another table
CREATE TABLE t (id INT);
CREATE TABLE other (id INT) CHANGE_TRACKING = TRUE;
CREATE STREAM s ON TABLE t;
INSERT INTO t VALUES (1);
INSERT INTO other VALUES (2);
CALL SYSTEM$WAIT(5, 'DAYS');
CREATE STREAM borrowed ON TABLE other AT (STREAM => 's');
SELECT id FROM borrowed;
--> 2
CREATE STREAM x ON TABLE t AT (STREAM => 'nobody');
--! Stream 'nobody' not found
CREATE STREAM x ON TABLE t AT (TIMESTAMP => CURRENT_TIMESTAMP());
--! non-deterministic

-- ## CHANGES moves no offset, even in DML, and works on a view
CREATE TABLE t (id INT);
CREATE VIEW v AS SELECT -id AS negated FROM t;
CREATE STREAM s ON TABLE t;
INSERT INTO t VALUES (1);
SET inserted = LAST_QUERY_ID();
DELETE FROM t;
INSERT INTO t VALUES (2);
CREATE TABLE seen AS SELECT negated FROM v CHANGES (INFORMATION => APPEND_ONLY) AT (STREAM => 's') END (STATEMENT => $inserted);
SELECT negated, id FROM seen, s;
--> -1 | 2

-- ## A clone copies a past version, and a dropped table is purged after retention
CREATE TABLE t (v INT);
INSERT INTO t VALUES (1);
DELETE FROM t;
CREATE TABLE rescued CLONE t BEFORE (STATEMENT => LAST_QUERY_ID());
SELECT v FROM rescued;
--> 1
DROP TABLE t;
CALL SYSTEM$WAIT(2, 'DAYS');
UNDROP TABLE t;
--! purged

-- ## A clone can leave out the tables whose history is too short
CREATE SCHEMA live;
CREATE TABLE kept (n INT) AS SELECT 1;
CREATE TABLE brief (n INT) DATA_RETENTION_TIME_IN_DAYS = 0;
CALL SYSTEM$WAIT(2, 'HOURS');
CREATE SCHEMA past CLONE live AT (OFFSET => -3600);
--! Time travel data is not available
CREATE SCHEMA earlier CLONE live AT (OFFSET => -3600) IGNORE TABLES WITH INSUFFICIENT DATA RETENTION;
SELECT n FROM earlier.kept;
--> 1
SELECT n FROM earlier.brief;
--! does not exist

-- ## A row's timestamp is that of the commit that last wrote it
CREATE TABLE t (id INT);
INSERT INTO t VALUES (1);
ALTER TABLE t SET ROW_TIMESTAMP = TRUE;
BEGIN;
INSERT INTO t VALUES (2), (3);
SELECT COUNT(METADATA$ROW_LAST_COMMIT_TIME) FROM t;
--> 0
CALL SYSTEM$WAIT(1, 'HOURS');
COMMIT;
CALL SYSTEM$WAIT(1, 'HOURS');
UPDATE t SET id = 4 WHERE id = 3 AND METADATA$ROW_LAST_COMMIT_TIME IS NOT NULL;
CREATE TABLE copy CLONE t;
SELECT *, HOUR(c.METADATA$ROW_LAST_COMMIT_TIME) FROM copy c ORDER BY id;
--> 1 | NULL
--> 2 | 1
--> 4 | 2
CREATE STREAM s ON TABLE t;
SELECT METADATA$ROW_LAST_COMMIT_TIME FROM s;
--! invalid identifier
ALTER TABLE t SET ROW_TIMESTAMP = FALSE;
SELECT METADATA$ROW_LAST_COMMIT_TIME FROM t;
--! invalid identifier
ALTER TABLE t SET ROW_TIMESTAMP = TRUE;
SELECT COUNT(METADATA$ROW_LAST_COMMIT_TIME) FROM t;
--> 0

-- ## New tables and dynamic tables inherit row timestamps, and a refresh stamps only what it changes
ALTER SCHEMA public SET ROW_TIMESTAMP_DEFAULT = TRUE;
CREATE TABLE t AS SELECT 1 AS id;
CREATE DYNAMIC TABLE d TARGET_LAG = DOWNSTREAM WAREHOUSE = compute_wh AS SELECT id, COUNT(*) AS n FROM t GROUP BY id;
CALL SYSTEM$WAIT(1, 'HOURS');
INSERT INTO t VALUES (2);
ALTER DYNAMIC TABLE d REFRESH;
SELECT id, HOUR(t.METADATA$ROW_LAST_COMMIT_TIME), HOUR(d.METADATA$ROW_LAST_COMMIT_TIME) FROM t JOIN d USING (id) ORDER BY id;
--> 1 | 0 | 0
--> 2 | 1 | 1

-- ## Changes cannot start from the clock, nor from an offset in text
CREATE TABLE t (id INT) CHANGE_TRACKING = TRUE;
CALL SYSTEM$WAIT(1, 'HOURS');
CREATE STREAM s ON TABLE t AT (TIMESTAMP => DATEADD(minute, -1, CURRENT_TIMESTAMP()));
--! non-deterministic functions
SELECT * FROM t CHANGES (INFORMATION => DEFAULT) AT (OFFSET => '-60');
--! Invalid data type
CREATE SCHEMA past CLONE public AT (OFFSET => -60) IGNORE TABLES WITH INSUFFICIENT DATA RETENTION IGNORE HYBRID TABLES;
