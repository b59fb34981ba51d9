-- ## Jobs run side by side, and each sees the variables as they were when it started
CREATE TABLE marks (n INT);
CREATE PROCEDURE slowly(n INT) RETURNS INT AS BEGIN CALL SYSTEM$WAIT(10); INSERT INTO marks VALUES (:n); END;
DECLARE began TIMESTAMP_LTZ := CURRENT_TIMESTAMP(); n INT := 0;
BEGIN
  WHILE (n < 3) DO n := n + 1; ASYNC (CALL slowly(:n)); END WHILE;
  AWAIT ALL;
  RETURN DATEDIFF(SECOND, began, CURRENT_TIMESTAMP()) || ' ' || (SELECT SUM(n) FROM marks);
END;
--> 10 6

-- ## A RESULTSET has its rows and its counts once it has been awaited
CREATE TABLE marks (n INT);
DECLARE found RESULTSET DEFAULT ASYNC (SELECT 7 AS n); BEGIN AWAIT found; RETURN TABLE(found); END;
--> 7
BEGIN LET found RESULTSET := ASYNC (SELECT 8); AWAIT ALL; RETURN TABLE(found); END;
--> 8
BEGIN LET found RESULTSET := ASYNC (SELECT 7); RETURN TABLE(found); END;
--! empty RESULTSET FOUND
BEGIN
  LET added RESULTSET := ASYNC (INSERT INTO marks VALUES (1), (2));
  LET id := SQLID;
  AWAIT added;
  RETURN SQLROWCOUNT || ' ' || (SELECT $1 FROM TABLE(RESULT_SCAN(:id)));
END;
--> 2 2

-- ## A job's error comes at its AWAIT, and the other jobs still finish
CREATE TABLE marks (n INT);
BEGIN
  ASYNC (SELECT 1 / 0);
  ASYNC (INSERT INTO marks VALUES (1));
  INSERT INTO marks VALUES (2);
  AWAIT ALL;
EXCEPTION WHEN STATEMENT_ERROR THEN RETURN SQLSTATE || ' ' || (SELECT SUM(n) FROM marks);
END;
--> 22012 3

-- ## CANCEL, or the end of the block, stops a job and rolls it back
CREATE TABLE marks (n INT);
CREATE PROCEDURE slowly() RETURNS INT AS BEGIN BEGIN TRANSACTION; INSERT INTO marks VALUES (1); CALL SYSTEM$WAIT(10); COMMIT; END;
BEGIN
  LET job RESULTSET := ASYNC (CALL slowly());
  LET before := SYSTEM$GET_RESULTSET_STATUS(job);
  CANCEL job;
  AWAIT ALL;
  RETURN before || ' ' || SYSTEM$GET_RESULTSET_STATUS(job);
END;
--> RUNNING ABORTED
BEGIN LET job RESULTSET := ASYNC (CALL slowly()); CANCEL job; AWAIT job; END;
--! 000604
BEGIN ASYNC (CALL slowly()); END;
CALL SYSTEM$WAIT(60);
SELECT COUNT(*) FROM marks;
--> 0
BEGIN
  LET job RESULTSET := ASYNC (CALL slowly());
  WHILE (SYSTEM$GET_RESULTSET_STATUS(job) = 'RUNNING') DO NULL; END WHILE;
  RETURN (SELECT COUNT(*) FROM marks);
END;
--> 1

-- ## Jobs share the session's temporary tables and its transaction, and wait for each other's locks
CREATE TEMPORARY TABLE counter AS SELECT 0::INT AS n;
BEGIN ASYNC (UPDATE counter SET n = n + 1); ASYNC (UPDATE counter SET n = n + 10); AWAIT ALL; RETURN (SELECT n FROM counter); END;
--> 11
BEGIN BEGIN TRANSACTION; ASYNC (DELETE FROM counter); AWAIT ALL; ROLLBACK; RETURN (SELECT n FROM counter); END;
--> 11

-- ## A job that cannot be simulated ends its block, awaited or not
BEGIN ASYNC (EXECUTE NOTEBOOK n()); CALL SYSTEM$WAIT(1); RETURN 'fine'; EXCEPTION WHEN OTHER THEN RETURN 'caught'; END;
--? EXECUTE NOTEBOOK
CREATE PROCEDURE again() RETURNS INT AS BEGIN ASYNC (CALL again()); AWAIT ALL; END;
CALL again();
--? nested more than 100 deep

-- ## A task's timeout ends its jobs too
CREATE TABLE marks (n INT);
CREATE PROCEDURE slowly() RETURNS INT AS BEGIN CALL SYSTEM$WAIT(100); INSERT INTO marks VALUES (1); END;
CREATE TASK t WAREHOUSE = compute_wh USER_TASK_TIMEOUT_MS = 30000 AS BEGIN ASYNC (CALL slowly()); AWAIT ALL; END;
EXECUTE TASK t;
CALL SYSTEM$WAIT(200);
SELECT error_code, (SELECT COUNT(*) FROM marks) FROM TABLE(INFORMATION_SCHEMA.TASK_HISTORY());
--> 000630 | 0

-- ## Logging and tracing stand as statements
DECLARE n INT := 1; BEGIN SYSTEM$LOG_INFO('round ' || n); SYSTEM$LOG('warn', 'late'); SYSTEM$ADD_EVENT('e', {'n': n}); SYSTEM$SET_SPAN_ATTRIBUTES({'a': 1}); RETURN 'done'; END;
--> done
