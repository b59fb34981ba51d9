-- ## A hierarchy has levels, roots and paths
CREATE TABLE rooms (id INT, inside INT, name STRING) AS SELECT * FROM VALUES
  (1, NULL, 'site'), (2, 1, 'hall'), (3, 2, 'closet'), (4, 1, 'yard'), (5, NULL, 'annex');
SELECT name, LEVEL, CONNECT_BY_ROOT name AS top, top || ':' || SYS_CONNECT_BY_PATH(id, '/') FROM rooms
  START WITH inside IS NULL CONNECT BY inside = PRIOR id ORDER BY id;
--> site | 1 | site | site:/1
--> hall | 2 | site | site:/1/2
--> closet | 3 | site | site:/1/2/3
--> yard | 2 | site | site:/1/4
--> annex | 1 | annex | annex:/5
SELECT * FROM rooms r CONNECT BY PRIOR r.inside = r.id START WITH name = 'closet' ORDER BY LEVEL;
--> 3 | 2 | closet
--> 2 | 1 | hall
--> 1 | NULL | site
-- Without START WITH every row is a root.
SELECT CONNECT_BY_ROOT (name) AS top, COUNT(*), MAX(LEVEL) FROM rooms CONNECT BY inside = PRIOR id GROUP BY top HAVING COUNT(*) > 1 ORDER BY 1;
--> hall | 2 | 2
--> site | 4 | 3
SELECT CONNECT_BY_ROOT name, COUNT(*) FROM rooms CONNECT BY inside = PRIOR id;
--! not a valid group by expression
SELECT SYS_CONNECT_BY_PATH(name, '/') FROM rooms;
--! only stand in a query with CONNECT BY

-- ## WHERE drops single rows, where a test in CONNECT BY drops whole branches
CREATE TABLE rooms (id INT, inside INT) AS SELECT * FROM VALUES (1, NULL), (2, 1), (3, 2);
SELECT LISTAGG(id) FROM rooms START WITH id = 1 CONNECT BY inside = PRIOR id WHERE id <> 2;
--> 13
SELECT LISTAGG(id) FROM rooms WHERE id <> 2 START WITH id = 1 CONNECT BY inside = PRIOR id;
--> 13
SELECT LISTAGG(id) FROM rooms START WITH id = 1 CONNECT BY inside = PRIOR id, id <> 2;
--> 1
SELECT LISTAGG(id) FROM rooms START WITH id = 1 CONNECT BY id > PRIOR id AND LEVEL < 3;
--> 123

-- ## A join in WHERE comes before the hierarchy
CREATE TABLE rooms (id INT, inside INT) AS SELECT * FROM VALUES (1, NULL), (2, 1), (3, 2);
CREATE TABLE heated (room INT) AS SELECT * FROM VALUES (1), (3);
SELECT id FROM rooms, heated WHERE id = room START WITH id = 1 CONNECT BY inside = PRIOR id;
--> 1

-- ## A loop is refused, unless the condition breaks it
CREATE TABLE links (here STRING, next STRING) AS SELECT * FROM VALUES ('a', 'b'), ('b', 'a');
SELECT here FROM links START WITH here = 'a' CONNECT BY here = PRIOR next;
--? rows that form a loop
SELECT SYS_CONNECT_BY_PATH(here, '>') AS way FROM links START WITH here = 'a'
  CONNECT BY here = PRIOR next AND NOT CONTAINS(PRIOR way, here);
--> >a
--> >a>b
SELECT COUNT(*) FROM links START WITH here = 'a' CONNECT BY here = PRIOR next AND LEVEL <= 5;
--> 5

-- ## A long chain needs no deep stack, and a column may be called prior or level
SELECT MAX(LEVEL) FROM (SELECT SEQ4() AS n FROM TABLE(GENERATOR(ROWCOUNT => 20000))) START WITH n = 0 CONNECT BY n = PRIOR n + 1;
--> 20000
SELECT prior, level, final FROM (SELECT 1 AS prior, 2 AS level, 3 AS final);
--> 1 | 2 | 3

-- ## Changes cannot be followed through a hierarchy
CREATE TABLE rooms (id INT, inside INT);
CREATE VIEW depths AS SELECT id, LEVEL AS depth FROM rooms CONNECT BY inside = PRIOR id;
CREATE STREAM s ON VIEW depths;
--! Change tracking is not supported on queries with CONNECT BY
CREATE DYNAMIC TABLE d TARGET_LAG = '1 minute' WAREHOUSE = compute_wh REFRESH_MODE = INCREMENTAL AS SELECT * FROM depths;
--! CONNECT BY
