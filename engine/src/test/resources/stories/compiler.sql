-- ## DML converts a value only along the implicit casts, on an empty table too
CREATE TABLE src (tz TIMESTAMP_TZ, ltz TIMESTAMP_LTZ, yes BOOLEAN, day DATE, n INT, s STRING, a ARRAY);
CREATE TABLE dst (ntz TIMESTAMP_NTZ, ltz TIMESTAMP_LTZ, n INT, day DATE, v VARIANT, o OBJECT, s STRING);
INSERT INTO dst (ntz) SELECT tz FROM src;
--! 002023 Expression type does not match column data type, expecting TIMESTAMP_NTZ(9) but got TIMESTAMP_TZ(9)
UPDATE dst SET ltz = src.tz FROM src;
--! expecting TIMESTAMP_LTZ(9) but got TIMESTAMP_TZ(9)
MERGE INTO dst USING src ON FALSE WHEN NOT MATCHED THEN INSERT (ntz) VALUES (src.tz);
--! expecting TIMESTAMP_NTZ(9)
INSERT INTO dst (n) SELECT yes FROM src;
--! but got BOOLEAN
INSERT INTO dst (day) SELECT n FROM src;
--! expecting DATE
INSERT INTO dst (o) SELECT a FROM src;
--! expecting OBJECT
INSERT INTO dst (ntz, ltz, n, day, v, s) SELECT ltz, day, s, tz, n, yes FROM src;

-- ## UPDATE and MERGE read a constant text as JSON, and INSERT does not
CREATE TABLE t (id INT, v VARIANT, o OBJECT, s STRING);
INSERT INTO t (id, s) VALUES (1, '[]');
SET text = '{"a":2}';
UPDATE t SET v = '[1]', o = $text;
MERGE INTO t USING (SELECT 2 AS id) s ON t.id = s.id WHEN NOT MATCHED THEN INSERT (id, v) VALUES (s.id, '7');
SELECT TYPEOF(v), o:a FROM t ORDER BY id;
--> ARRAY | 2
--> INTEGER | NULL
UPDATE t SET v = 'not json';
--! Error parsing JSON
UPDATE t SET v = s;
--! expecting VARIANT but got VARCHAR
INSERT INTO t (v) SELECT '{}';
--! expecting VARIANT but got VARCHAR

-- ## A time with no zone cannot stand under one with a zone
SELECT CURRENT_TIMESTAMP() UNION ALL SELECT TIMESTAMP '2026-01-01 10:00:00';
--! 001790 inconsistent data type
SELECT SYSDATE() UNION ALL SELECT CURRENT_TIMESTAMP() UNION ALL SELECT SYSDATE();
SELECT TO_CHAR(TIMESTAMP '2026-01-01 10:00:00 +02:00', 'HH24');
--> 10

-- ## A test must be cast before it joins a text
SELECT 'a' || TRUE, 'a' || (1 = 1)::STRING;
--> atrue | atrue
SELECT 'a' || (1 = 1);
--! Invalid argument types for function '||'
SELECT CONCAT('a', STARTSWITH('a', 'b'));
--! Invalid argument types

-- ## CALL casts only some arguments, rounds numbers, and does not check a length
CREATE PROCEDURE p(x VARCHAR(2), n NUMBER(5, 1)) RETURNS VARCHAR AS BEGIN RETURN x || n; END;
CALL p('long', 1.26);
--> long1.3
CALL p(NULL, TRUE);
--! Invalid argument types for function 'P'
CALL p([1], 1);
--! Invalid argument types
CREATE PROCEDURE p(x ARRAY, n INT) RETURNS VARCHAR AS BEGIN RETURN 'array'; END;
CALL p([1], '1');
--> array
CREATE PROCEDURE q(b BINARY, t TIMESTAMP_NTZ) RETURNS INT AS BEGIN RETURN 1; END;
CALL q('00', NULL);
--! Invalid argument types
CALL q(NULL, CURRENT_TIMESTAMP()::TIMESTAMP_TZ);
--! Invalid argument types
CALL q(X'00', CURRENT_TIMESTAMP());
--> 1

-- ## RETURNS converts only a plain value of the outermost block
CREATE PROCEDURE p(way INT) RETURNS INT AS
DECLARE
  x FLOAT DEFAULT 2.6;
BEGIN
  IF (way = 1) THEN RETURN 'inner'; END IF;
  RETURN x;
END;
CALL p(1);
--> inner
CALL p(2);
--> 3
CREATE PROCEDURE sum_of() RETURNS INT AS BEGIN RETURN 1.25 + 1; END;
CALL sum_of();
--> 2.25
CREATE PROCEDURE bad() RETURNS INT AS BEGIN RETURN 'x'; EXCEPTION WHEN EXPRESSION_ERROR THEN RETURN 'caught'; END;
CALL bad();
--> caught

-- ## In a MERGE, SET names the target, and may use a window function
CREATE TABLE t (id INT, price INT);
CREATE TABLE s (id INT, price INT);
INSERT INTO t VALUES (1, 0), (2, 0);
INSERT INTO s VALUES (1, 3), (2, 4);
MERGE INTO t USING s ON t.id = s.id WHEN MATCHED THEN UPDATE SET s.price = 1;
--! invalid identifier 'S.PRICE'
MERGE INTO t USING s ON t.id = s.id WHEN MATCHED THEN UPDATE SET price = price;
--! ambiguous
MERGE INTO t USING s ON t.id = s.id WHEN NOT MATCHED THEN INSERT VALUES (s.id, t.price);
--! invalid identifier
MERGE INTO t USING s ON t.id = s.id WHEN MATCHED THEN UPDATE SET t.price = SUM(s.price) OVER (ORDER BY s.id);
SELECT price FROM t ORDER BY id;
--> 3
--> 7

-- ## The type of a default must suit its column
CREATE TABLE t (c DATE DEFAULT '9999-12-31');
--! Default value data type does not match data type for column C
CREATE TABLE t (c INT DEFAULT '7');
--! Default value data type
CREATE TABLE t (c STRING DEFAULT 7);
--! Default value data type
CREATE TABLE t (c BOOLEAN DEFAULT 0);
--! Default value data type
CREATE TABLE t (c DATE DEFAULT CURRENT_TIMESTAMP());
--! Default value data type
CREATE TABLE t (id INT, b BOOLEAN DEFAULT 'true', v VARIANT DEFAULT 'x', at_ TIMESTAMP DEFAULT DATE '2026-01-02', s VARCHAR(1) DEFAULT NULL);
INSERT INTO t (id) VALUES (1);
SELECT b, v::STRING, at_::DATE FROM t;
--> TRUE | x | 2026-01-02

-- ## An added column's default is a bare literal of its own kind, and stays
CREATE TABLE t (id INT, first INT DEFAULT 1);
ALTER TABLE t ADD COLUMN c INT DEFAULT 1 + 1;
--! Invalid column default expression
ALTER TABLE t ADD COLUMN c DATE DEFAULT DATE '2026-01-01';
--! Invalid column default expression
ALTER TABLE t ADD COLUMN c DATE DEFAULT '2026-01-01';
--! expecting DATE but got VARCHAR
ALTER TABLE t ADD COLUMN c BOOLEAN DEFAULT 0;
--! expecting BOOLEAN but got NUMBER
ALTER TABLE t ADD COLUMN c FLOAT DEFAULT -1, v VARIANT DEFAULT 'x';
CREATE TABLE copy CLONE t;
ALTER TABLE copy ALTER COLUMN c DROP DEFAULT;
--! came with ADD COLUMN
ALTER TABLE t ALTER COLUMN first DROP DEFAULT;
CREATE SEQUENCE numbers;
ALTER TABLE t ALTER COLUMN c SET DEFAULT numbers.NEXTVAL;
--! Alter Column Set Default
INSERT INTO t (id) VALUES (1);
ALTER TABLE t ALTER COLUMN v SET NOT NULL;
--! has rows
ALTER TABLE copy ALTER COLUMN v SET NOT NULL;

-- ## A table has one primary key
CREATE TABLE t (a INT, b INT, CONSTRAINT pk PRIMARY KEY (a));
ALTER TABLE t ADD PRIMARY KEY (b);
--! primary key already exists
ALTER TABLE t DROP CONSTRAINT pk;
ALTER TABLE t ADD PRIMARY KEY (b);
ALTER TABLE t DROP PRIMARY KEY;
ALTER TABLE t ADD PRIMARY KEY (a);
ALTER TABLE t ALTER COLUMN a COMMENT 'first';
COMMENT ON COLUMN t.b IS 'second';
DESCRIBE TABLE t ->> SELECT "name", "primary key", "comment" FROM $1;
--> A | Y | first
--> B | N | second

-- ## Every column of a view or of CREATE TABLE AS needs a name
CREATE TABLE t (fee INT);
CREATE TABLE u AS WITH c AS (SELECT fee FROM t) SELECT SUM(fee) FROM c;
--! Missing column specification
CREATE VIEW v AS SELECT fee * 2 FROM t;
--! Missing column specification
CREATE VIEW v (twice) AS SELECT fee * 2 FROM t;
CREATE VIEW w AS SELECT (fee) FROM t;
CREATE TABLE u AS SELECT fee * 2 FROM t UNION ALL SELECT 1;

-- ## A view keeps the columns that it was created with
CREATE TABLE t (a INT, b INT);
CREATE VIEW v AS SELECT * FROM t;
ALTER TABLE t ADD COLUMN c INT;
SELECT a FROM v;
--! 002057 View definition for 'DEMO.PUBLIC.V' declared 2 column(s), but view query produces 3 column(s)
CREATE OR REPLACE VIEW v AS SELECT * FROM t;
SELECT c FROM v;
--> (no rows)
ALTER TABLE t DROP COLUMN b;
SELECT a FROM v;
--! declared 3 column(s), but view query produces 2 column(s)

-- ## VALUES takes only what folds to a constant
CREATE TABLE t (n NUMBER(9, 2));
INSERT INTO t VALUES (1 + 1 / 3);
--! Invalid expression [1 + 1 / 3] in VALUES clause
SELECT * FROM VALUES (COALESCE(ROUND(1.5), 0));
--! in VALUES clause
INSERT INTO t VALUES (FLOOR(2.5) * MOD(7, 4) + DIV0(1, 2));
INSERT INTO t SELECT 1 / 4;
MERGE INTO t USING (SELECT 3 AS n) s ON FALSE WHEN NOT MATCHED THEN INSERT VALUES (s.n / 2);
SELECT n FROM t ORDER BY n;
--> 0.25
--> 1.50
--> 6.50

-- ## A correlated subquery cannot have a LIMIT
CREATE TABLE t (id INT);
SELECT (SELECT i.id FROM t i WHERE i.id = o.id LIMIT 1) FROM t o;
--! Unsupported subquery type cannot be evaluated
SELECT * FROM t o, LATERAL (SELECT i.id FROM t i WHERE i.id = o.id FETCH FIRST 1 ROW ONLY);
--! Unsupported subquery type
SELECT (SELECT MAX(i.id) FROM (SELECT id FROM t LIMIT 1) i WHERE i.id = o.id) FROM t o;
--> (no rows)

-- ## A query also finds a bare name in PUBLIC, but a target and a view do not
CREATE TABLE rates (n INT);
INSERT INTO rates VALUES (5);
CREATE SCHEMA work;
CREATE TABLE copy AS SELECT n FROM rates;
INSERT INTO copy SELECT n FROM rates;
INSERT INTO rates VALUES (6);
--! does not exist
CREATE VIEW v AS SELECT n FROM rates;
--! does not exist
SELECT SUM(n) FROM rates;
--> 5
CREATE TABLE rates (n INT);
SELECT SUM(n) FROM rates;
--> NULL

-- ## In a block, a bare BEGIN opens no transaction
EXECUTE IMMEDIATE $$ BEGIN BEGIN; COMMIT; END $$;
--! syntax error
EXECUTE IMMEDIATE $$ BEGIN BEGIN WORK; COMMIT; END $$;
--! syntax error
EXECUTE IMMEDIATE $$ BEGIN START TRANSACTION; COMMIT WORK; RETURN 1; END $$;
--> 1

-- ## LET takes no type from a VARIANT variable, and a cursor needs a filled RESULTSET
BEGIN LET v VARIANT := 1::VARIANT; LET x := v; END;
--! variable 'X' cannot have its type inferred
DECLARE r RESULTSET; c CURSOR FOR r; BEGIN RETURN 1; END;
--! uninitialized resultSet 'R'
DECLARE c CURSOR FOR nothing; BEGIN RETURN 1; END;
--! invalid identifier

-- ## EXECUTE IMMEDIATE counts its statements
EXECUTE IMMEDIATE 'SELECT 1; SELECT 2';
--! 000008 Actual statement count 2 did not match the desired statement count 1
EXECUTE IMMEDIATE 'SELECT 1;' || 'SELECT 2; SELECT 3';
--! Actual statement count 3
EXECUTE IMMEDIATE 'SELECT 1;; -- done';
--> 1

-- ## A handler reads Snowflake's codes
CREATE TABLE t (n NUMBER(1) NOT NULL, s VARCHAR(1));
CREATE PROCEDURE codes(text VARCHAR) RETURNS VARCHAR AS
BEGIN
  EXECUTE IMMEDIATE text;
EXCEPTION
  WHEN OTHER THEN RETURN SQLCODE || ' ' || SQLSTATE;
END;
CALL codes('DROP TABLE gone');
--> 2003 42S02
CALL codes('DROP SEQUENCE gone');
--> 2003 02000
CALL codes('ALTER TABLE t DROP COLUMN gone');
--> 1431 42601
CALL codes('SELECT 1 UNION SELECT 1, 2');
--> 1789 42601
CALL codes('SELECT * FROM TABLE(RESULT_SCAN(''none''))');
--> 709 02000
CALL codes('INSERT INTO t VALUES (NULL, NULL)');
--> 100072 00000
CALL codes('INSERT INTO t VALUES (10, NULL)');
--> 100046 22003
CALL codes('INSERT INTO t VALUES (1, ''ab'')');
--> 100078 22000

-- ## A property that an object does not have is never ignored
CREATE TABLE t (s STRING) CHANGE_TRAKING = TRUE;
--! invalid property 'CHANGE_TRAKING'
CREATE TABLE t (s STRING) DATA_METRIC_SCHEDULE = '5 MINUTE' ENABLE_SCHEMA_EVOLUTION = TRUE;
ALTER TABLE t SET SCHEDULE = '5 MINUTE';
--! invalid property 'SCHEDULE' for 'TABLE'
ALTER TABLE t SET ERROR_LOGGING = 3;
--! invalid value
CREATE VIEW v APPEND_ONLY = TRUE AS SELECT s FROM t;
--! invalid property
CREATE WAREHOUSE w AUTO_SUSPND = 60;
--! invalid property 'AUTO_SUSPND'
CREATE SCHEMA kept TRACE_LEVEL = ALWAYS DEFAULT_DDL_COLLATION = 'en-ci';
CREATE TABLE u (n INT, s STRING);
SELECT n FROM u;
--> (no rows)
SELECT n FROM u WHERE s = 'a';
--? collations

-- ## VALUES folds no random value
CREATE TABLE tickets (code STRING);
INSERT INTO tickets VALUES (UUID_STRING());
--! Invalid expression [UUID_STRING()] in VALUES clause
SELECT * FROM VALUES (RANDOM());
--! Invalid expression [RANDOM()] in VALUES clause
INSERT INTO tickets VALUES (SQUARE(3));
--! in VALUES clause
INSERT INTO tickets VALUES (BITOR(4, 1));
--> 1
INSERT INTO tickets SELECT UUID_STRING();
--> 1
