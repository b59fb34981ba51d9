-- ## USING lists a shared column once, and a full join fills it from either side
CREATE TABLE a (k INT, x INT) AS SELECT * FROM VALUES (1, 10), (2, 20);
CREATE TABLE b (y INT, k INT) AS SELECT * FROM VALUES (200, 2), (300, 3);
SELECT * FROM a FULL JOIN b USING (k) ORDER BY k;
--> 1 | 10 | NULL
--> 2 | 20 | 200
--> 3 | NULL | 300
SELECT k, a.k FROM a NATURAL RIGHT JOIN b ORDER BY 1;
--> 2 | 2
--> 3 | NULL
SELECT k FROM a, b;
--! ambiguous column name 'K'

-- ## Numbers of different scales join and group by value
CREATE TABLE whole (n INT) AS SELECT 2;
CREATE TABLE cents (n NUMBER(5, 2)) AS SELECT 2;
SELECT COUNT(*) FROM whole JOIN cents USING (n) WHERE cents.n = 2 AND whole.n IN (SELECT n FROM cents);
--> 1

-- ## ROLLUP adds totals, which GROUPING tells from real NULLs
SELECT $1, SUM($2), GROUPING($1) FROM VALUES ('a', 1), (NULL, 2) GROUP BY ROLLUP ($1) ORDER BY 3, 1;
--> a | 1 | 0
--> NULL | 2 | 0
--> NULL | 3 | 1

-- ## Aggregates take DISTINCT and an order of their own
SELECT LISTAGG(DISTINCT $1, '-') WITHIN GROUP (ORDER BY $1 DESC), COUNT(DISTINCT $1, $2), PERCENTILE_CONT(0.5) WITHIN GROUP (ORDER BY $2)::FLOAT
  FROM VALUES ('a', 1), ('b', 2), ('a', 3), ('a', 3);
--> b-a | 3 | 2.5

-- ## A RANGE frame measures by value, in either direction
CREATE TABLE t (day DATE, n INT) AS SELECT * FROM VALUES ('2026-01-01', 1), ('2026-01-02', 2), ('2026-01-05', 4);
SELECT SUM(n) OVER (ORDER BY day RANGE BETWEEN INTERVAL '2 days' PRECEDING AND CURRENT ROW),
       SUM(n) OVER (ORDER BY n DESC RANGE BETWEEN 2 PRECEDING AND CURRENT ROW),
       COUNT(*) OVER (ORDER BY n ROWS BETWEEN 2 FOLLOWING AND 3 FOLLOWING)
  FROM t ORDER BY day;
--> 1 | 3 | 1
--> 3 | 6 | 0
--> 4 | 4 | 0

-- ## Rows compare as wholes, with unknowns
SELECT (1, 2) IN (SELECT 1, 2), (1, 2) IN (SELECT 1, NULL), (1, 2) IN (SELECT 3, NULL), (1, 2) NOT IN ((1, 3), (2, 2)), 1 > ALL (SELECT 5 WHERE FALSE);
--> TRUE | NULL | FALSE | TRUE | TRUE

-- ## A random operand is drawn once for all of a CASE, and once for all readers of a CTE
SELECT COUNT(CASE UNIFORM(1, 2, RANDOM()) WHEN 1 THEN 'a' WHEN 2 THEN 'b' END) FROM TABLE(GENERATOR(ROWCOUNT => 50));
--> 50
WITH c AS (SELECT RANDOM() AS r) SELECT a.r = b.r FROM c a, c b;
--> TRUE

-- ## Lateral subqueries and table functions see the row to their left
CREATE TABLE t (id INT, tags STRING) AS SELECT * FROM VALUES (1, 'a,b'), (2, 'c');
SELECT id, s.index, s.value, l.twice FROM t, LATERAL SPLIT_TO_TABLE(tags, ',') s, LATERAL (SELECT id * 2 AS twice) l;
--> 1 | 1 | a | 2
--> 1 | 2 | b | 2
--> 2 | 1 | c | 4
SELECT path, value FROM TABLE(FLATTEN(PARSE_JSON('{"a": [1, {"b c": 2}]}'), RECURSIVE => TRUE)) WHERE TYPEOF(value) = 'INTEGER';
--> a[0] | 1
--> a[1]['b c'] | 2

-- ## A recursive CTE may outgrow its first row, but must end
WITH RECURSIVE c (n, trail) AS (SELECT 1, 'x' UNION ALL SELECT n * 10, trail || n FROM c WHERE n < 100) SELECT MAX(n), MAX(trail) FROM c;
--> 100 | x110
WITH RECURSIVE c (n) AS (SELECT 1 UNION ALL SELECT n FROM c) SELECT COUNT(*) FROM c;
--? recursive query of more than

-- ## SQL functions give values and tables
CREATE TABLE prices (item STRING, cents INT) AS SELECT * FROM VALUES ('pen', 150), ('ink', 900);
CREATE FUNCTION euros(cents INT) RETURNS NUMBER(9, 2) AS $$ cents / 100 $$;
CREATE FUNCTION dearer(least INT) RETURNS TABLE (name STRING) AS 'SELECT item FROM prices WHERE cents > least';
SELECT euros(cents), name FROM prices, TABLE(dearer(cents));
--> 1.50 | ink
SELECT eurso(1);
--! Unknown function EURSO

-- ## A variable may stand where a function needs a constant
SET separator = '+';
SELECT LISTAGG($1, $separator) FROM VALUES ('a'), ('b');
--> a+b

-- ## SAMPLE takes an exact number of rows, and LIMIT an offset
CREATE TABLE t AS SELECT SEQ4() AS n FROM TABLE(GENERATOR(ROWCOUNT => 20));
SELECT COUNT(*) FROM t SAMPLE (7 ROWS);
--> 7
SELECT n FROM t ORDER BY n DESC LIMIT 1 OFFSET 2;
--> 17

-- ## A view is read as its tables are now
CREATE TABLE t (a INT) AS SELECT 1;
CREATE VIEW v (first) AS SELECT * FROM t;
SELECT first FROM v;
--> 1
ALTER TABLE t ADD COLUMN b INT;
SELECT first FROM v;
--! declared 1 column(s), but view query produces 2
SELECT table_name, column_name, data_type FROM INFORMATION_SCHEMA.COLUMNS WHERE table_name = 'T' ORDER BY ordinal_position;
--> T | A | NUMBER
--> T | B | NUMBER

-- ## What cannot be simulated is kept, and fails only where it would decide a result
CREATE TABLE people (id INT, email STRING WITH MASKING POLICY hide, home GEOGRAPHY);
INSERT INTO people (id, email) VALUES (1, 'a@example.com');
SELECT id FROM people;
--> 1
SELECT email FROM people;
--? masking policies
CREATE VIEW moods AS SELECT SNOWFLAKE.CORTEX.SENTIMENT('fine') AS mood;
SELECT * FROM moods;
--? SNOWFLAKE.CORTEX.SENTIMENT
CREATE SHARE outgoing;
ALTER SESSION SET DEFAULT_NULL_ORDERING = 'FIRST';
--? DEFAULT_NULL_ORDERING

-- ## After DISTINCT, only what was selected can be sorted by
SELECT DISTINCT UPPER(t.column1) AS letter FROM VALUES ('a', 1), ('b', 2) t ORDER BY LENGTH(letter), UPPER(column1) DESC;
--> B
--> A
SELECT DISTINCT column1 FROM VALUES ('a', 1) ORDER BY column2;
--! not a valid order by expression

-- ## A column that Freshet's system views lack may be one of Snowflake's, so it is no error of Snowflake's
SELECT bytes FROM TABLE(information_schema.serverless_alert_history());
--? the column BYTES
SELECT bytes FROM (SELECT 1 AS n);
--! invalid identifier 'BYTES'

-- ## A table function must give its columns types, and a piped result must exist
CREATE FUNCTION untyped() RETURNS TABLE (n) AS 'SELECT 1';
SELECT * FROM TABLE(untyped());
--! does not declare the table
SELECT 1 ->> SELECT * FROM $99999999999999999999;
--! does not exist

-- ## An ASOF join takes the nearest row with the same keys, or none
CREATE TABLE sales (shop STRING, at INT) AS SELECT * FROM VALUES ('a', 5), ('a', 10), ('a', 1), ('b', 5), ('a', NULL), (NULL, 5);
CREATE TABLE rates (shop STRING, since NUMBER(4, 1), rate INT) AS SELECT * FROM VALUES ('a', 10, 3), ('a', 2, 1), ('a', 4.5, 2), (NULL, 0, 9);
SELECT LISTAGG(NVL(rate, 0)) FROM sales s ASOF JOIN rates r MATCH_CONDITION (s.at >= r.since) ON s.shop = r.shop;
--> 230000
SELECT LISTAGG(NVL(rate, 0)) FROM sales ASOF JOIN rates MATCH_CONDITION (at > since) USING (shop);
--> 220000
SELECT LISTAGG(NVL(rate, 0)) FROM sales ASOF JOIN rates MATCH_CONDITION (at <= since);
--> 331303
SELECT LISTAGG(NVL(rate, 0)) FROM sales ASOF JOIN rates MATCH_CONDITION (at < since) USING (shop) WHERE rate <> 1;
--> 3
SELECT * FROM sales ASOF JOIN rates MATCH_CONDITION (at = since);
--! Only comparison operators
SELECT * FROM sales ASOF JOIN rates MATCH_CONDITION (since <= at);
--! The left side must contain only column references from the left table
SELECT * FROM sales ASOF JOIN rates MATCH_CONDITION (at >= since) ON rate > 1;
--! equality conditions only

-- ## A lambda sees its parameters first, and then the row
CREATE TABLE packs (n INT, sizes ARRAY) AS SELECT 2, [1, 2, 3] UNION ALL SELECT 0, [4];
SELECT FILTER(sizes, s -> s > n), TRANSFORM(sizes, n INT -> n * packs.n) FROM packs;
--> [3] | [2,4,6]
--> [4] | [0]
SELECT TRANSFORM([[1, 2], [3]], part -> REDUCE(part, n, (sum INT, x NUMBER(3, 0)) -> sum + x)) FROM packs WHERE n = 2;
--> [5,5]
SELECT n, FILTER(ARRAY_AGG(sizes[0]), s -> s > n) FROM packs GROUP BY n ORDER BY n;
--> 0 | [4]
--> 2 | []
BEGIN
  LET least := 2;
  RETURN FILTER([1, 2, 3], x -> x >= least);
END;
--> [2,3]

-- ## Spellings that Snowflake takes though its grammar does not show them
CREATE TABLE jars IF NOT EXISTS (id INT, lid STRING);
INSERT INTO jars VALUES (1, 'tin'), (2, 'cork');
CREATE TABLE jars (other INT) IF NOT EXISTS;
CREATE OR REPLACE TABLE jars IF NOT EXISTS (id INT);
--! incompatible
SELECT "max"(id), "lower"('A') FROM jars,;
--> 2 | a
SELECT DISTINCT(FIRST_VALUE(lid)) OVER (ORDER BY id DESC) FROM jars;
--> cork
SELECT id * 2 AS twice, * REPLACE (twice + 1 AS id) FROM jars WHERE id = 1;
--> 2 | 3 | tin
UPDATE jars FROM (VALUES (2) wanted (n)) SET lid = 'wax' WHERE id = n;
WITH sealed (SELECT * FROM jars) SELECT a.lid FROM sealed a DIRECTED JOIN jars window USING (a.id) WHERE id = 2;
--> wax
SELECT DATE_PART(year FROM DATE '2026-03-01');
--> 2026

-- ## A join's condition may follow a join that is nested in it
WITH a (x) AS (SELECT 1 UNION ALL SELECT 2), b (x) AS (SELECT * FROM a), c (x) AS (SELECT 2)
SELECT a.x, b.x FROM a LEFT JOIN b JOIN c ON b.x = c.x ON a.x = b.x ORDER BY 1;
--> 1 | NULL
--> 2 | 2

-- ## NULLIF gives the value that it tested, even one that differs each time
SELECT COUNT(n), MAX(n) FROM (SELECT NULLIF(SEQ4() % 2, 1) AS n FROM TABLE(GENERATOR(ROWCOUNT => 6)));
--> 3 | 0
