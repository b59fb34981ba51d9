-- ## Properties come in any order, and an unknown one is refused
CREATE TASK t COMMENT = 'c', SCHEDULE = '5 M' WAREHOUSE = 'compute_wh', QUERY_TAG = 'x' AS SELECT * FROM not_there_yet;
DESC TASK t ->> SELECT "warehouse", "schedule", "state", "definition", "last_suspended_reason" FROM $1;
--> COMPUTE_WH | 5 M | suspended | SELECT * FROM not_there_yet | NULL
CREATE TASK t AS SELECT 1;
--! 002002
CREATE TASK u SCHEDULED = '5 M' AS SELECT 1;
--! 001420 invalid property 'SCHEDULED' for 'TASK'
ALTER TASK missing SUSPEND;
--! 002003
ALTER TASK IF EXISTS missing SUSPEND;

-- ## ALTER changes each part of a task but its name
CREATE TASK t WAREHOUSE = compute_wh SCHEDULE = '5 M' WHEN FALSE AS SELECT 1;
ALTER TASK t UNSET SCHEDULE;
ALTER TASK t MODIFY AS SELECT 2;
ALTER TASK t MODIFY WHEN 1 = 1;
SHOW TASKS ->> SELECT "schedule", "definition", "condition" FROM $1;
--> NULL | SELECT 2 | 1 = 1
ALTER TASK t REMOVE WHEN;
ALTER TASK t RESUME;
--! 091453
ALTER TASK t RENAME TO u;
--! syntax error

-- ## Replacing a task cancels its next run, but lets the one under way end
CREATE TABLE log (what STRING);
CREATE TASK t WAREHOUSE = compute_wh SCHEDULE = '5 M' AS BEGIN CALL SYSTEM$WAIT(60); INSERT INTO log VALUES ('old'); END;
ALTER TASK t RESUME;
CALL SYSTEM$WAIT(330);
CREATE OR REPLACE TASK t WAREHOUSE = compute_wh SCHEDULE = '5 M' AS INSERT INTO log VALUES ('new');
CALL SYSTEM$WAIT(20, 'MINUTES');
SELECT what FROM log;
--> old

-- ## OR ALTER keeps children and state, and resets the rest, and DROP orphans the children
CREATE TASK root WAREHOUSE = compute_wh COMMENT = 'c' AS SELECT 1;
CREATE TASK child WAREHOUSE = compute_wh AFTER root WHEN TRUE AS SELECT 1;
ALTER TASK child RESUME;
CREATE OR ALTER TASK root WAREHOUSE = compute_wh AS SELECT 2;
CREATE OR ALTER TASK child WAREHOUSE = compute_wh AFTER root AS SELECT 2;
SHOW TASKS ->> SELECT "comment", "condition", "state", "predecessors" FROM $1;
-->  | NULL | started | ["DEMO.PUBLIC.ROOT"]
-->  | NULL | suspended | []
DROP TASK root;
CREATE TASK root WAREHOUSE = compute_wh AS SELECT 3;
DESC TASK child ->> SELECT "state", "predecessors", "last_suspended_reason" FROM $1;
--> suspended | [] | CHILD_BECAME_ROOT

-- ## A clone is suspended and keeps its parents, which in a cloned schema are the clones
CREATE SCHEMA live;
CREATE TASK root WAREHOUSE = compute_wh SCHEDULE = '1 HOUR' AS SELECT 1;
CREATE TASK child WAREHOUSE = compute_wh AFTER root AS SELECT 1;
ALTER TASK child RESUME;
CREATE TASK twin CLONE child;
ALTER TASK root RESUME;
CREATE SCHEMA copied CLONE live;
SHOW TASKS IN DATABASE demo ->> SELECT "schema_name", "name", "state", "predecessors"[0]::STRING FROM $1 WHERE "name" <> 'ROOT';
--> COPIED | CHILD | suspended | DEMO.COPIED.ROOT
--> COPIED | TWIN | suspended | DEMO.COPIED.ROOT
--> LIVE | CHILD | started | DEMO.LIVE.ROOT
--> LIVE | TWIN | suspended | DEMO.LIVE.ROOT

-- ## The nearest setting of a parameter wins, and the creator's session never reaches a run
CREATE TABLE log (hour INT);
ALTER DATABASE demo SET USER_TASK_TIMEOUT_MS = 5000;
ALTER SESSION SET TIMEZONE = 'Asia/Tokyo';
CREATE TASK t WAREHOUSE = compute_wh USER_TASK_TIMEOUT_MS = 9000 AS INSERT INTO log SELECT HOUR(CURRENT_TIMESTAMP());
SHOW PARAMETERS LIKE 'user_task_timeout%' IN TASK t ->> SELECT "value", "level" FROM $1;
--> 9000 | TASK
ALTER TASK t UNSET USER_TASK_TIMEOUT_MS;
SHOW PARAMETERS LIKE 'user_task_timeout%' IN TASK t ->> SELECT "value", "level" FROM $1;
--> 5000 | DATABASE
EXECUTE TASK t;
SELECT hour FROM log;
--> 0
ALTER TASK t SET AUTOCOMMIT = FALSE;
--! not supported with Tasks

-- ## Schedules are checked when they are defined
CREATE TASK t SCHEDULE = '5M' AS SELECT 1;
--! 091086
CREATE TASK t SCHEDULE = '3 SECONDS' AS SELECT 1;
--! less than 10 seconds
CREATE TASK t SCHEDULE = 'USING CRON 0 0 ? * * UTC' AS SELECT 1;
--! Invalid schedule
CREATE TASK t SCHEDULE = 'USING CRON 0 0 * * * PST' AS SELECT 1;
--! 091404

-- ## WHEN takes only a few kinds of expression
CREATE TASK t WAREHOUSE = compute_wh WHEN 'a' LIKE 'b' AS SELECT 1;
--! 091464
CREATE TASK t WAREHOUSE = compute_wh WHEN EXISTS (SELECT 1) AS SELECT 1;
--! 091464
CREATE TASK t WAREHOUSE = compute_wh WHEN '1'::INT = 1 OR NOT SYSTEM$STREAM_HAS_DATA('later') AS SELECT 1;

-- ## Links are checked when they are made
CREATE TASK root WAREHOUSE = compute_wh AS SELECT 1;
CREATE TASK other WAREHOUSE = compute_wh AS SELECT 1;
CREATE TASK child WAREHOUSE = compute_wh AFTER root AS SELECT 1;
ALTER TASK child ADD AFTER root;
ALTER TASK child ADD AFTER child;
--! 091402
ALTER TASK child ADD AFTER nobody;
--! 091085
ALTER TASK child REMOVE AFTER other;
--! 091417
ALTER TASK child SET SCHEDULE = '1 HOUR';
--! 091400
ALTER TASK child SET OVERLAP_POLICY = ALLOW_ALL_OVERLAP;
--! on non-root task
CREATE SCHEMA away;
CREATE TASK stranger WAREHOUSE = compute_wh AFTER public.root AS SELECT 1;
--! 091413

-- ## A task may have a hundred children and no more
CREATE TASK root WAREHOUSE = compute_wh AS SELECT 1;
BEGIN FOR i IN 1 TO 100 DO EXECUTE IMMEDIATE 'CREATE TASK c' || i || ' WAREHOUSE = compute_wh AFTER root AS SELECT 1'; END FOR; END;
CREATE OR REPLACE TASK c1 WAREHOUSE = compute_wh AFTER root AS SELECT 2;
CREATE TASK one_more WAREHOUSE = compute_wh AFTER root AS SELECT 1;
--! exceeds the maximum

-- ## A task may have a hundred predecessors, and a graph a thousand tasks
CREATE TASK t0 WAREHOUSE = compute_wh AS SELECT 1;
BEGIN FOR i IN 1 TO 998 DO EXECUTE IMMEDIATE 'CREATE TASK t' || i || ' WAREHOUSE = compute_wh AFTER t' || FLOOR(i / 50) || ' AS SELECT 1'; END FOR; END;
SET too_many = (SELECT 'CREATE TASK joined AFTER ' || LISTAGG('t' || SEQ4(), ', ') || ' AS SELECT 1' FROM TABLE(GENERATOR(ROWCOUNT => 101)));
EXECUTE IMMEDIATE $too_many;
--! predecessors of task DEMO.PUBLIC.JOINED exceeds the maximum
CREATE TASK thousandth AFTER t998 AS SELECT 1;
CREATE TASK one_more AFTER t998 AS SELECT 1;
--! tasks in the graph exceeds the maximum

-- ## A cycle or a second root is refused only when the graph is to run
CREATE TASK root WAREHOUSE = compute_wh AS SELECT 1;
CREATE TASK a WAREHOUSE = compute_wh AFTER root AS SELECT 1;
CREATE TASK b WAREHOUSE = compute_wh AFTER a AS SELECT 1;
ALTER TASK a ADD AFTER b;
EXECUTE TASK root;
--! 091445
ALTER TASK a REMOVE AFTER b;
CREATE TASK second WAREHOUSE = compute_wh AS SELECT 1;
ALTER TASK b ADD AFTER second;
EXECUTE TASK root;
--! 091419

-- ## A started root locks its graph, but tags can be set and a lone task dropped
CREATE TASK root WAREHOUSE = compute_wh SCHEDULE = '1 HOUR' AS SELECT 1;
CREATE TASK child WAREHOUSE = compute_wh AFTER root AS SELECT 1;
CREATE TASK alone WAREHOUSE = compute_wh SCHEDULE = '1 HOUR' AS SELECT 1;
ALTER TASK root RESUME;
ALTER TASK alone RESUME;
ALTER TASK child SET TAG team = 'data';
CREATE OR REPLACE TASK child WAREHOUSE = compute_wh AS SELECT 2;
--! 091421 Unable to update graph with root task DEMO.PUBLIC.ROOT
CREATE TASK last WAREHOUSE = compute_wh FINALIZE = root AS SELECT 1;
--! 091421
DROP TASK root;
--! 091421
ALTER TASK alone SET COMMENT = 'x';
DROP TASK alone;

-- ## Dropping a root frees its children and its finalizer, and a new one does not adopt them
CREATE TASK root WAREHOUSE = compute_wh AS SELECT 1;
CREATE TASK child WAREHOUSE = compute_wh AFTER root AS SELECT 1;
CREATE TASK grandchild WAREHOUSE = compute_wh AFTER child AS SELECT 1;
CREATE TASK last WAREHOUSE = compute_wh FINALIZE = root AS SELECT 1;
SELECT SYSTEM$TASK_DEPENDENTS_ENABLE('root');
--! to be resumed
DROP TASK root;
CREATE TASK root WAREHOUSE = compute_wh AS SELECT 1;
SHOW TASKS ->> SELECT "name", "state", "last_suspended_reason" FROM $1 WHERE "name" <> 'ROOT';
--> CHILD | suspended | CHILD_BECAME_ROOT
--> GRANDCHILD | started | NULL
--> LAST | suspended | FINALIZER_BECAME_ROOT

-- ## A finalizer has one root, in its schema, and no other links
CREATE TASK root WAREHOUSE = compute_wh AS SELECT 1;
CREATE TASK child WAREHOUSE = compute_wh AFTER root AS SELECT 1;
CREATE TASK last WAREHOUSE = compute_wh FINALIZE = nobody AS SELECT 1;
--! 091471
CREATE TASK last WAREHOUSE = compute_wh FINALIZE = child AS SELECT 1;
--! 091497
CREATE TASK last WAREHOUSE = compute_wh FINALIZE = root AFTER child AS SELECT 1;
--! 091468
CREATE TASK last WAREHOUSE = compute_wh FINALIZE = root SCHEDULE = '1 HOUR' AS SELECT 1;
--! 091470
CREATE SCHEMA away;
CREATE TASK last WAREHOUSE = compute_wh FINALIZE = public.root AS SELECT 1;
--! 091479
USE SCHEMA public;
CREATE TASK last WAREHOUSE = compute_wh FINALIZE = root AS SELECT 1;
CREATE OR REPLACE TASK last WAREHOUSE = compute_wh FINALIZE = root AS SELECT 2;
CREATE TASK another WAREHOUSE = compute_wh FINALIZE = root AS SELECT 1;
--! 091472
ALTER TASK child ADD AFTER last;
--! cannot have children as a finalizer
SHOW TASKS ROOT ONLY ->> SELECT "task_relations" FROM $1;
--> {"FinalizerTask":"DEMO.PUBLIC.LAST","Predecessors":[]}

-- ## Serverless settings belong to serverless tasks
CREATE TASK t WAREHOUSE = compute_wh TARGET_COMPLETION_INTERVAL = '1 MINUTE' AS SELECT 1;
--! 091857
CREATE TASK t WAREHOUSE = compute_wh USER_TASK_MANAGED_INITIAL_WAREHOUSE_SIZE = 'SMALL' AS SELECT 1;
--! on a non-serverless task
CREATE TASK t SERVERLESS_TASK_MIN_STATEMENT_SIZE = 'LARGE' SERVERLESS_TASK_MAX_STATEMENT_SIZE = 'SMALL' AS SELECT 1;
--! cannot be larger
CREATE TASK t WHEN SYSTEM$STREAM_HAS_DATA('s') AS SELECT 1;
EXECUTE TASK t;
--! 091865

-- ## TASK_DEPENDENTS lists a task first, and then all or only the nearest below it
CREATE TASK root WAREHOUSE = compute_wh AS SELECT 1;
CREATE TASK child WAREHOUSE = compute_wh AFTER root AS SELECT 1;
CREATE TASK grandchild WAREHOUSE = compute_wh AFTER child AS SELECT 1;
CREATE TASK last WAREHOUSE = compute_wh FINALIZE = root AS SELECT 1;
SELECT LISTAGG(name, ' ') FROM TABLE(INFORMATION_SCHEMA.TASK_DEPENDENTS(TASK_NAME => 'root'));
--> ROOT CHILD LAST GRANDCHILD
SELECT COUNT(*) FROM TABLE(INFORMATION_SCHEMA.TASK_DEPENDENTS(TASK_NAME => 'root', RECURSIVE => FALSE));
--> 3
SELECT * FROM TABLE(INFORMATION_SCHEMA.TASK_DEPENDENTS(TASK_NAME => 'nobody'));
--! must be a valid task name

-- ## CREATE OR ALTER of a task or an alert takes no tags
CREATE TAG team;
CREATE OR ALTER TASK t WITH TAG (team = 'a') AS SELECT 1;
--! cannot set tags
CREATE OR ALTER ALERT a WITH TAG (team = 'a') SCHEDULE = '5 MINUTE' IF (EXISTS (SELECT 1)) THEN SELECT 1;
--! cannot set tags
CREATE OR REPLACE TASK t WITH TAG (team = 'a') AS SELECT 1;

-- ## A time zone is an IANA name in its own letter case, and a schedule starts with no space
CREATE TABLE hours (n INT);
CREATE TASK east WAREHOUSE = compute_wh TIMEZONE = 'EST' AS INSERT INTO hours SELECT HOUR(CURRENT_TIMESTAMP());
EXECUTE TASK east;
SELECT n FROM hours;
--> 19
CREATE TASK t TIMEZONE = 'utc' AS SELECT 1;
--! invalid value [utc] for parameter 'TIMEZONE'
CREATE TASK t SCHEDULE = ' 5 MINUTES' AS SELECT 1;
--! 091086

-- ## A child may say that it does not overlap
CREATE TASK head SCHEDULE = '1 HOUR' AS SELECT 1;
CREATE TASK tail ALLOW_OVERLAPPING_EXECUTION = FALSE AFTER head AS SELECT 1;
ALTER TASK tail SET ALLOW_OVERLAPPING_EXECUTION = TRUE;
--! on non-root task

-- ## A started task that stands alone can be altered, and its new schedule counts from then
CREATE TABLE beats (n INT, minute INT);
CREATE TASK other AS SELECT 1;
CREATE TASK beat WAREHOUSE = compute_wh SCHEDULE = '60 MINUTES' AS SELECT 1;
ALTER TASK beat RESUME;
CALL SYSTEM$WAIT(5, 'MINUTES');
ALTER TASK beat MODIFY AS INSERT INTO beats SELECT 2, MINUTE(CURRENT_TIMESTAMP());
ALTER TASK beat SET SCHEDULE = '10 MINUTES';
ALTER TASK beat ADD AFTER other;
--! not suspended
CREATE TASK child AFTER beat AS SELECT 1;
--! not suspended
CALL SYSTEM$WAIT(12, 'MINUTES');
SELECT * FROM beats;
--> 2 | 15
SELECT graph_version FROM TABLE(INFORMATION_SCHEMA.TASK_HISTORY()) WHERE state = 'SUCCEEDED';
--> 2

-- ## A replaced task keeps its children and its finalizer, in their states
CREATE TASK other AS SELECT 1;
CREATE TASK root AS SELECT 1;
CREATE TASK child AFTER root AS SELECT 1;
CREATE TASK leaf AFTER child AS SELECT 1;
CREATE TASK last FINALIZE = root AS SELECT 1;
ALTER TASK child RESUME;
ALTER TASK last RESUME;
CREATE OR REPLACE TASK root AFTER other AS SELECT 2;
--! with a non-root task because it has a finalizer task
CREATE OR REPLACE TASK child FINALIZE = other AS SELECT 2;
--! cannot have children as a finalizer
CREATE OR REPLACE TASK root AS SELECT 2;
EXECUTE TASK root;
SELECT name FROM TABLE(INFORMATION_SCHEMA.TASK_HISTORY()) ORDER BY scheduled_time;
--> ROOT
--> CHILD
--> LAST
SELECT scheduled_by_user FROM TABLE(INFORMATION_SCHEMA.COMPLETE_TASK_GRAPHS());
--> FRESHET_USER

-- ## A finalizer may ask how any task ended, but not about its predecessors
CREATE TABLE log (line STRING);
CREATE TASK root WAREHOUSE = compute_wh AS SELECT 1;
CREATE TASK bad WAREHOUSE = compute_wh AFTER root AS SELECT 1 / 0;
CREATE TASK idle WAREHOUSE = compute_wh AFTER root AS SELECT 1;
CREATE TASK last WAREHOUSE = compute_wh FINALIZE = root WHEN SYSTEM$PREDECESSORS_STATE('ALL_DONE') AS INSERT INTO log VALUES ('paged');
ALTER TASK last RESUME;
--! no predecessors to ask about
ALTER TASK last MODIFY WHEN SYSTEM$TASK_COMPLETION_STATE('BAD') = 'FAILED' AND SYSTEM$TASK_COMPLETION_STATE('IDLE') = 'NOT_EXECUTED';
ALTER TASK last RESUME;
ALTER TASK bad RESUME;
EXECUTE TASK root;
SELECT line FROM log;
--> paged

-- ## A return value is a literal or a variable
CREATE TASK t WAREHOUSE = compute_wh AS CALL SYSTEM$SET_RETURN_VALUE(1::STRING);
EXECUTE TASK t AWAIT;
--! needs to be constant

-- ## A task's own timeout outranks that of the queue
CREATE WAREHOUSE narrow MAX_CONCURRENCY_LEVEL = 1 STATEMENT_QUEUED_TIMEOUT_IN_SECONDS = 5;
CREATE TASK root WAREHOUSE = narrow AS SELECT 1;
CREATE TASK a WAREHOUSE = narrow AFTER root AS CALL SYSTEM$WAIT(60);
CREATE TASK b WAREHOUSE = narrow USER_TASK_TIMEOUT_MS = 600000 AFTER root AS SELECT 1;
ALTER TASK a RESUME;
ALTER TASK b RESUME;
EXECUTE TASK root;
SELECT state FROM TABLE(INFORMATION_SCHEMA.TASK_HISTORY(TASK_NAME => 'b'));
--> SUCCEEDED

-- ## Running a task as a user needs IMPERSONATE
CREATE USER robot;
CREATE ROLE owner;
GRANT EXECUTE TASK, EXECUTE MANAGED TASK ON ACCOUNT TO ROLE owner;
CREATE TASK t SCHEDULE = '1 HOUR' AS SELECT 1;
ALTER TASK t SET EXECUTE AS USER robot;
GRANT OWNERSHIP ON TASK t TO ROLE owner;
ALTER TASK t RESUME;
--! not authorized
GRANT IMPERSONATE ON USER robot TO ROLE owner;
ALTER TASK t RESUME;
ALTER TASK t UNSET EXECUTE AS USER;
SHOW TASKS ->> SELECT "execute_as_user" FROM $1;
--> NULL
