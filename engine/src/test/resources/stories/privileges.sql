-- ## The owner needs EXECUTE TASK, through any role, and revoking it fails later runs
CREATE ROLE etl;
GRANT USAGE ON DATABASE demo TO ROLE etl;
GRANT ALL ON SCHEMA public TO ROLE etl;
GRANT USAGE ON WAREHOUSE compute_wh TO ROLE etl;
CREATE ROLE runner;
USE ROLE etl;
CREATE TASK serverless AS SELECT 1;
--! Insufficient privileges
CREATE TASK t WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' AS SELECT 1;
ALTER TASK t RESUME;
--! 091089
USE ROLE accountadmin;
GRANT EXECUTE TASK ON ACCOUNT TO ROLE runner;
GRANT ROLE runner TO ROLE etl;
ALTER TASK t RESUME;
CALL SYSTEM$WAIT(90);
REVOKE USAGE ON WAREHOUSE compute_wh FROM ROLE etl;
CALL SYSTEM$WAIT(60);
SELECT state, error_message FROM TABLE(INFORMATION_SCHEMA.TASK_HISTORY()) WHERE state <> 'SCHEDULED' ORDER BY scheduled_time;
--> SUCCEEDED | NULL
--> FAILED | Cannot execute task, USAGE privilege on the task's warehouse must be granted to owner role

-- ## No privilege hides an object, and the wrong one is insufficient
CREATE ROLE etl;
GRANT USAGE ON DATABASE demo TO ROLE etl;
GRANT ALL ON SCHEMA public TO ROLE etl;
GRANT USAGE ON WAREHOUSE compute_wh TO ROLE etl;
CREATE TABLE t (id INT);
CREATE TABLE target (id INT);
CREATE STREAM s ON TABLE t;
GRANT SELECT ON STREAM s TO ROLE etl;
GRANT INSERT, SELECT ON TABLE target TO ROLE etl;
USE ROLE etl;
SELECT * FROM s;
--! 002003 Table 'DEMO.PUBLIC.T' does not exist or not authorized
MERGE INTO target USING (SELECT 1 AS id) n ON target.id = n.id WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (n.id);
--! 003001
CREATE STREAM untracked ON TABLE target;
--! 003001
USE ROLE accountadmin;
GRANT SELECT ON ALL TABLES IN SCHEMA public TO ROLE etl;
GRANT SELECT ON FUTURE TABLES IN DATABASE demo TO ROLE etl;
CREATE TABLE later (id INT);
USE ROLE etl;
INSERT INTO target SELECT id FROM s UNION ALL SELECT id FROM later;
--> 0

-- ## A view and a procedure lend their owner's privileges
CREATE ROLE etl;
GRANT USAGE ON DATABASE demo TO ROLE etl;
GRANT ALL ON SCHEMA public TO ROLE etl;
GRANT USAGE ON WAREHOUSE compute_wh TO ROLE etl;
CREATE TABLE secret (n INT) AS SELECT 7;
CREATE VIEW shown AS SELECT n FROM secret;
CREATE PROCEDURE tell() RETURNS INT AS BEGIN RETURN (SELECT n FROM secret); END;
GRANT SELECT ON VIEW shown TO ROLE etl;
GRANT USAGE ON PROCEDURE tell() TO ROLE etl;
USE ROLE etl;
SELECT n FROM shown;
--> 7
CALL tell();
--> 7

-- ## OPERATE lets another role run and see a task, but not alter it
CREATE ROLE etl;
GRANT USAGE ON DATABASE demo TO ROLE etl;
GRANT ALL ON SCHEMA public TO ROLE etl;
GRANT USAGE ON WAREHOUSE compute_wh TO ROLE etl;
CREATE TASK theirs WAREHOUSE = compute_wh AS SELECT 1;
CREATE TASK hidden WAREHOUSE = compute_wh AS SELECT 1;
EXECUTE TASK hidden;
GRANT OPERATE ON TASK theirs TO ROLE etl;
USE ROLE etl;
EXECUTE TASK theirs;
SELECT name FROM TABLE(INFORMATION_SCHEMA.TASK_HISTORY());
--> THEIRS
ALTER TASK theirs SET COMMENT = 'mine';
--! 003001
CREATE TASK child WAREHOUSE = compute_wh AFTER theirs AS SELECT 1;
--! different owner

-- ## Giving one task away cuts its links, and giving all keeps them
CREATE ROLE etl;
GRANT USAGE ON DATABASE demo TO ROLE etl;
GRANT ALL ON SCHEMA public TO ROLE etl;
GRANT USAGE ON WAREHOUSE compute_wh TO ROLE etl;
CREATE TASK root WAREHOUSE = compute_wh SCHEDULE = '1 HOUR' AS SELECT 1;
CREATE TASK child WAREHOUSE = compute_wh AFTER root AS SELECT 1;
SELECT SYSTEM$TASK_DEPENDENTS_ENABLE('root');
GRANT OWNERSHIP ON TASK root TO ROLE etl;
--! not suspended
GRANT OWNERSHIP ON ALL TASKS IN SCHEMA public TO ROLE etl;
DESC TASK child ->> SELECT "owner", "state", ARRAY_SIZE("predecessors"), "last_suspended_reason" FROM $1;
--> ETL | suspended | 1 | GRANT_OWNERSHIP
GRANT OWNERSHIP ON TASK child TO ROLE sysadmin;
DESC TASK child ->> SELECT "owner", ARRAY_SIZE("predecessors") FROM $1;
--> SYSADMIN | 0

-- ## What a role may ask of a stream follows each grant and revoke
CREATE ROLE reader;
CREATE ROLE etl;
GRANT USAGE ON DATABASE demo TO ROLE etl;
GRANT USAGE ON SCHEMA public TO ROLE etl;
CREATE TABLE t (n INT);
CREATE STREAM s ON TABLE t;
GRANT SELECT ON STREAM s TO ROLE reader;
SELECT SYSTEM$STREAM_HAS_DATA('s');
--> FALSE
USE ROLE etl;
SELECT SYSTEM$STREAM_HAS_DATA('s');
--! not authorized
USE ROLE accountadmin;
GRANT ROLE reader TO ROLE etl;
USE ROLE etl;
SELECT SYSTEM$STREAM_HAS_DATA('s');
--> FALSE
USE ROLE accountadmin;
REVOKE ROLE reader FROM ROLE etl;
USE ROLE etl;
SELECT SYSTEM$STREAM_HAS_DATA('s');
--! not authorized

-- ## COPY GRANTS takes the grants of a model, if no table is replaced
CREATE ROLE onlooker;
CREATE TABLE model (n INT);
GRANT SELECT ON TABLE model TO ROLE onlooker;
CREATE TABLE alike LIKE model COPY GRANTS;
CREATE TABLE cloned CLONE model COPY GRANTS;
CREATE TABLE bare LIKE model;
SHOW GRANTS TO ROLE onlooker ->> SELECT "name" FROM $1 ORDER BY 1;
--> DEMO.PUBLIC.ALIKE
--> DEMO.PUBLIC.CLONED
--> DEMO.PUBLIC.MODEL
