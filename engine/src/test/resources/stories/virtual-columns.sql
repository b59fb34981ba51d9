-- ## A virtual column is computed from its row, and takes no value
CREATE TABLE lines (price NUMBER(6, 2), quantity INT, total NUMBER(10, 2) AS (price * quantity), large BOOLEAN AS (total > 10), note VARCHAR);
INSERT INTO lines VALUES (2.50, 2, 'a'), (4, NULL, 'b');
UPDATE lines SET quantity = 5 WHERE large IS NULL;
MERGE INTO lines USING (SELECT 1 AS price, 1 AS quantity, 'c' AS note) new ON lines.note = new.note WHEN NOT MATCHED THEN INSERT ALL BY NAME;
SELECT * FROM lines ORDER BY total;
--> 1.00 | 1 | 1.00 | FALSE | c
--> 2.50 | 2 | 5.00 | FALSE | a
--> 4.00 | 5 | 20.00 | TRUE | b
INSERT INTO lines (total) VALUES (1);
--! Virtual column 'TOTAL' is invalid target.
UPDATE lines SET total = 1;
--! Virtual column 'TOTAL' is invalid target.
DESC TABLE lines ->> SELECT "kind", "default", "expression" FROM $1 WHERE "name" = 'TOTAL';
--> VIRTUAL | NULL | (price * quantity)
SELECT CONTAINS(GET_DDL('TABLE', 'lines'), 'TOTAL NUMBER(10,2) AS (price * quantity)');
--> TRUE

-- ## One that is added or changed later has a value for the rows that were there, in streams and joins too
CREATE TABLE events (dropped INT, body VARIANT);
CREATE STREAM news ON TABLE events;
INSERT INTO events SELECT 0, {'id': 1};
ALTER TABLE events DROP COLUMN dropped;
ALTER TABLE events ADD COLUMN id INT AS (body:id::INT);
INSERT INTO events SELECT {'id': 2};
SELECT id FROM news ORDER BY id;
--> 1
--> 2
SELECT COUNT(*) FROM VALUES (1), (2), (3) v (n) JOIN events ON id = n;
--> 2
CREATE OR ALTER TABLE events (body VARIANT, id INT AS (body:id::INT * 10));
SELECT SUM(id) FROM events;
--> 30
CREATE TABLE twin LIKE events;
INSERT INTO twin SELECT {'id': 4};
SELECT id FROM twin;
--> 40
ALTER TABLE events DROP COLUMN body;
--! Cannot drop column 'BODY' because virtual column ID depends on it.

-- ## COPY loads the other columns
CREATE STAGE inbox;
COPY INTO @inbox FROM (SELECT 3, 4);
CREATE TABLE boxes (width INT, area INT AS (width * height), height INT);
--! invalid identifier 'HEIGHT'
CREATE TABLE boxes (width INT, twice AS (width * 2), height INT);
COPY INTO boxes FROM @inbox;
SELECT * FROM boxes;
--> 3 | 6 | 4

-- ## Its expression depends on the row alone
CREATE TABLE t (a INT, b INT AS (a + RANDOM()));
--! non-deterministic function in B virtual column definition
CREATE TABLE t (a INT, b DATE AS (CURRENT_DATE));
--! non-deterministic function
CREATE TABLE t (a INT, b INT AS ((SELECT 1)));
--! a subquery
CREATE TABLE t (a INT, b DATE AS (a + 1));
--! Data type of virtual column does not match
CREATE TABLE t (a INT, b INT AS (a) NOT NULL);
--! Cannot set NOT NULL constraint on virtual column B.

-- ## What cannot be computed is refused
CREATE TABLE t (a INT, inverse FLOAT AS (1 / a), cell INT AS (H3_GET_RESOLUTION(a)));
INSERT INTO t VALUES (0);
--? a row for which the virtual column INVERSE fails
INSERT INTO t VALUES (2);
SELECT inverse FROM t;
--> 0.5
SELECT cell FROM t;
--? H3_GET_RESOLUTION
