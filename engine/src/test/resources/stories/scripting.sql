-- ## RETURN ends the whole block, and without one the value is NULL
BEGIN BEGIN RETURN 'inner'; END; RETURN 'outer'; END;
--> inner
SELECT "anonymous block" FROM TABLE(RESULT_SCAN(LAST_QUERY_ID()));
--> inner
BEGIN NULL; END;
--> NULL

-- ## A variable keeps its type, which is inferred if it is left out
DECLARE
  whole INT;
  inferred DEFAULT 12.5;
BEGIN
  Whole := '2.6';
  LET text := 'a';
  text := 'longer than it was';
  RETURN whole || ' ' || inferred / 3 || ' ' || text;
END;
--> 3 4.166666667 longer than it was
DECLARE c CURSOR FOR SELECT 1 AS n; BEGIN FOR r IN c DO LET copy := r.n; END FOR; END;
--! cannot have its type inferred

-- ## In SQL a variable needs its colon, and a loop's field cannot be bound
CREATE TABLE t (n INT);
DECLARE name STRING := 't'; v INT := 3; BEGIN INSERT INTO IDENTIFIER(:name) VALUES (:v); RETURN (SELECT n FROM t) + :v; END;
--> 6
DECLARE v INT := 3; BEGIN INSERT INTO t VALUES (v); END;
--! 000904
DECLARE c CURSOR FOR SELECT n FROM t; BEGIN FOR r IN c DO INSERT INTO t VALUES (r.n); END FOR; END;
--! invalid identifier 'R.N'

-- ## SELECT INTO gives NULLs for no row, and fails for several
DECLARE a INT := 1; b INT := 1; BEGIN SELECT 5, 6 INTO :a, :b WHERE FALSE; RETURN COALESCE(a, b, -1); END;
--> -1
DECLARE a INT; BEGIN SELECT $1 INTO :a FROM VALUES (1), (2); END;
--! 092219

-- ## NULL is not true, and matches no branch
DECLARE
  unknown INT;
BEGIN
  IF (unknown > 0) THEN RETURN 'if'; ELSEIF (NOT unknown > 0) THEN RETURN 'elseif'; END IF;
  CASE (unknown) WHEN NULL THEN RETURN 'case'; ELSE NULL; END CASE;
  CASE WHEN unknown IS NULL THEN RETURN 'searched'; END;
END;
--> searched

-- ## Loops include both ends, and jumps may name an outer one
DECLARE
  trail STRING := '';
  i INT := 99;
BEGIN
  FOR i IN REVERSE 3 TO 1 DO trail := trail || 'never'; END FOR;
  FOR i IN 1 TO 3 LOOP
    FOR j IN 1 TO 3 DO
      IF (j > i) THEN ITERATE rows_loop; END IF;
      IF (i = 3) THEN EXIT rows_loop; END IF;
      trail := trail || i || j || ' ';
    END FOR;
  END LOOP rows_loop;
  REPEAT trail := trail || i; UNTIL (TRUE) END REPEAT;
  RETURN trail;
END;
--> 11 21 22 99

-- ## A cursor's rows are fixed when it opens, and it can be opened again
CREATE TABLE t (n INT) AS SELECT 1;
DECLARE
  c CURSOR FOR SELECT n FROM t WHERE n >= ? ORDER BY n;
  a INT; b INT; again INT;
BEGIN
  OPEN c USING (1);
  INSERT INTO t VALUES (2);
  FETCH c INTO a;
  FETCH c INTO b;
  CLOSE c;
  OPEN c USING (2);
  FETCH c INTO again;
  RETURN a || '/' || NVL(b, 0) || '/' || again;
END;
--> 1/0/2

-- ## A RESULTSET runs at once, and can be returned through a cursor
CREATE TABLE t (n INT) AS SELECT 1;
DECLARE
  rs RESULTSET;
BEGIN
  rs := (SELECT n FROM t);
  DELETE FROM t;
  LET c CURSOR FOR rs;
  OPEN c;
  RETURN TABLE(RESULTSET_FROM_CURSOR(c));
END;
--> 1

-- ## An uncaught exception names its type and its place
EXECUTE IMMEDIATE $$DECLARE
  too_few EXCEPTION (-20123, 'too few rows');
BEGIN
  RAISE too_few;
END$$;
--! -20123 Uncaught exception of type 'TOO_FEW' on line 4 at position 2 : too few rows
BEGIN LET x := 1 / 0; END;
--! 100051 Uncaught exception of type 'EXPRESSION_ERROR'
DECLARE e EXCEPTION (-5, 'x'); BEGIN NULL; END;
--! Must be between

-- ## A handler covers neither its DECLARE nor itself, and does not see the body's LETs
DECLARE x INT := 1 / 0; BEGIN NULL; EXCEPTION WHEN OTHER THEN RETURN 'caught'; END;
--! Division by zero
BEGIN SELECT * FROM missing; EXCEPTION WHEN OTHER THEN RETURN 1 / 0; END;
--! Division by zero
BEGIN LET mine := 1; SELECT * FROM missing; EXCEPTION WHEN OTHER THEN RETURN mine; END;
--! invalid identifier 'MINE'

-- ## A handler is told the code, the message and the state, and can raise again
BEGIN
  BEGIN
    SELECT * FROM missing;
  EXCEPTION
    WHEN EXPRESSION_ERROR THEN RETURN 'wrong handler';
    WHEN OTHER THEN RAISE;
  END;
EXCEPTION
  WHEN EXPRESSION_ERROR OR STATEMENT_ERROR THEN RETURN (SELECT :SQLCODE) || ' ' || SQLSTATE || ' ' || SQLERRM;
END;
--> 2003 42S02 Object 'MISSING' does not exist or not authorized.

-- ## A CONTINUE handler resumes after the branch, with the next round, or after the loop
DECLARE
  trail STRING := '';
  zero INT := 0;
BEGIN
  IF (TRUE) THEN LET a := 1 / zero; trail := trail || 'rest of if'; END IF;
  FOR i IN 1 TO 2 DO trail := trail || i; LET b := 1 / zero; trail := trail || 'rest of round'; END FOR;
  WHILE (1 / zero = 1) DO trail := trail || 'body'; END WHILE;
  RETURN trail;
EXCEPTION
  WHEN OTHER CONTINUE THEN trail := trail || '!';
END;
--> !1!2!!

-- ## The status variables describe the last SQL statement
CREATE TABLE t (n INT) AS SELECT 1;
BEGIN
  MERGE INTO t USING (SELECT $1 AS n FROM VALUES (1), (2)) s ON t.n = s.n WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (s.n);
  LET ignored := 0;
  LET merged := SQLROWCOUNT;
  SELECT * FROM VALUES (1), (2), (3);
  LET selected := ACTIVITY_COUNT || '/' || (SQLID = LAST_QUERY_ID())::STRING;
  TRUNCATE TABLE t;
  RETURN merged || ' ' || selected || ' ' || (SQLFOUND IS NULL)::STRING;
END;
--> 2 3/true true

-- ## Dynamic SQL sees its bound values, and not the caller's variables
DECLARE a INT := 2; q STRING := 'SELECT ? * ?'; rs RESULTSET; BEGIN rs := (EXECUTE IMMEDIATE :q USING (a, a)); RETURN TABLE(rs); END;
--> 4
DECLARE a INT := 2; BEGIN EXECUTE IMMEDIATE 'SELECT :a'; END;
--! Bind variable :A not set

-- ## Procedures are overloaded, take names and defaults, recurse, and copy OUT back
CREATE PROCEDURE kind(x INT) RETURNS STRING AS BEGIN RETURN 'number'; END;
CREATE PROCEDURE kind(x STRING, suffix STRING DEFAULT '!') RETURNS STRING AS BEGIN RETURN 'text' || suffix; END;
CREATE PROCEDURE factorial(n INT) RETURNS INT AS
BEGIN
  IF (n <= 1) THEN RETURN 1.2; END IF;
  LET rest INT := (CALL factorial(:n - 1));
  RETURN n * rest;
END;
CREATE PROCEDURE doubled(n OUT INT) RETURNS INT AS BEGIN n := n * 2; END;
CALL kind(1);
--> number
CALL kind(x => 'a');
--> text!
DECLARE v INT; BEGIN CALL factorial(5) INTO :v; CALL doubled(:v); RETURN v; END;
--> 240
CREATE PROCEDURE broken() RETURNS INT AS $$ BEGIN SELEC 1; END $$;
--! syntax error

-- ## With owner's rights names resolve at home, and the caller's session is out of reach
CREATE TABLE t (home STRING) AS SELECT 'public';
CREATE PROCEDURE owners() RETURNS STRING AS BEGIN RETURN (SELECT home FROM t); END;
CREATE PROCEDURE callers() RETURNS STRING EXECUTE AS CALLER AS BEGIN RETURN (SELECT home FROM t) || $mark; END;
CREATE PROCEDURE nosy() RETURNS STRING AS BEGIN RETURN $mark; END;
CREATE SCHEMA away;
CREATE TABLE t (home STRING) AS SELECT 'away';
SET mark = '!';
CALL public.owners();
--> public
CALL public.callers();
--> away!
CALL public.nosy();
--! owner's rights

-- ## No handler hides what Freshet cannot simulate
CREATE PROCEDURE py() RETURNS STRING LANGUAGE PYTHON AS $$ def run(session): return 1 $$;
BEGIN CALL py(); EXCEPTION WHEN OTHER THEN RETURN 'hidden'; END;
--? PYTHON procedure DEMO.PUBLIC.PY
CREATE PROCEDURE forever() RETURNS INT AS BEGIN CALL forever(); END;
CALL forever();
--? calls nested more than

-- ## A nested procedure is valid, and is not simulated
DECLARE
  one PROCEDURE () RETURNS INT AS BEGIN RETURN 1; END;
BEGIN
  CALL one();
END;
--? nested procedures

-- ## FOR goes through the elements of a value, and a query in brackets is a value
CREATE TABLE towns (name STRING);
INSERT INTO towns VALUES ('Ely'), ('Rye');
DECLARE
  seen STRING DEFAULT '';
  sizes ARRAY DEFAULT [4, NULL, 6];
BEGIN
  FOR size IN sizes DO seen := seen || NVL(size::STRING, '-'); END FOR;
  FOR town IN (SELECT ARRAY_AGG(name) FROM towns) DO seen := seen || town::STRING; END FOR;
  FOR field IN (OBJECT_CONSTRUCT('a', 1, 'b', 2)) DO seen := seen || NVL(field::STRING, '?'); END FOR;
  RETURN seen;
END;
--> 4-6ElyRye??
BEGIN FOR town IN (SELECT name FROM towns) DO RETURN 1; END FOR; END;
--! more than one row
BEGIN FOR town IN (SELECT MAX(name) FROM towns) DO RETURN 1; END FOR; END;
--! does not evaluate to an array or an object
