-- ## A stream refuses a view that it cannot follow
CREATE TABLE t (id INT, doc VARIANT);
CREATE VIEW counted AS SELECT COUNT(*) AS n FROM t;
CREATE VIEW ranked AS SELECT id FROM t QUALIFY RANK() OVER (ORDER BY id) = 1;
CREATE VIEW united AS SELECT id FROM t UNION SELECT id FROM t;
CREATE VIEW nested AS SELECT id FROM t WHERE id IN (SELECT id FROM t);
CREATE VIEW flat AS SELECT f.value FROM t, LATERAL FLATTEN(doc) f;
CREATE VIEW outer_joined AS SELECT a.id FROM t a LEFT JOIN t b ON a.id = b.id;
CREATE VIEW over_counted AS SELECT n FROM counted;
CREATE STREAM s ON VIEW over_counted;
--! queries with aggregate functions
CREATE STREAM s ON VIEW ranked;
--! queries with window functions
CREATE STREAM s ON VIEW united;
--! queries with UNION
CREATE STREAM s ON VIEW nested;
--! subqueries outside FROM
CREATE STREAM s ON VIEW flat;
--! FLATTEN
CREATE STREAM s ON VIEW outer_joined;
--! joins of type '[LEFT_OUTER_JOIN]'

-- ## A view's stream follows CTEs and UNION ALL, and ignores columns that the view leaves out
CREATE TABLE t (id INT, hidden INT);
INSERT INTO t VALUES (1, 0), (2, 0);
CREATE VIEW v AS WITH c AS (SELECT id FROM t) SELECT id, 'all' AS side FROM c UNION ALL SELECT id, 'big' FROM c WHERE id > 5;
CREATE STREAM s ON VIEW v;
UPDATE t SET hidden = 1;
UPDATE t SET id = 7 WHERE id = 1;
SELECT side, id, METADATA$ACTION, METADATA$ISUPDATE FROM s ORDER BY 1, 2;
--> all | 1 | DELETE | TRUE
--> all | 7 | INSERT | TRUE
--> big | 7 | INSERT | FALSE

-- ## Append-only on a join pairs new rows with the old table as it stood
CREATE TABLE a (k INT, v STRING);
CREATE TABLE b (k INT, v STRING);
INSERT INTO a VALUES (1, 'old a');
INSERT INTO b VALUES (1, 'old b');
CREATE VIEW j AS SELECT a.v AS av, b.v AS bv FROM a JOIN b ON a.k = b.k;
CREATE STREAM s ON VIEW j APPEND_ONLY = TRUE;
DELETE FROM a;
INSERT INTO a VALUES (1, 'new a');
INSERT INTO b VALUES (1, 'new b');
SELECT av, bv FROM s ORDER BY 1, 2;
--> new a | new b
--> new a | old b
--> old a | new b

-- ## Renaming a view is harmless, but replacing it or its table breaks the stream
CREATE TABLE t (id INT);
CREATE VIEW v AS SELECT id FROM t;
CREATE VIEW w AS SELECT id FROM t;
CREATE STREAM of_v ON VIEW v;
CREATE STREAM of_w ON VIEW w;
ALTER VIEW v RENAME TO renamed;
CREATE OR REPLACE VIEW w AS SELECT id FROM t;
INSERT INTO t VALUES (1);
SELECT id FROM of_v;
--> 1
SELECT id FROM of_w;
--! dropped
CREATE OR REPLACE TABLE t (id INT);
SELECT id FROM of_v;
--! Change tracking is not enabled

-- ## Staleness comes after the longer of retention and extension, but a secure view gets no extension
CREATE SCHEMA brief MAX_DATA_EXTENSION_TIME_IN_DAYS = 2;
CREATE TABLE inherits (id INT);
CREATE TABLE long_kept (id INT) DATA_RETENTION_TIME_IN_DAYS = 20;
CREATE VIEW both AS SELECT id FROM inherits UNION ALL SELECT id FROM long_kept;
CREATE SECURE VIEW guarded AS SELECT id FROM inherits;
CREATE STREAM a ON TABLE long_kept;
CREATE STREAM b ON VIEW both;
CREATE STREAM c ON VIEW guarded;
SHOW STREAMS ->> SELECT "name", "stale_after"::DATE FROM $1;
--> A | 2026-01-25
--> B | 2026-01-07
--> C | 2026-01-06

-- ## A stale stream cannot be read, and a longer retention does not revive it
CREATE TABLE t (id INT);
CREATE STREAM s ON TABLE t;
CALL SYSTEM$WAIT(15, 'DAYS');
ALTER SCHEMA public SET MAX_DATA_EXTENSION_TIME_IN_DAYS = 60;
SELECT SYSTEM$STREAM_HAS_DATA('s');
--! Stream 'S' is stale
SELECT id FROM s;
--! Stream 'S' is stale

-- ## HAS_DATA looks at versions, not rows
CREATE TABLE t (id INT);
INSERT INTO t VALUES (1);
CREATE STREAM s ON TABLE t;
CREATE STREAM appended ON TABLE t APPEND_ONLY = TRUE;
UPDATE t SET id = 2 WHERE FALSE;
ALTER TABLE t ADD COLUMN note STRING;
SELECT SYSTEM$STREAM_HAS_DATA('s');
--> FALSE
DELETE FROM t;
SELECT SYSTEM$STREAM_HAS_DATA('s'), SYSTEM$STREAM_HAS_DATA('appended');
--> TRUE | FALSE
CREATE OR REPLACE STREAM s ON TABLE t;
INSERT INTO t SELECT * FROM t;
SELECT SYSTEM$STREAM_HAS_DATA('s'), (SELECT COUNT(*) FROM s);
--> TRUE | 0

-- ## Only an answer of FALSE keeps a stream alive
CREATE TABLE quiet (id INT);
CREATE TABLE busy (id INT);
CREATE STREAM of_quiet ON TABLE quiet;
CREATE STREAM of_busy ON TABLE busy;
INSERT INTO busy VALUES (1);
CALL SYSTEM$WAIT(9, 'DAYS');
SELECT SYSTEM$STREAM_HAS_DATA('of_quiet'), SYSTEM$STREAM_HAS_DATA('of_busy');
--> FALSE | TRUE
CALL SYSTEM$WAIT(9, 'DAYS');
SHOW STREAMS ->> SELECT "name", "stale" FROM $1;
--> OF_BUSY | true
--> OF_QUIET | false

-- ## A stream tells the version at its offset, and the versions beyond it
CREATE TABLE t (id INT);
CALL SYSTEM$WAIT(1, 'HOURS');
INSERT INTO t VALUES (1), (2);
CALL SYSTEM$WAIT(1, 'HOURS');
CREATE STREAM s ON TABLE t;
DELETE FROM t;
SELECT TO_CHAR(TO_TIMESTAMP(SYSTEM$STREAM_GET_TABLE_TIMESTAMP('s'), 9), 'HH24:MI');
--> 01:00
SELECT dml_operation, rows_deleted FROM TABLE(SYSTEM$STREAM_BACKLOG('s'));
--> DELETE | 2
CREATE VIEW v AS SELECT id FROM t;
CREATE STREAM of_view ON VIEW v;
SELECT SYSTEM$STREAM_GET_TABLE_TIMESTAMP('of_view');
--! not supported

-- ## A stream stays with its rows through a swap
CREATE TABLE blue (id INT);
CREATE TABLE green (id INT);
CREATE STREAM s ON TABLE blue;
ALTER TABLE blue SWAP WITH green;
INSERT INTO blue VALUES (1);
INSERT INTO green VALUES (2);
SELECT id FROM s;
--> 2

-- ## UNDROP revives a stream with its pending rows
CREATE TABLE t (id INT);
CREATE STREAM s ON TABLE t;
INSERT INTO t VALUES (1);
CREATE OR REPLACE TABLE t (id INT);
SELECT id FROM s;
--! 091901 Base table 'DEMO.PUBLIC.T' dropped
DESC STREAM s ->> SELECT "table_name", "stale", "stale_after" FROM $1;
--> No privilege or table dropped | true | NULL
UNDROP TABLE t;
--! already exists
ALTER TABLE t RENAME TO newer;
UNDROP TABLE t;
SELECT id FROM s;
--> 1

-- ## A stream reads old rows in today's columns
CREATE TABLE t (id INT, doomed INT, note STRING);
INSERT INTO t VALUES (1, 0, 'x'), (2, 0, NULL);
CREATE STREAM s ON TABLE t;
UPDATE t SET doomed = 1 WHERE id = 1;
DELETE FROM t WHERE id = 2;
ALTER TABLE t DROP COLUMN doomed;
ALTER TABLE t ADD COLUMN grade INT DEFAULT 5;
ALTER TABLE t RENAME COLUMN id TO code;
SELECT code, grade, METADATA$ACTION FROM s;
--> 2 | 5 | DELETE
ALTER TABLE t ALTER COLUMN note SET NOT NULL;
SELECT code FROM s;
--! non-nullable

-- ## SHOW STREAMS filters, limits and has a terse form
CREATE TABLE t (id INT);
CREATE STREAM cc ON TABLE t;
CREATE STREAM ab ON TABLE t APPEND_ONLY = TRUE;
CREATE STREAM aa ON TABLE t;
SHOW STREAMS STARTS WITH 'A' ->> SELECT "name", "mode", "base_tables" FROM $1;
--> AA | DEFAULT | DEMO.PUBLIC.T
--> AB | APPEND_ONLY | DEMO.PUBLIC.T
SHOW TERSE STREAMS LIKE '%c' IN DATABASE demo LIMIT 1 ->> SELECT "name", "kind", "tableOn" FROM $1;
--> CC | DELTA | T

-- ## A drained stream on a view takes up a new table of the old name
CREATE TABLE t (id INT);
CREATE VIEW v AS SELECT id FROM t;
CREATE STREAM s ON VIEW v;
DROP TABLE t;
SELECT * FROM s;
--! Failure during expansion of view
SHOW STREAMS ->> SELECT "table_name", "base_tables", "stale" FROM $1;
--> DEMO.PUBLIC.V | 1 inaccessible table(s) | true
CREATE STREAM copy CLONE s;
--! Table must be present to create/clone stream
CREATE TABLE t (id INT);
INSERT INTO t VALUES (1);
SELECT * FROM s;
--! Change tracking is not enabled
INSERT INTO t VALUES (2);
SELECT id FROM s;
--> 2

-- ## A stream on a view that had rows pending waits for its old table
CREATE TABLE t (id INT);
CREATE VIEW v AS SELECT id FROM t;
CREATE STREAM s ON VIEW v;
INSERT INTO t VALUES (1);
CREATE OR REPLACE TABLE t (id INT);
SELECT SYSTEM$STREAM_HAS_DATA('s');
--> FALSE
SELECT * FROM s;
--! Change tracking is not enabled
ALTER TABLE t RENAME TO newer;
UNDROP TABLE t;
SELECT id FROM s;
--> 1

-- ## The row id of a UNION ALL view ends in its branch
CREATE TABLE t (id INT);
CREATE VIEW v AS SELECT id FROM t UNION ALL SELECT id FROM t UNION ALL SELECT id FROM t;
CREATE STREAM s ON VIEW v;
INSERT INTO t VALUES (1), (2);
SELECT MAX(LENGTH(METADATA$ROW_ID)), COUNT(DISTINCT METADATA$ROW_ID), COUNT(DISTINCT SPLIT_PART(METADATA$ROW_ID, ':', 2)) FROM s;
--> 69 | 6 | 3
