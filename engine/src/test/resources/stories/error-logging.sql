-- ## A table that logs errors sets bad rows aside, and its statement consumes the stream
CREATE TABLE raw (id INT, grams STRING);
CREATE STREAM news ON TABLE raw;
CREATE TABLE t (id INT NOT NULL, grams NUMBER(3), CONSTRAINT light CHECK (grams < 500)) ERROR_LOGGING = TRUE;
INSERT INTO raw VALUES (1, '12'), (2, 'heavy'), (NULL, '1'), (4, '1000'), (5, '600');
INSERT INTO t SELECT id, grams FROM news;
--> 1
SELECT COUNT(*) FROM news;
--> 0
SELECT error_code, error_metadata:error_source::STRING, TO_JSON(error_data) FROM ERROR_TABLE(t);
--> 100038 | GRAMS | {"GRAMS":["heavy"],"ID":2}
--> 100072 | ID | {"GRAMS":1,"ID":[null]}
--> 100039 | GRAMS | {"GRAMS":["1000"],"ID":4}
--> 1185 | NULL | {"GRAMS":600,"ID":5}

-- ## An expression that fails costs only its row, in INSERT, UPDATE and MERGE
CREATE TABLE t (id INT, n INT) ERROR_LOGGING = TRUE;
INSERT INTO t SELECT $1, 10 / $1 FROM VALUES (0), (1), (2);
--> 2
INSERT INTO t VALUES (3, 'x'), (4, 4);
--> 1
UPDATE t SET n = 8 / (id - 1);
--> 2 | 0
MERGE INTO t USING (SELECT $1 AS id, $2 AS n FROM VALUES (1, 'x'), (8, 'y'), (9, '9')) s ON t.id = s.id
  WHEN MATCHED THEN UPDATE SET n = s.n WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.n);
--> 1 | 0
SELECT COUNT(*), COUNT(DISTINCT query_id) FROM ERROR_TABLE(t) e;
--> 5 | 4
INSERT INTO t SELECT 1, CURRENT_DATE;
--! does not match column data type
INSERT INTO t SELECT 1, (SELECT id FROM t);
--! more than one row

-- ## The error table follows transactions, is not cloned, and goes when logging is turned off
CREATE TABLE t (n INT NOT NULL) ERROR_LOGGING = TRUE;
CREATE VIEW bad AS SELECT error_code FROM ERROR_TABLE(t);
CREATE STREAM news ON VIEW bad;
BEGIN;
INSERT INTO t VALUES (NULL);
ROLLBACK;
INSERT INTO t VALUES ('x');
SELECT error_code, METADATA$ACTION FROM news;
--> 100038 | INSERT
CREATE TABLE copy CLONE t;
SELECT COUNT(*) FROM ERROR_TABLE(copy);
--> 0
TRUNCATE TABLE ERROR_TABLE(t);
INSERT INTO t VALUES (NULL), (1);
SELECT (SELECT COUNT(*) FROM t), (SELECT COUNT(*) FROM bad);
--> 1 | 1
ALTER TABLE t SET ERROR_LOGGING = FALSE;
SELECT * FROM ERROR_TABLE(t);
--! has no error table
ALTER TABLE t SET ERROR_LOGGING = TRUE;
SELECT COUNT(*) FROM ERROR_TABLE(t);
--> 0

-- ## Reading an error table needs its own privilege
CREATE TABLE t (n INT) ERROR_LOGGING = TRUE;
CREATE ROLE reader;
GRANT USAGE ON DATABASE demo TO ROLE reader;
GRANT USAGE ON SCHEMA public TO ROLE reader;
GRANT SELECT ON TABLE t TO ROLE reader;
USE ROLE reader;
SELECT * FROM ERROR_TABLE(t);
--! Insufficient privileges
USE ROLE accountadmin;
GRANT SELECT ERROR TABLE ON TABLE t TO ROLE reader;
USE ROLE reader;
SELECT * FROM ERROR_TABLE(t);
--> (no rows)

-- ## COPY and pipes log every rejected row under CONTINUE, and one for a skipped file
CREATE STAGE s;
CREATE TABLE t (n INT) ERROR_LOGGING = TRUE;
COPY INTO @s/a FROM (SELECT $1 FROM VALUES ('1'), ('x'), ('y'));
COPY INTO t FROM @s;
--! not recognized
COPY INTO t FROM @s ON_ERROR = CONTINUE;
SELECT error_code, TO_JSON(error_data) FROM ERROR_TABLE(t);
--> 100038 | {"N":["x"]}
--> 100038 | {"N":["y"]}
TRUNCATE ERROR_TABLE(t);
COPY INTO @s/b FROM (SELECT $1 FROM VALUES ('2'), ('x'), ('y'));
CREATE PIPE p AS COPY INTO t FROM @s/b;
ALTER PIPE p REFRESH;
CALL SYSTEM$WAIT(1, 'MINUTES');
SELECT (SELECT COUNT(*) FROM t), (SELECT COUNT(*) FROM ERROR_TABLE(t));
--> 1 | 1

-- ## A failing value costs only its row from inside a CTE, a UNION ALL or a sort
CREATE TABLE t (id INT, n INT) ERROR_LOGGING = TRUE;
INSERT INTO t WITH typed AS (SELECT $2::INT AS n, $1 AS id FROM VALUES (1, 'x'), (2, '20'))
  SELECT id, n FROM typed;
--> 1
INSERT INTO t SELECT 3, 1 / $1 FROM VALUES (0) UNION ALL SELECT 4, 40 / $1 FROM VALUES (1);
--> 1
INSERT INTO t SELECT $1, $2::INT FROM VALUES (6, '60'), (5, 'y') ORDER BY 1;
--> 1
SELECT * FROM t;
--> 2 | 20
--> 4 | 40
--> 6 | 60
SELECT error_data:ID::INT, error_metadata:error_source::STRING, error_code FROM ERROR_TABLE(t);
--> 1 | N | 100038
--> 3 | N | 100051
--> 5 | N | 100038
INSERT INTO t SELECT $1, $2::INT FROM VALUES (7, '70'), (8, 'z') ORDER BY 2;
--! Numeric value 'z'
INSERT INTO t SELECT * FROM (SELECT $1 AS id, $2::INT AS n FROM VALUES (9, 'z')) WHERE n > 0;
--! Numeric value 'z'

-- ## CREATE TABLE AS logs errors, CREATE OR ALTER leaves logging on, and a session can opt out
CREATE TABLE t (id INT, n INT NOT NULL) ERROR_LOGGING = TRUE AS
  SELECT $1, 12 / $2 FROM VALUES (1, 0), (2, 4), (3, NULL);
SELECT * FROM t;
--> 2 | 3
CREATE OR ALTER TABLE t (id INT, n INT NOT NULL);
SELECT error_data:ID::INT, error_code FROM ERROR_TABLE(t);
--> 1 | 100051
--> 3 | 100072
ALTER SESSION SET OPT_OUT_ERROR_LOGGING = TRUE;
INSERT INTO t SELECT 4, NULL;
--! NULL result in a non-nullable column
ALTER SESSION UNSET OPT_OUT_ERROR_LOGGING;
INSERT INTO t SELECT 4, NULL;
--> 0
