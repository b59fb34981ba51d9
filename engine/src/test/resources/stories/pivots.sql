-- ## PIVOT names its columns after the values
CREATE TABLE catches (boat STRING, fish STRING, kilos INT) AS SELECT * FROM VALUES
  ('gull', 'cod', 2), ('gull', 'cod', 3), ('gull', 'eel', 1), ('tern', 'cod', 4), ('tern', NULL, 9);
SELECT c.boat, "'cod'", eels FROM catches c PIVOT (SUM(kilos) FOR fish IN ('cod', 'eel' AS eels)) ORDER BY 1;
--> gull | 5 | 1
--> tern | 4 | NULL
SELECT "'cod_TOP'", eels_top FROM catches PIVOT (MAX(kilos) top FOR fish IN ('cod', 'eel' eels) DEFAULT ON NULL (0)) ORDER BY boat;
--> 3 | 1
--> 4 | 0
SELECT p.a, p.b FROM (SELECT kilos FROM catches) PIVOT (COUNT(*) FOR kilos IN (2, 7)) AS p (a, b);
--> 1 | 0
SELECT * FROM catches PIVOT (UPPER(kilos) FOR fish IN ('cod'));
--! PIVOT needs an aggregate function

-- ## ANY and a subquery find their values each time, in the open transaction too
CREATE TABLE catches (boat STRING, fish STRING, kilos INT) AS SELECT * FROM VALUES ('gull', 'eel', 1), ('gull', 'cod', 2), ('gull', NULL, 9);
SELECT OBJECT_CONSTRUCT(*) FROM catches PIVOT (SUM(kilos) FOR fish IN (ANY));
--> {"'cod'":2,"'eel'":1,"BOAT":"gull","NULL":9}
SELECT * FROM catches PIVOT (SUM(kilos) FOR fish IN (ANY ORDER BY fish DESC));
--> gull | 9 | 1 | 2
SELECT * FROM catches PIVOT (SUM(kilos) FOR fish IN (SELECT fish FROM catches WHERE kilos < 2));
--> gull | 1
CREATE VIEW wide AS SELECT * FROM catches PIVOT (SUM(kilos) FOR fish IN (ANY));
BEGIN;
INSERT INTO catches VALUES ('gull', 'bass', 5);
SELECT * FROM catches PIVOT (SUM(kilos) FOR fish IN (ANY));
--> gull | 5 | 2 | 1 | 9
ROLLBACK;
CREATE STREAM s ON VIEW wide;
--! Change tracking is not supported on queries with PIVOT

-- ## UNPIVOT makes a row of each column that has a value
CREATE TABLE tides (port STRING, high INT, low INT, note STRING) AS SELECT 'oban', 4, NULL, 'calm';
SELECT * FROM tides UNPIVOT (metres FOR kind IN (high, low));
--> oban | calm | HIGH | 4
SELECT t.port, kind, metres FROM tides t UNPIVOT INCLUDE NULLS (metres FOR kind IN (high AS flood, low AS 'ebb'));
--> oban | FLOOD | 4
--> oban | ebb | NULL
SELECT u.what FROM tides UNPIVOT EXCLUDE NULLS (metres FOR kind IN (high)) UNPIVOT (words FOR what IN (port, note)) u;
--> PORT
--> NOTE
SELECT * FROM tides UNPIVOT (v FOR kind IN (high, note));
--! The type of column 'NOTE' conflicts
