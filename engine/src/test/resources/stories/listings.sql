-- ## Dynamic tables are listed as tables, and only is_dynamic tells them apart
CREATE TABLE base (id INT);
CREATE VIEW v AS SELECT id FROM base;
CREATE DYNAMIC TABLE derived TARGET_LAG = '1 hour' WAREHOUSE = compute_wh AS SELECT id FROM base;
SHOW OBJECTS ->> SELECT "name", "kind", "is_dynamic" FROM $1;
--> BASE | TABLE | N
--> DERIVED | TABLE | Y
--> V | VIEW | N
SHOW TABLES ->> SELECT $2, $5, "rows", "bytes", "is_dynamic", "change_tracking" FROM $1;
--> BASE | TABLE | 0 | NULL | N | ON
--> DERIVED | TABLE | 0 | NULL | Y | OFF

-- ## A stream turns its view's change tracking on
CREATE TABLE base (id INT);
CREATE VIEW a AS SELECT id FROM base;
CREATE SECURE VIEW b AS SELECT id FROM base;
CREATE STREAM s ON VIEW a;
SHOW VIEWS ->> SELECT "name", "change_tracking", "is_secure" FROM $1;
--> A | ON | false
--> B | OFF | true

-- ## A warehouse is listed with its clusters and its load
CREATE WAREHOUSE wide MIN_CLUSTER_COUNT = 2 MAX_CLUSTER_COUNT = 4 SCALING_POLICY = economy;
SHOW WAREHOUSES LIKE 'wide' ->> SELECT $1, $5, "max_cluster_count", "started_clusters", "running", "queued", "is_current", "scaling_policy" FROM $1;
--> WIDE | 2 | 4 | 2 | 0 | 0 | Y | ECONOMY
DESCRIBE WAREHOUSE wide ->> SELECT $2, $3 FROM $1;
--> WIDE | WAREHOUSE

-- ## Pipes, stages and routines have their own columns
CREATE TABLE t (line STRING);
CREATE STAGE s URL = 's3://b/in/' FILE_FORMAT = (TYPE = CSV);
CREATE PIPE p AS COPY INTO t FROM @s PATTERN = '.*csv';
DESCRIBE PIPE p ->> SELECT $5, "notification_channel", "pattern", "kind" FROM $1;
--> COPY INTO t FROM @s PATTERN = '.*csv' | NULL | .*csv | STAGE
DESCRIBE STAGE s ->> SELECT "parent_property", "property", "property_value" FROM $1;
--> STAGE_FILE_FORMAT | TYPE | CSV
--> STAGE_LOCATION | URL | ["s3://b/in/"]
CREATE PROCEDURE area(r FLOAT, unit STRING DEFAULT 'm') RETURNS FLOAT AS BEGIN RETURN r; END;
SHOW PROCEDURES ->> SELECT "min_num_arguments", "max_num_arguments", "arguments", "catalog_name" FROM $1;
--> 1 | 2 | AREA(FLOAT, VARCHAR) RETURN FLOAT | DEMO
SHOW SCHEMAS ->> SELECT "name", "is_current", "retention_time" FROM $1;
--> PUBLIC | Y | 1

-- ## A column that a listing may lack here is not called an error of Snowflake's
SHOW DATABASES ->> SELECT "budget" FROM $1;
--? the column budget
SHOW DATABASES ->> SELECT name FROM $1;
--! invalid identifier
SHOW PIPES ->> SELECT "nothing" FROM $1;
--! invalid identifier

-- ## A task's parameters include those of its session
CREATE TASK t QUERY_TAG = 'nightly' AS SELECT 1;
SHOW PARAMETERS LIKE 'query_tag' IN TASK t ->> SELECT "key", "value", "level" FROM $1;
--> QUERY_TAG | nightly | TASK

-- ## A page goes on after the row that FROM names, in whichever schema that is
CREATE SCHEMA s1;
CREATE TABLE b (n INT);
CREATE TABLE z (n INT);
CREATE SCHEMA s2;
CREATE TABLE aa (n INT);
CREATE TABLE cc (n INT);
CREATE TABLE d (n INT);
SHOW TABLES IN DATABASE LIMIT 2 FROM 'Z' ->> SELECT "name" FROM $1;
--> AA
--> CC
SHOW TABLES IN DATABASE LIMIT 2 FROM 'CC' ->> SELECT "name" FROM $1;
--> D
SHOW TABLES IN DATABASE LIMIT 1 FROM 'C' ->> SELECT "name" FROM $1;
--> CC
SHOW TABLES IN SCHEMA s2 LIMIT 1 FROM 'B' ->> SELECT "name" FROM $1;
--> CC
