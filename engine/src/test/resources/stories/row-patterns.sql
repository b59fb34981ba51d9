-- ## A match gives one row, measured at its end
CREATE TABLE gauges (river STRING, day INT, cm INT) AS SELECT * FROM VALUES
  ('esk', 1, 50), ('esk', 2, 40), ('esk', 3, 30), ('esk', 4, 45), ('esk', 5, 20), ('esk', 6, 60), ('esk', 7, 70),
  ('tay', 2, 9), ('tay', 1, 8);
SELECT * FROM gauges MATCH_RECOGNIZE (
  PARTITION BY river ORDER BY day
  MEASURES MATCH_NUMBER() AS n, FIRST(day) AS since, LAST(day) upto, COUNT(falls.*) AS lows, MIN(falls.cm) AS lowest, rises.cm AS peak
  AFTER MATCH SKIP TO LAST rises
  PATTERN (top falls+ rises+)
  DEFINE falls AS cm < LAG(cm), rises AS cm > LAG(cm)) m WHERE m.n > 0;
--> esk | 1 | 1 | 4 | 2 | 30 | 45
--> esk | 2 | 4 | 7 | 1 | 20 | 70
SELECT LISTAGG(since) FROM gauges MATCH_RECOGNIZE (
  PARTITION BY river ORDER BY day MEASURES FIRST(day) AS since AFTER MATCH SKIP TO NEXT ROW
  PATTERN (high{2}) DEFINE high AS cm >= 30);
--> 1236
SELECT * FROM gauges MATCH_RECOGNIZE (ORDER BY day MEASURES COUNT(*) n AFTER MATCH SKIP TO FIRST a PATTERN (a+) DEFINE a AS TRUE);
--! which is the first row of the match
SELECT * FROM gauges MATCH_RECOGNIZE (ORDER BY day PATTERN (a) DEFINE a AS TRUE);
--! SELECT with no columns
SELECT * FROM gauges MATCH_RECOGNIZE (ORDER BY day MEASURES COUNT(*) n PATTERN (a) DEFINE a AS cm > PREV(cm));
--! PREV is not available in the DEFINE clause

-- ## With all rows, measures run unless they are FINAL
CREATE TABLE beats (at INT, n INT) AS SELECT * FROM VALUES (1, 0), (2, 5), (3, 6), (4, 7), (5, 0);
SELECT * FROM beats MATCH_RECOGNIZE (
  ORDER BY at
  MEASURES CLASSIFIER() AS kind, MATCH_SEQUENCE_NUMBER() AS place, SUM(n) AS so_far, FINAL SUM(n) AS total, PREV(n, 1, -1) AS was, NEXT(n) AS coming
  ALL ROWS PER MATCH PATTERN (loud {- loud -} any_beat) DEFINE loud AS n > 0);
--> 2 | 5 | LOUD | 1 | 5 | 18 | -1 | 6
--> 4 | 7 | ANY_BEAT | 3 | 18 | 18 | 6 | 0

-- ## Empty matches are numbered, and unmatched rows are not
CREATE TABLE beats (at INT, n INT) AS SELECT * FROM VALUES (1, 0), (2, 5), (3, 6), (4, 0);
SELECT at, m, c, kind FROM beats MATCH_RECOGNIZE (ORDER BY at MEASURES MATCH_NUMBER() m, COUNT(*) c, CLASSIFIER() kind
  ALL ROWS PER MATCH PATTERN (loud*) DEFINE loud AS n > 0);
--> 1 | 1 | 0 | NULL
--> 2 | 2 | 1 | LOUD
--> 3 | 2 | 2 | LOUD
--> 4 | 3 | 0 | NULL
SELECT LISTAGG(at || ':' || m, ' ') FROM beats MATCH_RECOGNIZE (ORDER BY at MEASURES MATCH_NUMBER() m
  ALL ROWS PER MATCH OMIT EMPTY MATCHES PATTERN (loud*)
  DEFINE loud AS n > AVG(n) OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING));
--> 2:2 3:2
SELECT LISTAGG(at || ':' || NVL(m, 0), ' ') FROM beats MATCH_RECOGNIZE (ORDER BY at MEASURES MATCH_NUMBER() m
  ALL ROWS PER MATCH WITH UNMATCHED ROWS PATTERN (loud+) DEFINE loud AS n > 0);
--> 1:0 2:1 3:1 4:0

-- ## Anchors, permutations, reluctant quantifiers, and a choice that binds tighter than a sequence
CREATE TABLE marks AS SELECT index AS at, value AS v FROM TABLE(SPLIT_TO_TABLE('b a c a b', ' '));
SELECT LISTAGG(found, ' ') FROM marks MATCH_RECOGNIZE (ORDER BY at MEASURES LISTAGG(v) found
  PATTERN (PERMUTE(a, b)) DEFINE a AS v = 'a', b AS v = 'b');
--> ba ab
SELECT found FROM marks MATCH_RECOGNIZE (ORDER BY at MEASURES LISTAGG(v) found PATTERN (^ x*? a) DEFINE a AS v = 'a');
--> ba
SELECT found FROM marks MATCH_RECOGNIZE (ORDER BY at MEASURES LISTAGG(v) found PATTERN (x{,2} $) DEFINE x AS TRUE);
--> ab
SELECT LISTAGG(found, ' ') FROM marks MATCH_RECOGNIZE (ORDER BY at MEASURES LISTAGG(v) found
  PATTERN (a b | c) DEFINE a AS v = 'a', b AS v = 'b', c AS v = 'c');
--> ac ab

-- ## A long partition needs no deep stack, and nested quantifiers do not run away
CREATE TABLE ticks AS SELECT SEQ4() AS n FROM TABLE(GENERATOR(ROWCOUNT => 20000));
SELECT c FROM ticks MATCH_RECOGNIZE (ORDER BY n MEASURES COUNT(*) c PATTERN (a+) DEFINE a AS TRUE);
--> 20000
SELECT COUNT(*) FROM ticks MATCH_RECOGNIZE (ORDER BY n MEASURES COUNT(*) c PATTERN ((a*)* b) DEFINE b AS n < 0);
--> 0
