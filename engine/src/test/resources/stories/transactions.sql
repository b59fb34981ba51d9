-- ## Transactions do not nest, and ending none does nothing
CREATE TABLE t (id INT);
COMMIT;
ROLLBACK WORK;
START TRANSACTION;
INSERT INTO t VALUES (1);
BEGIN WORK;
SELECT CURRENT_TRANSACTION() IS NOT NULL;
--> TRUE
ROLLBACK;
SELECT CURRENT_TRANSACTION(), COUNT(*) FROM t;
--> NULL | 0

-- ## In a transaction a table shows others' commits, and a stream does not
CREATE TABLE t (id INT);
CREATE STREAM s ON TABLE t;
CREATE TASK writer WAREHOUSE = compute_wh AS INSERT INTO t VALUES (1);
BEGIN;
EXECUTE TASK writer;
INSERT INTO t VALUES (2);
SELECT (SELECT COUNT(*) FROM t), (SELECT COUNT(*) FROM s), SYSTEM$STREAM_HAS_DATA('s');
--> 2 | 0 | FALSE
COMMIT;
SELECT id FROM s;
--> 1
--> 2

-- ## A transaction joins and merges against its own writes
CREATE TABLE t (id INT, v INT);
INSERT INTO t VALUES (1, 0), (2, 0);
BEGIN;
UPDATE t SET id = 3 WHERE id = 1;
INSERT INTO t VALUES (4, 0);
DELETE FROM t WHERE id = 2;
MERGE INTO t USING (SELECT column1 AS id FROM VALUES (1), (2), (3), (4)) s ON t.id = s.id WHEN MATCHED THEN UPDATE SET v = 9;
--> 2
COMMIT;
SELECT id, v FROM t;
--> 3 | 9
--> 4 | 9

-- ## A failed statement is undone alone, and consumes nothing
CREATE TABLE t (v STRING);
CREATE TABLE sink (v INT);
CREATE STREAM s ON TABLE t;
INSERT INTO t VALUES ('1'), ('x');
BEGIN;
INSERT INTO sink VALUES (0);
INSERT INTO sink SELECT v FROM s;
--! DML operation to table SINK failed on column V with error: Numeric value 'x' is not recognized
COMMIT;
SELECT (SELECT COUNT(*) FROM sink), (SELECT COUNT(*) FROM s);
--> 1 | 2

-- ## DDL commits, but USE, SET, SHOW and ALTER SESSION do not
CREATE TABLE t (id INT);
BEGIN;
INSERT INTO t VALUES (1);
USE SCHEMA public;
SET x = 1;
SHOW TABLES;
ALTER SESSION SET QUERY_TAG = 'a';
ROLLBACK;
BEGIN;
INSERT INTO t VALUES (2);
COMMENT ON TABLE t IS 'committed';
ROLLBACK;
SELECT id FROM t;
--> 2

-- ## CREATE TABLE AS reads a stream up to BEGIN, and its consumption is final
CREATE TABLE t (id INT);
CREATE STREAM s ON TABLE t;
INSERT INTO t VALUES (1);
BEGIN;
INSERT INTO t VALUES (2);
CREATE TEMPORARY TABLE batch AS SELECT id FROM s;
ROLLBACK;
SELECT (SELECT id FROM batch), (SELECT id FROM s);
--> 1 | 2

-- ## A query in a transaction locks a stream against consumers, but not against writers
CREATE TABLE t (id INT);
CREATE TABLE sink (id INT);
CREATE STREAM s ON TABLE t;
CREATE TASK consumer WAREHOUSE = compute_wh LOCK_TIMEOUT = 30 AS INSERT INTO sink SELECT id FROM s;
CREATE TASK writer WAREHOUSE = compute_wh AS INSERT INTO t SELECT COUNT(*) FROM t;
CREATE TASK reader WAREHOUSE = compute_wh AS SELECT * FROM s;
BEGIN;
SELECT * FROM s;
EXECUTE TASK writer;
EXECUTE TASK reader;
EXECUTE TASK consumer;
COMMIT;
SELECT name, state, error_code, error_message LIKE '%has locked stream%', DATEDIFF(second, scheduled_time, completed_time) >= 30
  FROM TABLE(INFORMATION_SCHEMA.TASK_HISTORY()) ORDER BY name;
--> CONSUMER | FAILED | 000625 | TRUE | TRUE
--> READER | SUCCEEDED | NULL | NULL | FALSE
--> WRITER | SUCCEEDED | NULL | NULL | FALSE

-- ## Updates of one table wait in order of arrival, and each sees the one before
CREATE TABLE t (trail STRING);
INSERT INTO t VALUES ('');
CREATE TASK z_early WAREHOUSE = compute_wh SCHEDULE = '40 SECONDS' AS UPDATE t SET trail = trail || 'z';
CREATE TASK a_late WAREHOUSE = compute_wh SCHEDULE = '50 SECONDS' AS UPDATE t SET trail = trail || 'a';
ALTER TASK z_early RESUME;
ALTER TASK a_late RESUME;
BEGIN;
UPDATE t SET trail = 'me';
CALL SYSTEM$WAIT(60);
COMMIT;
CALL SYSTEM$WAIT(5);
SELECT trail FROM t;
--> meza

-- ## In a deadlock the newest statement fails, and its transaction stays open
CREATE TABLE a (v INT) AS SELECT 0;
CREATE TABLE b (v INT) AS SELECT 0;
CREATE TASK rival WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' AS
BEGIN
  BEGIN TRANSACTION;
  UPDATE b SET v = v + 1;
  UPDATE a SET v = v + 1;
  COMMIT;
END;
ALTER TASK rival RESUME;
BEGIN;
UPDATE a SET v = 10;
CALL SYSTEM$WAIT(70);
UPDATE b SET v = 10;
--! deadlock
COMMIT;
CALL SYSTEM$WAIT(10);
SELECT a.v, b.v FROM a, b;
--> 11 | 1

-- ## Without AUTOCOMMIT the first DML opens a transaction, and setting it commits
CREATE TABLE t (id INT);
ALTER SESSION SET AUTOCOMMIT = FALSE;
INSERT INTO t VALUES (1);
ROLLBACK;
INSERT INTO t VALUES (2);
ALTER SESSION SET AUTOCOMMIT = TRUE;
ROLLBACK;
SELECT id FROM t;
--> 2

-- ## TRANSACTION_ABORT_ON_ERROR lets one error abort everything
CREATE TABLE t (id INT);
ALTER SESSION SET TRANSACTION_ABORT_ON_ERROR = TRUE;
BEGIN;
INSERT INTO t VALUES (1);
INSERT INTO t VALUES ('x');
--! not recognized
INSERT INTO t VALUES (2);
--! aborted
ROLLBACK;
SELECT COUNT(*) FROM t;
--> 0

-- ## A call is not atomic, and inside a transaction its statements join that
CREATE TABLE t (id INT);
CREATE PROCEDURE half() RETURNS INT AS BEGIN INSERT INTO t VALUES (1); RETURN 1 / 0; END;
CALL half();
--! Division by zero
BEGIN;
CALL half();
--! Division by zero
SELECT COUNT(*) FROM t;
--> 2
ROLLBACK;
SELECT COUNT(*) FROM t;
--> 1

-- ## A scoped transaction neither sees its caller's writes nor gets past its locks
CREATE TABLE t (id INT);
CREATE PROCEDURE peek() RETURNS INT AS BEGIN BEGIN TRANSACTION; LET n := (SELECT COUNT(*) FROM t); COMMIT; RETURN n; END;
CREATE PROCEDURE wipe() RETURNS STRING AS
BEGIN
  BEGIN TRANSACTION;
  DELETE FROM t;
EXCEPTION
  WHEN OTHER THEN
    ROLLBACK;
    RETURN SQLCODE;
END;
ALTER SESSION SET LOCK_TIMEOUT = 0;
BEGIN;
INSERT OVERWRITE INTO t VALUES (1);
CALL peek();
--> 0
CALL wipe();
--> 625

-- ## A scope may not leave its transaction open, nor end its caller's
CREATE TABLE t (id INT);
BEGIN BEGIN TRANSACTION; INSERT INTO t VALUES (1); INSERT INTO t VALUES ('x'); END;
--! 090232 Stored procedure execution error: Scoped transaction
BEGIN TRANSACTION;
INSERT INTO t VALUES (2);
BEGIN CREATE TEMPORARY TABLE scratch (id INT); END;
--! 090239
COMMIT;
SELECT id FROM t;
--> 2

-- ## A temporary table hides a permanent one, for its own connection only
CREATE TABLE t (who STRING) AS SELECT 'permanent';
CREATE TABLE seen (who STRING);
CREATE PROCEDURE shadow() RETURNS INT AS BEGIN CREATE TEMPORARY TABLE t AS SELECT 'temporary' AS who; END;
CREATE TASK look WAREHOUSE = compute_wh AS BEGIN INSERT INTO seen SELECT who FROM t; CALL shadow(); INSERT INTO seen SELECT who FROM t; END;
CALL shadow();
EXECUTE TASK look;
EXECUTE TASK look;
SELECT LISTAGG(LEFT(who, 1)), (SELECT who FROM t) FROM seen;
--> ptpt | temporary
DROP TABLE t;
SELECT who FROM t;
--> permanent

-- ## Some DDL leaves the transaction open, and outlives its rollback
CREATE TABLE t (id INT);
BEGIN;
INSERT INTO t VALUES (1);
CREATE STAGE inbox;
ALTER STAGE inbox SET COMMENT = 'files';
CREATE OR REPLACE STREAM s ON TABLE t;
CREATE TASK idle AS SELECT 1;
CREATE TABLE IF NOT EXISTS t AS SELECT 2 AS id;
ROLLBACK;
SELECT (SELECT COUNT(*) FROM t), (SELECT COUNT(*) FROM s);
--> 0 | 0
BEGIN;
INSERT INTO t VALUES (1);
COMMENT ON STAGE inbox IS 'commits';
ROLLBACK;
BEGIN;
INSERT INTO t VALUES (2);
DROP TABLE IF EXISTS nothing;
ROLLBACK;
SELECT COUNT(*) FROM t;
--> 2

-- ## A procedure cannot set AUTOCOMMIT, and without it a block must end what it writes
CREATE TABLE t (id INT);
CREATE PROCEDURE p() RETURNS INT EXECUTE AS CALLER AS BEGIN ALTER SESSION SET AUTOCOMMIT = FALSE; END;
CALL p();
--! cannot change AUTOCOMMIT
ALTER SESSION SET AUTOCOMMIT = FALSE;
BEGIN INSERT INTO t VALUES (1); END;
--! Scoped transaction

-- ## A rename, and DDL that is refused for its names, leave the transaction open
CREATE TABLE ledger (n INT);
CREATE TABLE spare (n INT);
BEGIN;
INSERT INTO ledger VALUES (1);
DROP TABLE absent;
--! does not exist
ALTER VIEW absent SET COMMENT = 'x';
--! does not exist
CREATE TABLE spare AS SELECT 1 AS n;
--! already exists
CREATE TABLE twin LIKE absent;
--! does not exist
ALTER TABLE spare RENAME TO reserve;
ALTER TABLE reserve RENAME COLUMN n TO m;
ROLLBACK;
SELECT (SELECT COUNT(*) FROM ledger), COUNT(m) FROM reserve;
--> 0 | 0
BEGIN;
INSERT INTO ledger VALUES (2);
ALTER TABLE reserve ADD COLUMN m INT;
--! already exists
ROLLBACK;
SELECT n FROM ledger;
--> 2
