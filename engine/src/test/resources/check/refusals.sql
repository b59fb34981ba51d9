-- flawed syntax: a body that is cut short
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO dst SELECT id FROM;

-- sound syntax: placeholders of deployment tools
CREATE TABLE {{ db }}.${schema}.t_&env (id INT);
CREATE TASK t WAREHOUSE = &wh SCHEDULE = '{{ every }}' AS
DELETE FROM <% db %>.raw.t;

-- flawed unknown-name: a misspelt column in a procedure
CREATE PROCEDURE p() RETURNS STRING AS $$
BEGIN
  INSERT INTO dst SELECT s.id, s.nite FROM src s;
END
$$;

-- flawed unknown-name: a variable without its colon
CREATE PROCEDURE p(message STRING) RETURNS STRING AS $$
BEGIN
  INSERT INTO log VALUES (message);
END
$$;

-- flawed unknown-name: a column of a table that the body makes
CREATE TASK t SCHEDULE = '5 MINUTE' AS
BEGIN
  CREATE TEMPORARY TABLE batch AS SELECT id FROM src;
  DELETE FROM dst WHERE id IN (SELECT serial FROM batch);
END;

-- flawed unknown-name: a view, and not each of its readers
CREATE VIEW v AS SELECT colour FROM src;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO log SELECT colour FROM v;

-- sound unknown-name: variables, cursors and loop rows
CREATE PROCEDURE p(label STRING) RETURNS STRING AS $$
DECLARE
  n INT DEFAULT 0;
  picked CURSOR FOR SELECT id FROM src WHERE id > ?;
  found RESULTSET;
BEGIN
  OPEN picked USING (n);
  FOR r IN picked DO n := n + r.id; END FOR;
  FOR i IN 1 TO n DO LET twice := i * 2; INSERT INTO log VALUES (:twice || :label); END FOR;
  SELECT COUNT(*) INTO :n FROM IDENTIFIER(:label);
  found := (SELECT * FROM src LIMIT :n);
  EXECUTE IMMEDIATE 'DELETE FROM dst WHERE id = ?' USING (n);
  IF (SQLROWCOUNT = 0) THEN RETURN (SELECT MAX(note) FROM src WHERE id = :n); END IF;
EXCEPTION WHEN OTHER THEN INSERT INTO log VALUES (:SQLERRM); RAISE;
END
$$;

-- sound unknown-name: a column that a later ALTER adds
CREATE TASK t SCHEDULE = '5 MINUTE' AS
UPDATE dst SET extra = 1;
ALTER TABLE dst ADD COLUMN extra INT;

-- flawed wrong-type: a time put in a number
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO dst SELECT at, note FROM src;

-- sound wrong-type: a number put in text
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO dst SELECT id, id FROM src;

-- flawed column-count: three values for two columns
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO dst SELECT * FROM src;

-- sound column-count: a column excluded
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO dst SELECT * EXCLUDE at FROM src;

-- flawed invalid-statement: a schedule in days
CREATE TASK t SCHEDULE = '2 DAYS' AS
INSERT INTO log VALUES ('ran');
CREATE TASK child AFTER t AS
INSERT INTO log VALUES ('ran');
ALTER TASK child RESUME;
ALTER TASK t RESUME;

-- flawed invalid-statement: WHEN tests a table
CREATE TASK t SCHEDULE = '5 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('src') AS
INSERT INTO log VALUES ('ran');

-- sound invalid-statement: surroundings that no script makes
USE ROLE loader;
USE SCHEMA prod.raw;
CREATE TABLE here (id INT);
CREATE TASK t WAREHOUSE = big ERROR_INTEGRATION = pager SCHEDULE = '1 HOUR' AS
DELETE FROM here;
ALTER TASK t RESUME;

-- flawed deployment-rule: a link across schemas
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO log VALUES ('ran');
CREATE SCHEMA ops;
CREATE TASK child AFTER public.t AS
SELECT 1;

-- flawed deployment-rule: a new role without EXECUTE TASK
CREATE ROLE etl;
GRANT EXECUTE MANAGED TASK ON ACCOUNT TO ROLE etl;
USE ROLE etl;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
SELECT 1;
ALTER TASK t RESUME;

-- sound deployment-rule: a new role with its grants
CREATE ROLE etl;
GRANT EXECUTE TASK, EXECUTE MANAGED TASK ON ACCOUNT TO ROLE etl;
GRANT INSERT ON TABLE log TO ROLE etl;
USE ROLE etl;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO log VALUES ('ran');
ALTER TASK t RESUME;

-- flawed illegal-graph: two roots
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO log VALUES ('ran');
CREATE TASK u SCHEDULE = '5 MINUTE' AS
INSERT INTO log VALUES ('ran');
CREATE TASK child AFTER t, u AS
INSERT INTO log VALUES ('ran');

-- flawed illegal-graph: a cycle
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO log VALUES ('ran');
CREATE TASK a AFTER t AS
INSERT INTO log VALUES ('ran');
CREATE TASK b AFTER a AS
INSERT INTO log VALUES ('ran');
ALTER TASK a ADD AFTER b;

-- flawed illegal-graph: a child with a schedule
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO log VALUES ('ran');
CREATE TASK child SCHEDULE = '1 HOUR' AFTER t AS
INSERT INTO log VALUES ('ran');

-- sound illegal-graph: a diamond
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO log VALUES ('ran');
CREATE TASK a AFTER t AS
INSERT INTO log VALUES ('ran');
CREATE TASK b AFTER t AS
INSERT INTO log VALUES ('ran');
CREATE TASK c AFTER a, b AS
INSERT INTO log VALUES ('ran');

-- flawed created-too-late: a child before its parent
CREATE TASK child AFTER t AS
INSERT INTO log VALUES ('ran');
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO log VALUES ('ran');

-- flawed created-too-late: a suspension without IF EXISTS
ALTER TASK t SUSPEND;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO log VALUES ('ran');

-- sound created-too-late: a suspension with IF EXISTS, and a body before its table
ALTER TASK IF EXISTS t SUSPEND;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
DELETE FROM later;
CREATE TABLE later (id INT);

-- flawed graph-not-suspended: a child resumed after its root
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO log VALUES ('ran');
CREATE TASK child AFTER t AS
INSERT INTO log VALUES ('ran');
ALTER TASK t RESUME;
ALTER TASK child RESUME;

-- flawed graph-not-suspended: a second deployment
CREATE OR ALTER TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO log VALUES ('ran');
CREATE OR ALTER TASK child AFTER t AS
INSERT INTO log VALUES ('ran');
ALTER TASK child RESUME;
ALTER TASK t RESUME;

-- sound graph-not-suspended: a root that is suspended first
ALTER TASK IF EXISTS t SUSPEND;
CREATE OR ALTER TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO log VALUES ('ran');
CREATE OR ALTER TASK child AFTER t AS
INSERT INTO log VALUES ('ran');
ALTER TASK child RESUME;
ALTER TASK t RESUME;

-- sound graph-not-suspended: a graph that is replaced whole
CREATE OR REPLACE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO log VALUES ('ran');
CREATE OR REPLACE TASK child AFTER t AS
INSERT INTO log VALUES ('ran');
ALTER TASK child RESUME;
ALTER TASK t RESUME;

-- flawed undefined-object: two letters swapped
CREATE TASK t SCHEDULE = '5 MINUTE' AS
DELETE FROM ohter;

-- sound undefined-object: a table that a body makes
CREATE TASK t SCHEDULE = '5 MINUTE' AS
CREATE OR REPLACE TABLE made AS SELECT 1 AS n;
CREATE TASK child AFTER t AS
INSERT INTO log SELECT n FROM made;

-- flawed worksheet-state: a session variable
SET oldest = 5;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
DELETE FROM dst WHERE id < $oldest;

-- flawed worksheet-state: a temporary table
CREATE TEMPORARY TABLE mine (id INT);
CREATE TASK t SCHEDULE = '5 MINUTE' AS
DELETE FROM dst WHERE id IN (SELECT id FROM mine);

-- flawed worksheet-state: the current schema
CREATE SCHEMA ops;
USE SCHEMA public;
CREATE TASK ops.t SCHEDULE = '5 MINUTE' AS
DELETE FROM dst;

-- sound worksheet-state: a query finds a table of PUBLIC
CREATE DATABASE shop;
CREATE TABLE closed (id INT);
CREATE SCHEMA ops;
CREATE TABLE queue (id INT);
CREATE TASK t SCHEDULE = '5 MINUTE' AS
DELETE FROM queue WHERE id IN (SELECT id FROM closed);

-- sound worksheet-state: a schema that the script may start in
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK prod.raw.t SCHEDULE = '5 MINUTE' AS
INSERT INTO dst SELECT id, note FROM added;

-- flawed not-simulated: a Python procedure
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE PROCEDURE p() RETURNS STRING LANGUAGE PYTHON RUNTIME_VERSION = '3.11' HANDLER = 'run' AS 'pass';
CREATE TASK t SCHEDULE = '5 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('added') AS
CALL p();

-- sound not-simulated: a SQL procedure
CREATE PROCEDURE p() RETURNS STRING AS $$
BEGIN
  INSERT INTO log VALUES ('ran');
END
$$;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
CALL p();

-- flawed wrong-type: a zoned time into a plain timestamp
CREATE TABLE plain (at TIMESTAMP_NTZ);
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO plain SELECT CONVERT_TIMEZONE('UTC', at) FROM src;

-- flawed invalid-statement: a return value that is worked out
CREATE TASK t SCHEDULE = '5 MINUTE' AS
CALL SYSTEM$SET_RETURN_VALUE((SELECT MAX(note) FROM src));

-- sound invalid-statement: a table from elsewhere may have a column that an alias is named after
CREATE VIEW v AS SELECT SUM(n) AS total, IFF(total > 1, kind, 'x') AS kind FROM elsewhere.s.t GROUP BY kind;
