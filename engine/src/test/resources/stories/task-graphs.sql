-- ## A run has a session of its own, in which a transaction left open fails it
CREATE VIEW runs AS SELECT * FROM TABLE(INFORMATION_SCHEMA.TASK_HISTORY()) WHERE state <> 'SCHEDULED';
CREATE TABLE log (what STRING);
CREATE TASK sloppy WAREHOUSE = compute_wh AS BEGIN INSERT INTO log VALUES ('kept'); BEGIN TRANSACTION; INSERT INTO log VALUES ('lost'); END;
CREATE TASK careful WAREHOUSE = compute_wh AS BEGIN SELECT 1 / 0; EXCEPTION WHEN OTHER THEN INSERT INTO log SELECT CURRENT_SCHEMA(); END;
EXECUTE TASK sloppy;
EXECUTE TASK careful;
SELECT LISTAGG(state, ' ') WITHIN GROUP (ORDER BY name), (SELECT LISTAGG(what, ' ') FROM log) FROM runs;
--> SUCCEEDED FAILED | kept PUBLIC

-- ## Siblings start in name order, and a join waits only for its resumed parents
CREATE TABLE log (what STRING);
CREATE TASK root WAREHOUSE = compute_wh AS SELECT 1;
CREATE TASK z WAREHOUSE = compute_wh AFTER root AS INSERT INTO log VALUES ('z');
CREATE TASK a WAREHOUSE = compute_wh AFTER root AS INSERT INTO log VALUES ('a');
CREATE TASK asleep WAREHOUSE = compute_wh AFTER root AS INSERT INTO log VALUES ('asleep');
CREATE TASK joined WAREHOUSE = compute_wh AFTER z, a, asleep AS INSERT INTO log VALUES ('joined');
CREATE TASK stranded WAREHOUSE = compute_wh AFTER asleep AS INSERT INTO log VALUES ('stranded');
ALTER TASK z RESUME;
ALTER TASK a RESUME;
ALTER TASK joined RESUME;
ALTER TASK stranded RESUME;
EXECUTE TASK root AWAIT ->> SELECT status FROM $1;
--> SUCCEEDED
SELECT LISTAGG(what, ' ') FROM log;
--> a z joined

-- ## Nothing runs below a failed or a skipped task, but the finalizer does
CREATE VIEW runs AS SELECT * FROM TABLE(INFORMATION_SCHEMA.TASK_HISTORY()) WHERE state <> 'SCHEDULED';
CREATE TASK root WAREHOUSE = compute_wh AS SELECT 1;
CREATE TASK fails WAREHOUSE = compute_wh AFTER root AS SELECT 1 / 0;
CREATE TASK skips WAREHOUSE = compute_wh AFTER root WHEN FALSE AS SELECT 1;
CREATE TASK below_failed WAREHOUSE = compute_wh AFTER fails AS SELECT 1;
CREATE TASK below_skipped WAREHOUSE = compute_wh AFTER skips, root AS SELECT 1;
CREATE TASK last WAREHOUSE = compute_wh FINALIZE = root AS SELECT 1;
ALTER TASK root SET SCHEDULE = '1 HOUR';
SELECT SYSTEM$TASK_DEPENDENTS_ENABLE('root');
EXECUTE TASK root AWAIT;
--! ended FAILED. Division by zero
SELECT name, state FROM runs ORDER BY name;
--> FAILS | FAILED
--> LAST | SUCCEEDED
--> ROOT | SUCCEEDED
--> SKIPS | SKIPPED
EXECUTE TASK last;
--! 091435

-- ## A skipped root leaves no graph run and no finalizer
CREATE VIEW runs AS SELECT * FROM TABLE(INFORMATION_SCHEMA.TASK_HISTORY()) WHERE state <> 'SCHEDULED';
CREATE TASK root WAREHOUSE = compute_wh WHEN FALSE AS SELECT 1;
CREATE TASK last WAREHOUSE = compute_wh FINALIZE = root AS SELECT 1;
ALTER TASK last RESUME;
EXECUTE TASK root AWAIT ->> SELECT status FROM $1;
--> SKIPPED
SELECT (SELECT COUNT(*) FROM runs), COUNT(*) FROM TABLE(INFORMATION_SCHEMA.COMPLETE_TASK_GRAPHS());
--> 1 | 0

-- ## Asking how predecessors ended gives every task a turn
CREATE VIEW runs AS SELECT * FROM TABLE(INFORMATION_SCHEMA.TASK_HISTORY()) WHERE state <> 'SCHEDULED';
CREATE TASK root WAREHOUSE = compute_wh SCHEDULE = '1 HOUR' AS SELECT 1;
CREATE TASK load WAREHOUSE = compute_wh AFTER root AS SELECT 1 / 0;
CREATE TASK publish WAREHOUSE = compute_wh AFTER load AS SELECT 1;
CREATE TASK rescue WAREHOUSE = compute_wh AFTER load WHEN SYSTEM$PREDECESSORS_STATE('AT_LEAST_ONE_FAILED') AS SELECT 1;
CREATE TASK report WAREHOUSE = compute_wh AFTER publish, rescue WHEN SYSTEM$TASK_COMPLETION_STATE('PUBLISH') = 'SKIPPED' AS SELECT 1;
SELECT SYSTEM$TASK_DEPENDENTS_ENABLE('root');
EXECUTE TASK root;
SELECT name, state FROM runs WHERE name <> 'ROOT' ORDER BY name;
--> LOAD | FAILED
--> PUBLISH | SKIPPED
--> REPORT | SUCCEEDED
--> RESCUE | SUCCEEDED
CREATE TASK lonely WAREHOUSE = compute_wh WHEN SYSTEM$PREDECESSORS_STATE('ALL_DONE') AS SELECT 1;
EXECUTE TASK lonely;
--! no predecessors

-- ## An automatic retry starts from what failed, a second later, and each attempt has its finalizer
CREATE VIEW runs AS SELECT * FROM TABLE(INFORMATION_SCHEMA.TASK_HISTORY()) WHERE state <> 'SCHEDULED';
CREATE TASK root WAREHOUSE = compute_wh SCHEDULE = '1 HOUR' TASK_AUTO_RETRY_ATTEMPTS = 1 AS CALL SYSTEM$SET_RETURN_VALUE('from root');
CREATE TASK child WAREHOUSE = compute_wh AFTER root AS
BEGIN
  LET heard := SYSTEM$GET_PREDECESSOR_RETURN_VALUE();
  CALL SYSTEM$SET_RETURN_VALUE(:heard);
  SELECT 1 / 0;
END;
CREATE TASK last WAREHOUSE = compute_wh FINALIZE = root AS SELECT 1;
SELECT SYSTEM$TASK_DEPENDENTS_ENABLE('root');
EXECUTE TASK root;
SELECT attempt_number, name, scheduled_from, return_value FROM runs ORDER BY scheduled_time;
--> 1 | ROOT | EXECUTE TASK | from root
--> 1 | CHILD | EXECUTE TASK | from root
--> 1 | LAST | EXECUTE TASK | NULL
--> 2 | CHILD | AUTOMATIC RETRY | from root
--> 2 | LAST | AUTOMATIC RETRY | NULL
SELECT DATEDIFF(millisecond, MIN(completed_time), MAX(scheduled_time)), COUNT(*), COUNT(DISTINCT run_id), MAX(first_error_task_name)
  FROM TABLE(INFORMATION_SCHEMA.COMPLETE_TASK_GRAPHS(ERROR_ONLY => TRUE));
--> 1000 | 2 | 1 | CHILD

-- ## A retry by hand needs a failed run of an unchanged graph, and can name an older one
CREATE VIEW runs AS SELECT * FROM TABLE(INFORMATION_SCHEMA.TASK_HISTORY()) WHERE state <> 'SCHEDULED';
CREATE TABLE divisor (n INT) AS SELECT 0;
CREATE TASK t WAREHOUSE = compute_wh AS SELECT 1 / n FROM divisor;
EXECUTE TASK t;
SET failed = (SELECT graph_run_group_id FROM runs);
UPDATE divisor SET n = 1;
EXECUTE TASK t;
EXECUTE TASK t RETRY LAST;
--! Cannot perform retry
EXECUTE TASK t RETRY GRAPH RUN GROUP $failed;
SELECT attempt_number, state, scheduled_from FROM runs WHERE graph_run_group_id = $failed ORDER BY 1;
--> 1 | FAILED | EXECUTE TASK
--> 2 | SUCCEEDED | MANUAL RETRY
UPDATE divisor SET n = 0;
EXECUTE TASK t;
ALTER TASK t MODIFY AS SELECT 1;
EXECUTE TASK t RETRY LAST;
--! the graph has changed

-- ## Cancelling a run rolls its transaction back, and spares the other branch
CREATE VIEW runs AS SELECT * FROM TABLE(INFORMATION_SCHEMA.TASK_HISTORY()) WHERE state <> 'SCHEDULED';
CREATE TABLE log (what STRING);
CREATE TASK root WAREHOUSE = compute_wh SCHEDULE = '10 MINUTES' AS SELECT 1;
CREATE TASK slow WAREHOUSE = compute_wh AFTER root AS BEGIN BEGIN TRANSACTION; INSERT INTO log VALUES ('slow'); CALL SYSTEM$WAIT(300); COMMIT; END;
CREATE TASK other WAREHOUSE = compute_wh AFTER root AS BEGIN CALL SYSTEM$WAIT(120); INSERT INTO log VALUES ('other'); END;
SELECT SYSTEM$TASK_DEPENDENTS_ENABLE('root');
SELECT SYSTEM$USER_TASK_CANCEL_ONGOING_EXECUTIONS('slow');
--> Task SLOW has no currently running executions.
CALL SYSTEM$WAIT(11, 'MINUTES');
SELECT state FROM TABLE(INFORMATION_SCHEMA.CURRENT_TASK_GRAPHS(ROOT_TASK_NAME => 'root')) ORDER BY scheduled_time;
--> EXECUTING
--> SCHEDULED
SELECT SYSTEM$USER_TASK_CANCEL_ONGOING_EXECUTIONS('slow');
CALL SYSTEM$WAIT(5, 'MINUTES');
SELECT (SELECT what FROM log), (SELECT state FROM runs WHERE name = 'SLOW'), state FROM TABLE(INFORMATION_SCHEMA.COMPLETE_TASK_GRAPHS());
--> other | CANCELLED | CANCELLED

-- ## A return value is read from any ancestor by its exact name, and set only by the task itself
CREATE VIEW runs AS SELECT * FROM TABLE(INFORMATION_SCHEMA.TASK_HISTORY()) WHERE state <> 'SCHEDULED';
CREATE PROCEDURE setter() RETURNS INT AS BEGIN CALL SYSTEM$SET_RETURN_VALUE('x'); END;
CREATE TASK root WAREHOUSE = compute_wh SCHEDULE = '1 HOUR' AS CALL SYSTEM$SET_RETURN_VALUE('7');
CREATE TASK middle WAREHOUSE = compute_wh AFTER root AS BEGIN RETURN 'sets nothing'; END;
CREATE TASK reads WAREHOUSE = compute_wh AFTER middle AS BEGIN LET text := SYSTEM$GET_PREDECESSOR_RETURN_VALUE('ROOT') || NVL(SYSTEM$GET_PREDECESSOR_RETURN_VALUE(), '-'); CALL SYSTEM$SET_RETURN_VALUE(:text); END;
CREATE TASK lower_case WAREHOUSE = compute_wh AFTER middle AS SELECT SYSTEM$GET_PREDECESSOR_RETURN_VALUE('root');
CREATE TASK owners WAREHOUSE = compute_wh AFTER middle AS CALL setter();
SELECT SYSTEM$TASK_DEPENDENTS_ENABLE('root');
EXECUTE TASK root;
SELECT name, state, return_value, error_message LIKE '%side effects%' FROM runs WHERE name NOT IN ('ROOT', 'MIDDLE') ORDER BY name;
--> LOWER_CASE | FAILED | NULL | FALSE
--> OWNERS | FAILED | NULL | TRUE
--> READS | SUCCEEDED | 7- | NULL
CALL SYSTEM$SET_RETURN_VALUE('x');
--! must be called from within a task

-- ## CONFIG is a JSON object, over which a run's own is merged key by key
CREATE VIEW runs AS SELECT * FROM TABLE(INFORMATION_SCHEMA.TASK_HISTORY()) WHERE state <> 'SCHEDULED';
CREATE TASK t WAREHOUSE = compute_wh CONFIG = '[1]' AS SELECT 1;
--! Invalid config
CREATE TASK t WAREHOUSE = compute_wh CONFIG = '{"db": {"host": "a", "port": 1}}' AS
  BEGIN LET text := SYSTEM$GET_TASK_GRAPH_CONFIG('db.host') || SYSTEM$GET_TASK_GRAPH_CONFIG('db.port') || NVL(SYSTEM$GET_TASK_GRAPH_CONFIG('no'), '?'); CALL SYSTEM$SET_RETURN_VALUE(:text); END;
EXECUTE TASK t USING CONFIG = '{"db": {"port": 2}}';
SELECT return_value, config FROM runs;
--> a2? | {"db":{"host":"a","port":2}}

-- ## A run knows its names, its time, and the last run that succeeded
CREATE TABLE log (root STRING, this TIMESTAMP_LTZ, previous TIMESTAMP_LTZ);
CREATE TASK t WAREHOUSE = compute_wh SCHEDULE = '1 HOUR' AS INSERT INTO log SELECT SYSTEM$TASK_RUNTIME_INFO('CURRENT_ROOT_TASK_NAME'),
  SYSTEM$TASK_RUNTIME_INFO('CURRENT_TASK_GRAPH_ORIGINAL_SCHEDULED_TIMESTAMP'), SYSTEM$TASK_RUNTIME_INFO('LAST_SUCCESSFUL_TASK_GRAPH_ORIGINAL_SCHEDULED_TIMESTAMP');
ALTER TASK t RESUME;
CALL SYSTEM$WAIT(150, 'MINUTES');
SELECT root, HOUR(this), HOUR(previous) FROM log;
--> DEMO.PUBLIC.T | 1 | NULL
--> DEMO.PUBLIC.T | 2 | 1
SELECT SYSTEM$TASK_RUNTIME_INFO('CURRENT_TASK_NAME');
--! within a task

-- ## A child's failures suspend the root, counting a run and its retries as one
CREATE VIEW runs AS SELECT * FROM TABLE(INFORMATION_SCHEMA.TASK_HISTORY()) WHERE state <> 'SCHEDULED';
CREATE TASK root WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' SUSPEND_TASK_AFTER_NUM_FAILURES = 2 TASK_AUTO_RETRY_ATTEMPTS = 1 AS SELECT 1;
CREATE TASK child WAREHOUSE = compute_wh AFTER root AS SELECT 1 / IFF(MINUTE(CURRENT_TIMESTAMP()) = 2, 1, 0);
SELECT SYSTEM$TASK_DEPENDENTS_ENABLE('root');
CALL SYSTEM$WAIT(10, 'MINUTES');
SELECT MINUTE(scheduled_time), state FROM runs WHERE name = 'CHILD' ORDER BY scheduled_time;
--> 1 | FAILED
--> 1 | FAILED
--> 2 | SUCCEEDED
--> 3 | FAILED
--> 3 | FAILED
--> 4 | FAILED
--> 4 | FAILED_AND_AUTO_SUSPENDED
SHOW TASKS ->> SELECT "state", "last_suspended_reason" FROM $1;
--> started | NULL
--> suspended | SUSPENDED_DUE_TO_ERRORS

-- ## Integrations hear of each failed attempt, and of each graph that succeeds
CREATE NOTIFICATION INTEGRATION queue TYPE = QUEUE ENABLED = TRUE;
CREATE NOTIFICATION INTEGRATION mail TYPE = EMAIL ENABLED = TRUE;
CREATE SEQUENCE tries;
CREATE TASK root WAREHOUSE = compute_wh ERROR_INTEGRATION = mail AS SELECT 1;
--! not a valid notification integration
CREATE TASK root WAREHOUSE = compute_wh ERROR_INTEGRATION = queue SUCCESS_INTEGRATION = queue TASK_AUTO_RETRY_ATTEMPTS = 1 AS SELECT 1;
CREATE TASK child WAREHOUSE = compute_wh AFTER root AS SELECT 1 / (tries.NEXTVAL - 1);
CREATE TASK alone WAREHOUSE = compute_wh SUCCESS_INTEGRATION = queue AS SELECT 1;
ALTER TASK child RESUME;
EXECUTE TASK root;
EXECUTE TASK alone;
SELECT m:messageType::STRING, m:taskName::STRING, m:messages[0].errorCode::STRING, m:messages[0].attemptNumber
  FROM (SELECT PARSE_JSON(body) AS m FROM TABLE(FRESHET_OUTBOX()));
--> USER_TASK_FAILED | DEMO.PUBLIC.CHILD | 100051 | NULL
--> GRAPH_SUCCEEDED | NULL | NULL | 2

-- ## TASK_HISTORY limits before WHERE, reaches back a week, and outlives its task
CREATE TASK t WAREHOUSE = compute_wh SCHEDULE = '1 HOUR' AS SELECT 1;
ALTER TASK t RESUME;
CALL SYSTEM$WAIT(11550, 'MINUTES');
SELECT state, query_id IS NULL, DATEDIFF(minute, scheduled_time, next_scheduled_time), run_id = DATE_PART(epoch_millisecond, scheduled_time)
  FROM TABLE(INFORMATION_SCHEMA.TASK_HISTORY(RESULT_LIMIT => 2));
--> SCHEDULED | TRUE | NULL | TRUE
--> SUCCEEDED | FALSE | 60 | TRUE
DROP TASK t;
SELECT COUNT(*) FROM TABLE(INFORMATION_SCHEMA.TASK_HISTORY(TASK_NAME => 't', RESULT_LIMIT => 10000));
--> 168
SELECT COUNT(*) FROM TABLE(INFORMATION_SCHEMA.TASK_HISTORY(ERROR_ONLY => TRUE));
--> 0
SELECT * FROM TABLE(INFORMATION_SCHEMA.TASK_HISTORY(SCHEDULED_TIME_RANGE_START => DATEADD(day, -8, CURRENT_TIMESTAMP())));
--! more than 7 days ago

-- ## ACCOUNT_USAGE is late
CREATE TASK t WAREHOUSE = compute_wh AS SELECT 1;
EXECUTE TASK t;
CALL SYSTEM$WAIT(44, 'MINUTES');
SELECT COUNT(*) FROM SNOWFLAKE.ACCOUNT_USAGE.TASK_HISTORY;
--> 0
CALL SYSTEM$WAIT(3, 'HOURS');
SELECT h.name, g.state, v.definition
  FROM SNOWFLAKE.ACCOUNT_USAGE.TASK_HISTORY h, SNOWFLAKE.ACCOUNT_USAGE.COMPLETE_TASK_GRAPHS g, SNOWFLAKE.ACCOUNT_USAGE.TASK_VERSIONS v;
--> T | SUCCEEDED | SELECT 1

-- ## A task's temporary table hides a permanent one only from when it is made, in each run anew
CREATE TABLE t AS SELECT 'permanent' AS kind;
CREATE TABLE seen (step INT, kind STRING);
CREATE PROCEDURE look(step INT) RETURNS INT EXECUTE AS CALLER AS
BEGIN
  INSERT INTO seen SELECT :step, kind FROM t;
END;
CREATE TASK hide WAREHOUSE = compute_wh AS
BEGIN
  CALL look(1);
  CREATE TEMPORARY TABLE t AS SELECT 'temporary' AS kind;
  CALL look(2);
END;
EXECUTE TASK hide;
EXECUTE TASK hide;
CALL look(3);
SELECT step, kind, COUNT(*) FROM seen GROUP BY ALL ORDER BY 1;
--> 1 | permanent | 2
--> 2 | temporary | 2
--> 3 | permanent | 1
