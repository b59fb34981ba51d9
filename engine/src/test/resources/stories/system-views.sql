-- ## INFORMATION_SCHEMA tells of tables, their columns and their constraints
CREATE TRANSIENT TABLE t (id INT AUTOINCREMENT START 5 INCREMENT 2 PRIMARY KEY, name VARCHAR(10) COMMENT 'who', at TIME(3), CONSTRAINT positive CHECK (id > 0));
INSERT INTO t (name) VALUES ('a');
CREATE SECURE VIEW v AS SELECT column_name FROM information_schema.columns;
SELECT table_name, table_type, is_transient, row_count, retention_time, bytes FROM information_schema.tables;
--> T | BASE TABLE | YES | 1 | 1 | NULL
--> V | VIEW | NULL | NULL | NULL | NULL
SELECT column_name, data_type, character_octet_length, numeric_precision_radix, datetime_precision, identity_start, is_nullable, comment
FROM information_schema.columns WHERE table_name = 'T' ORDER BY ordinal_position;
--> ID | NUMBER | NULL | 10 | NULL | 5 | NO | NULL
--> NAME | TEXT | 40 | NULL | NULL | NULL | YES | who
--> AT | TIME | NULL | NULL | 3 | NULL | YES | NULL
SELECT (SELECT COUNT(*) FROM v), is_secure FROM information_schema.views;
--> 4 | YES
SELECT c.constraint_name, c.check_clause, k.constraint_type FROM information_schema.check_constraints c JOIN information_schema.table_constraints k USING (constraint_name);
--> POSITIVE | id > 0 | CHECK

-- ## It tells of the other objects too
CREATE SEQUENCE s START 7 INCREMENT 3;
CREATE FILE FORMAT f SKIP_HEADER = 1;
CREATE STAGE st URL = 's3://b/' DIRECTORY = (ENABLE = TRUE);
CREATE TABLE t (n INT);
CREATE PIPE p AUTO_INGEST = TRUE AS COPY INTO t FROM @st PATTERN = '.*csv';
CREATE FUNCTION twice(n INT, label STRING) RETURNS NUMBER(9, 2) AS 'n * 2';
CREATE PROCEDURE noop() RETURNS STRING LANGUAGE SQL AS $$BEGIN RETURN 'x'; END$$;
SELECT sequence_schema, sequence_name, start_value, next_value, "INCREMENT" FROM information_schema.sequences;
--> PUBLIC | S | 7 | 7 | 3
SELECT file_format_name, file_format_type, skip_header, field_delimiter FROM information_schema.file_formats;
--> F | CSV | 1 | ,
SELECT stage_name, stage_url, stage_type, directory_enabled FROM information_schema.stages;
--> ST | s3://b/ | External Named | TRUE
SELECT pipe_catalog, pipe_name, is_autoingest_enabled, pattern FROM information_schema.pipes;
--> DEMO | P | YES | .*csv
SELECT function_name, argument_signature, data_type, numeric_scale, function_language, function_definition FROM information_schema.functions;
--> TWICE | (N NUMBER, LABEL VARCHAR) | NUMBER(9,2) | 2 | SQL | n * 2
SELECT procedure_name, procedure_owner, procedure_definition FROM information_schema.procedures;
--> NOOP | ACCOUNTADMIN | BEGIN RETURN 'x'; END
SELECT database_name, (SELECT catalog_name FROM information_schema.information_schema_catalog_name) FROM snowflake.information_schema.databases;
--> DEMO | DEMO

-- ## Grants and roles are listed
CREATE ROLE reader;
CREATE TABLE t (n INT);
GRANT SELECT ON TABLE t TO ROLE reader;
GRANT USAGE ON DATABASE demo TO ROLE reader;
GRANT ROLE reader TO ROLE sysadmin;
SELECT grantee, privilege_type FROM information_schema.table_privileges WHERE table_name = 'T';
--> ACCOUNTADMIN | OWNERSHIP
--> READER | SELECT
SELECT object_name, object_type FROM information_schema.usage_privileges WHERE grantee = 'READER';
--> DEMO | DATABASE
SELECT privilege, granted_on, name, table_schema FROM snowflake.account_usage.grants_to_roles WHERE grantee_name = 'READER' ORDER BY 1;
--> SELECT | TABLE | T | PUBLIC
--> USAGE | DATABASE | DEMO | NULL
SELECT grantee FROM information_schema.applicable_roles WHERE role_name = 'READER';
--> SYSADMIN
SELECT COUNT(*) FROM snowflake.account_usage.roles JOIN information_schema.enabled_roles ON name = role_name WHERE name = 'READER' AND deleted_on IS NULL;
--> 1

-- ## ACCOUNT_USAGE lists dropped objects, and its ids join
CREATE TABLE t (a INT);
CREATE OR REPLACE TABLE t (b INT);
CREATE STREAM s ON TABLE t APPEND_ONLY = TRUE;
SELECT t.deleted IS NULL, c.column_name, s.schema_name, d.database_name
FROM snowflake.account_usage.tables t JOIN snowflake.account_usage.columns c USING (table_id)
JOIN snowflake.account_usage.schemata s ON s.schema_id = t.table_schema_id
JOIN snowflake.account_usage.databases d ON d.database_id = s.catalog_id ORDER BY 1;
--> FALSE | A | PUBLIC | DEMO
--> TRUE | B | PUBLIC | DEMO
SELECT stream_name, table_name, mode FROM snowflake.account_usage.streams;
--> S | DEMO.PUBLIC.T | APPEND_ONLY

-- ## QUERY_HISTORY has every statement, and the view has them 45 minutes later
CREATE TABLE t (n INT);
ALTER SESSION SET QUERY_TAG = 'nightly';
INSERT INTO t VALUES (1), (2);
MERGE INTO t USING (SELECT 2 AS n UNION ALL SELECT 3) s ON t.n = s.n WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (s.n);
SELECT 1 / 0;
--! Division by zero
SELECT query_type, execution_status, error_code, rows_inserted FROM TABLE(information_schema.query_history_by_session(RESULT_LIMIT => 4));
--> SELECT | RUNNING | NULL | 0
--> SELECT | FAILED_WITH_ERROR | 100051 | 0
--> MERGE | SUCCESS | NULL | 1
--> INSERT | SUCCESS | NULL | 2
SELECT COUNT(*) FROM snowflake.account_usage.query_history;
--> 0
CREATE TASK k WAREHOUSE = compute_wh AS UPDATE t SET n = 0;
EXECUTE TASK k;
CALL SYSTEM$WAIT(50, 'MINUTES');
SELECT query_tag, rows_deleted, user_name FROM snowflake.account_usage.query_history WHERE query_type = 'MERGE';
--> nightly | 1 | FRESHET_USER
SELECT h.name, q.query_text, q.rows_updated, q.user_name, q.warehouse_name, q.total_elapsed_time > 0
FROM snowflake.account_usage.task_history h JOIN snowflake.account_usage.query_history q USING (query_id);
--> K | UPDATE t SET n = 0 | 2 | SYSTEM | COMPUTE_WH | TRUE
SELECT COUNT(*) FROM TABLE(information_schema.query_history_by_user('system'));
--> 1

-- ## LOAD_HISTORY has the files of COPY, and not those of pipes
CREATE STAGE s;
CREATE TABLE t (n INT);
CREATE PIPE p AUTO_INGEST = TRUE AS COPY INTO t FROM @s;
COPY INTO @s/a FROM (SELECT 1) SINGLE = TRUE;
COPY INTO t FROM @s;
CALL SYSTEM$WAIT(4, 'HOURS');
SELECT schema_name, table_name, file_name, status, row_count FROM information_schema.load_history;
--> PUBLIC | T | s/a | LOADED | 1
SELECT COUNT(*) FROM snowflake.account_usage.load_history JOIN snowflake.account_usage.tables USING (table_id);
--> 1

-- ## A view without rows still has its columns, to copy, to describe and to list
CREATE TABLE logins LIKE snowflake.account_usage.login_history;
INSERT INTO logins SELECT * FROM snowflake.account_usage.login_history WHERE event_timestamp > CURRENT_DATE - 1;
SELECT COUNT(client_ip) FROM logins;
--> 0
DESC VIEW snowflake.account_usage.stage_storage_usage_history ->> SELECT "name", "type" FROM $1;
--> USAGE_DATE | DATE
--> AVERAGE_STAGE_BYTES | NUMBER(38,0)
SELECT column_name, data_type FROM snowflake.information_schema.columns WHERE table_name = 'LOGIN_HISTORY' AND ordinal_position = 2;
--> EVENT_TIMESTAMP | TIMESTAMP_LTZ
SELECT COUNT(files_registered) FROM TABLE(information_schema.auto_refresh_registration_history());
--> 0

-- ## An unknown column is Snowflake's error only where the list is known to be whole
SELECT colour FROM snowflake.account_usage.login_history;
--! invalid identifier 'COLOUR'
SELECT colour FROM TABLE(information_schema.notification_history());
--? if INFORMATION_SCHEMA.NOTIFICATION_HISTORY() has one
SELECT * FROM snowflake.account_usage.next_years_view;
--? ACCOUNT_USAGE.NEXT_YEARS_VIEW

-- ## GET_DDL gives what an object is now
CREATE TABLE t (id INT NOT NULL, "a b" STRING DEFAULT 'x' COMMENT 'it''s');
ALTER TABLE t ADD COLUMN day DATE;
SELECT REGEXP_REPLACE(GET_DDL('table', 't', TRUE), '\\s+', ' ');
--> create or replace TABLE DEMO.PUBLIC.T ( ID NUMBER(38,0) NOT NULL, "a b" VARCHAR(16777216) DEFAULT 'x' COMMENT 'it''s', DAY DATE );
CREATE FUNCTION f(n INT) RETURNS INT AS 'n';
CREATE FUNCTION f(n DATE) RETURNS INT AS '1';
SELECT GET_DDL('function', 'public.f(DATE)');
--> create or replace FUNCTION F(n DATE) RETURNS INT AS '1';
SELECT GET_DDL('table', 'missing');
--! does not exist
SELECT GET_DDL('policy', 'p');
--? GET_DDL of the kind POLICY

-- ## DESCRIBE RESULT lists the columns of an earlier result
SELECT 1::NUMBER(5, 2) AS price, CURRENT_DATE AS "day";
DESCRIBE RESULT LAST_QUERY_ID() ->> SELECT "name", "type" FROM $1;
--> PRICE | NUMBER(5,2)
--> day | DATE
DESCRIBE RESULT 'none';
--! not found

-- ## USE takes Snowflake's own schemas, and their views and functions then need no prefix
CREATE TABLE t (n INT);
USE SCHEMA information_schema;
SELECT table_name, CURRENT_SCHEMA() FROM tables WHERE table_schema = 'PUBLIC';
--> T | INFORMATION_SCHEMA
SELECT COUNT(*) FROM TABLE(task_history());
--> 0
USE DATABASE snowflake;
SELECT COUNT(*) FROM account_usage.task_history;
--> 0
USE SCHEMA account_usage;
SELECT table_name, CURRENT_DATABASE() FROM tables;
--> T | SNOWFLAKE
USE SCHEMA demo.public;

-- ## In INFORMATION_SCHEMA it is the object that is missing, and not the schema
CREATE TABLE t (n INT);
USE SCHEMA information_schema;
SELECT * FROM absent;
--! Object 'ABSENT' does not exist
INSERT INTO t VALUES (1);
--! 'T' does not exist
DROP TABLE t;
--! Table 'T' does not exist
DROP TABLE IF EXISTS t;
CREATE TABLE u (n INT);
--! read-only
SELECT COUNT(*) FROM t;
--> 0
