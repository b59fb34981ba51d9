-- ## An alert starts suspended, and tells which half of it failed
CREATE ALERT bad_condition SCHEDULE = '1 MINUTE' IF (EXISTS (SELECT 1 / 0)) THEN SELECT 1;
CREATE ALERT bad_action WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' SUSPEND_ALERT_AFTER_NUM_FAILURES = 2 IF (EXISTS (SELECT 1)) THEN SELECT 1 / 0;
EXECUTE ALERT bad_condition;
ALTER ALERT bad_action RESUME;
CALL SYSTEM$WAIT(10, 'MINUTES');
SELECT name, state, scheduled_from, sql_error_code FROM TABLE(INFORMATION_SCHEMA.ALERT_HISTORY()) ORDER BY scheduled_time;
--> BAD_CONDITION | CONDITION_FAILED | EXECUTE ALERT | 100051
--> BAD_ACTION | ACTION_FAILED | SCHEDULE | 100051
--> BAD_ACTION | ACTION_FAILED | SCHEDULE | 100051
SHOW ALERTS ->> SELECT DISTINCT "state" FROM $1;
--> suspended

-- ## An action gets its condition's rows, for the period since the last good check
CREATE TABLE events (happened TIMESTAMP_LTZ, id INT);
CREATE TABLE seen (id INT);
INSERT INTO events SELECT CURRENT_TIMESTAMP(), 1;
CREATE ALERT a WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE'
  IF (EXISTS (SELECT id FROM events WHERE happened BETWEEN SNOWFLAKE.ALERT.LAST_SUCCESSFUL_SCHEDULED_TIME() AND SNOWFLAKE.ALERT.SCHEDULED_TIME()))
  THEN SELECT 1;
ALTER ALERT a MODIFY ACTION INSERT INTO seen SELECT id FROM TABLE(RESULT_SCAN(SNOWFLAKE.ALERT.GET_CONDITION_QUERY_UUID()));
ALTER ALERT a RESUME;
INSERT INTO events SELECT CURRENT_TIMESTAMP(), 2;
CALL SYSTEM$WAIT(5, 'MINUTES');
SELECT id FROM seen;
--> 2

-- ## An alert on new data sees only the new rows
CREATE TABLE events (level STRING) CHANGE_TRACKING = TRUE;
CREATE TABLE log (total INT);
INSERT INTO events VALUES ('error');
CREATE ALERT joined IF (EXISTS (SELECT * FROM events, log)) THEN SELECT 1;
--! one table or view
CREATE ALERT a IF (EXISTS (SELECT * FROM events WHERE level = 'error')) THEN INSERT INTO log SELECT COUNT(*) FROM events;
ALTER ALERT a RESUME;
EXECUTE ALERT a;
--! cannot be executed
INSERT INTO events VALUES ('info');
CALL SYSTEM$WAIT(60);
INSERT INTO events VALUES ('error');
CALL SYSTEM$WAIT(60);
SELECT state, scheduled_from, total FROM TABLE(INFORMATION_SCHEMA.ALERT_HISTORY(ALERT_NAME => 'a')), log ORDER BY scheduled_time;
--> CONDITION_FALSE | TRIGGER | 3
--> TRIGGERED | TRIGGER | 3

-- ## E-mail goes to the outbox, if every recipient is allowed
CREATE NOTIFICATION INTEGRATION mail TYPE = EMAIL ENABLED = TRUE ALLOWED_RECIPIENTS = ('ops@example.com');
CALL SYSTEM$SEND_EMAIL('mail', 'Ops@example.com', 'Late', 'The load is late.');
--> TRUE
CALL SYSTEM$SEND_EMAIL('mail', 'ops@example.com, other@example.com', 'Late', 'x');
--! other@example.com
CALL SYSTEM$SEND_EMAIL('mail', 'ops@example.com', '', 'x');
--! parameter 3
SELECT subject, body FROM TABLE(FRESHET_OUTBOX());
--> Late | The load is late.

-- ## An alert whose table is gone does not get in the way of other DDL
CREATE TABLE events (id INT) CHANGE_TRACKING = TRUE;
CREATE ALERT a IF (EXISTS (SELECT * FROM events)) THEN SELECT 1;
ALTER ALERT a RESUME;
DROP TABLE events;
CREATE SCHEMA other;
--> Schema OTHER successfully created.

-- ## An alert from a template is created and listed, but not run
CREATE ALERT a FROM TEMPLATE TASKS_ERROR_RATE WAREHOUSE = compute_wh SCHEDULE = '60 MINUTE' TEMPLATE_PARAMS = '{}';
SHOW ALERTS ->> SELECT "name", "state" FROM $1;
--> A | suspended
ALTER ALERT a RESUME;
--? template
EXECUTE ALERT a;
--? template
CREATE ALERT b SCHEDULE = '5 MINUTE' IF (EXISTS (DELETE FROM t)) THEN SELECT 1;
--! syntax error
