-- ## Rows that were packed keep their identity, their order and their past
CREATE TABLE t (n INT, note STRING);
CREATE STREAM net ON TABLE t;
CREATE STREAM added ON TABLE t APPEND_ONLY = TRUE;
INSERT INTO t SELECT SEQ4(), 'first' FROM TABLE(GENERATOR(ROWCOUNT => 20000));
INSERT INTO t VALUES (-1, 'second');
SET packed = LAST_QUERY_ID();
INSERT INTO t VALUES (-2, 'third');
CREATE TABLE ids AS SELECT n, METADATA$ROW_ID AS id FROM net WHERE n < 1;
CREATE TABLE copy CLONE t;
BEGIN;
INSERT INTO t VALUES (-3, 'undone');
SELECT COUNT(*), MIN(n) FROM t;
--> 20003 | -3
ROLLBACK;
UPDATE t SET note = 'changed' WHERE n IN (0, -2);
DELETE FROM t WHERE n = -1;
SELECT n, note, id = METADATA$ROW_ID FROM net JOIN ids USING (n) ORDER BY n, METADATA$ACTION;
--> -2 | third | TRUE
--> -2 | changed | TRUE
--> -1 | second | TRUE
--> 0 | first | TRUE
--> 0 | changed | TRUE
SELECT COUNT(*), COUNT_IF(note = 'changed') FROM added;
--> 20002 | 0
SELECT COUNT(*), MIN(n), MAX(note) FROM t AT (STATEMENT => $packed);
--> 20001 | -1 | second
SELECT n FROM copy LIMIT 2 OFFSET 20000;
--> -1
--> -2

-- ## The first row of each partition is the one that the window numbers 1
CREATE TABLE t AS
SELECT SEQ4() AS n, NULLIF(UNIFORM(0, 40, RANDOM(1)), 0) AS k, NULLIF(UNIFORM(0, 5, RANDOM(2)), 0) AS v
FROM TABLE(GENERATOR(ROWCOUNT => 500));
SELECT
  (SELECT LISTAGG(n || ':' || r, ',') FROM (
    SELECT n, ROW_NUMBER() OVER (PARTITION BY k ORDER BY v DESC) AS r FROM t QUALIFY r = 1))
  = (SELECT LISTAGG(n || ':' || r, ',') FROM (
    SELECT n, ROW_NUMBER() OVER (PARTITION BY k ORDER BY v DESC) AS r FROM t) WHERE r = 1);
--> TRUE
SELECT COUNT(*) FROM (SELECT n FROM t QUALIFY RANK() OVER (ORDER BY n > 9) = 1);
--> 10

-- ## Filters and groups give the same answers wherever a batch of rows ends
CREATE TABLE t AS
SELECT SEQ4() AS n, (SEQ4() / 4)::NUMBER(10, 2) AS price FROM TABLE(GENERATOR(ROWCOUNT => 1025));
SELECT n % 2, COUNT(*), SUM(price), MAX(n) FROM t WHERE price >= 64 AND n <> 512 GROUP BY 1 ORDER BY 1;
--> 0 | 384 | 61472.00 | 1024
--> 1 | 384 | 61440.00 | 1023
SELECT COUNT_IF(price = 64), COUNT_IF(64 > price), COUNT_IF(price <= 64.125), COUNT_IF(price <> 0.5) FROM t;
--> 1 | 256 | 257 | 1024
SELECT COUNT(*) FROM t WHERE n <> 0 AND 10 / n > 1;
--> 9

-- ## Each reader of a correlated CTE totals it anew for each outer row
CREATE TABLE t AS SELECT SEQ4() AS n FROM TABLE(GENERATOR(ROWCOUNT => 1000));
SELECT o.column1, LISTAGG(total, ' ') WITHIN GROUP (ORDER BY total)
FROM (VALUES (10), (20), (30), (40)) o,
  LATERAL (
    WITH below AS (SELECT n FROM t WHERE n < o.column1)
    SELECT MIN(n) AS total FROM below
    UNION ALL SELECT COUNT(*) FROM below
    UNION ALL SELECT n FROM below QUALIFY ROW_NUMBER() OVER (ORDER BY n DESC) = 1)
GROUP BY 1 ORDER BY 1;
--> 10 | 0 9 10
--> 20 | 0 19 20
--> 30 | 0 29 30
--> 40 | 0 39 40

-- ## SEQ4 counts the rows that a later test rejects, though bounds or an index could skip them
CREATE TABLE t AS SELECT SEQ4() AS id FROM TABLE(GENERATOR(ROWCOUNT => 3000));
SELECT COUNT(*), MIN(id) FROM t WHERE SEQ4() < 2010 AND id > 2000;
--> 9 | 2001
SELECT COUNT(*), MAX(id) FROM t WHERE id > 2000 AND SEQ4() < 10;
--> 10 | 2010
SELECT COUNT(*) FROM t WHERE SEQ4() < 10 AND id = 2000;
--> 0
SELECT COUNT(*) FROM t WHERE id = 2000 AND SEQ4() < 10;
--> 1
SELECT COUNT(*) FROM t WHERE SEQ4() < 10 AND id IN (SELECT 2000);
--> 0
SELECT COUNT(*) FROM (SELECT id FROM t WHERE SEQ4() < 10) WHERE id = 2000;
--> 0
SELECT place FROM (SELECT id, SEQ4() AS place FROM t) WHERE id = 2000;
--> 2000
SELECT place FROM (SELECT id, SEQ4() AS place FROM t) WHERE id > 2998;
--> 2999
SELECT place FROM (VALUES (2000)) v JOIN (SELECT id, SEQ4() AS place FROM t) ON id = column1;
--> 2000
DELETE FROM t WHERE SEQ4() < 2010 AND id > 2000;
--> 9
