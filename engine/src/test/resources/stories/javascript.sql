-- ## A procedure binds values, and reads a result by position, by name or as properties
CREATE TABLE bins (id INT, kilos NUMBER(6, 1), label STRING);
INSERT INTO bins VALUES (1, 2.5, 'figs'), (2, 4.0, NULL), (3, 9.5, 'it''s plums');
CREATE TABLE heavy (id INT, label STRING);
CREATE PROCEDURE keep_heavy(least FLOAT) RETURNS STRING LANGUAGE JAVASCRIPT AS $$
  const rows = snowflake.execute({sqlText: 'SELECT * FROM bins WHERE kilos >= ? ORDER BY id;', binds: [LEAST]});
  let total = 0, written = 0;
  while (rows.next()) {
    total += rows.getColumnValue('KILOS');
    const insert = snowflake.createStatement({sqlText: 'INSERT INTO heavy VALUES (:1, :2)', binds: [rows.getColumnValue(1), rows.LABEL]});
    insert.execute();
    written += insert.getNumRowsInserted();
  }
  return [total, written, rows.getRowCount(), rows.getColumnValue(1)].map(String).join();
$$;
CALL keep_heavy(3);
--> 13.5,2,2,null
SELECT * FROM heavy ORDER BY id;
--> 2 | NULL
--> 3 | it's plums

-- ## A statement tells its columns, its counts and its id once it has run
CREATE TABLE t (k INT, v STRING);
INSERT INTO t VALUES (1, 'a'), (2, 'b');
CREATE PROCEDURE describe() RETURNS STRING LANGUAGE JAVASCRIPT AS $$
  const s = snowflake.createStatement({sqlText: "SELECT 1.25 AS n, 'x' AS t, [1] AS a, CURRENT_DATE AS d"});
  let early;
  try { s.getColumnCount(); } catch (error) { early = error.message; }
  s.execute();
  return [early, s.getColumnCount(), s.getColumnName(2), s.getColumnScale(1), s.getColumnSqlType('N'),
          s.getColumnType(3), s.getColumnType('D'), s.isColumnText(2), s.isColumnNumber(2), s.getStatus()].join();
$$;
CALL describe();
--> Statement is not executed yet.,4,T,2,FIXED,json,date,true,false,success
CREATE PROCEDURE merged() RETURNS STRING LANGUAGE JAVASCRIPT AS $$
  const s = snowflake.createStatement({sqlText: `MERGE INTO t USING (SELECT $1 AS k FROM VALUES (1), (2), (3), (4), (5)) s ON t.k = s.k
    WHEN MATCHED THEN UPDATE SET v = 'z' WHEN NOT MATCHED THEN INSERT VALUES (s.k, 'n')`});
  s.execute();
  const again = snowflake.execute({sqlText: `SELECT $1 FROM TABLE(RESULT_SCAN('${s.getQueryId()}'))`});
  again.next();
  return [s.getNumRowsAffected(), s.getNumRowsInserted(), s.getNumRowsUpdated(), s.getNumRowsDeleted(), again.getColumnValue(1)].join();
$$;
CALL merged();
--> 5,3,2,0,3

-- ## A failed statement throws its code, state and place, and a rollback keeps the stream's rows
CREATE TABLE notes (body STRING);
CREATE STREAM new_notes ON TABLE notes;
INSERT INTO notes VALUES ('one');
CREATE TABLE kept (body STRING);
CREATE PROCEDURE keep() RETURNS STRING LANGUAGE JAVASCRIPT AS $$
  snowflake.execute({sqlText: 'BEGIN'});
  try {
    snowflake.execute({sqlText: 'INSERT INTO kept SELECT body FROM new_notes'});
    snowflake.execute({sqlText: 'SELECT 1 / 0'});
  } catch (error) {
    snowflake.execute({sqlText: 'ROLLBACK'});
    return [error.code, error.state, `${error}`, error.stackTraceTxt.split(' position')[0]].join(' / ');
  }
$$;
CALL keep();
--> 100051 / 22012 / Division by zero / Snowflake.execute, line 5
SELECT (SELECT COUNT(*) FROM kept), (SELECT COUNT(*) FROM new_notes);
--> 0 | 1

-- ## What a script does not catch fails the call
CREATE PROCEDURE divide() RETURNS STRING LANGUAGE JAVASCRIPT AS $$ snowflake.createStatement({sqlText: 'SELECT 1 / 0'}).execute(); $$;
CALL divide();
--! Execution error in store procedure DIVIDE: Division by zero At Statement.execute, line 1
CREATE PROCEDURE give_up() RETURNS STRING LANGUAGE JAVASCRIPT AS 'throw ''no files came'';';
CALL give_up();
--! JavaScript execution error: Uncaught no files came in GIVE_UP
BEGIN CALL give_up(); EXCEPTION WHEN OTHER THEN RETURN SQLCODE; END;
--> 100132
CREATE PROCEDURE lower_case(name STRING) RETURNS STRING LANGUAGE JAVASCRIPT AS $$ return name; $$;
CALL lower_case('x');
--! ReferenceError: name is not defined
CREATE PROCEDURE broken() RETURNS STRING LANGUAGE JAVASCRIPT AS $$ return (1; $$;
CALL broken();
--! JavaScript compilation error: Uncaught SyntaxError
CREATE PROCEDURE unread() RETURNS STRING LANGUAGE JAVASCRIPT AS $$ return snowflake.execute({sqlText: 'SELECT 1'}).getColumnValue(1); $$;
CALL unread();
--! call next() first
CREATE PROCEDURE unfinished() RETURNS STRING LANGUAGE JAVASCRIPT AS $$ snowflake.execute({sqlText: 'BEGIN'}); $$;
CALL unfinished();
--! 090232

-- ## Only numbers, strings, null and SfDates can be bound
CREATE PROCEDURE bind(v STRING) RETURNS STRING LANGUAGE JAVASCRIPT AS $$ snowflake.execute({sqlText: 'SELECT ?', binds: [V]}); return 'bound'; $$;
CALL bind('a');
--> bound
CALL bind(NULL);
--! Unsupported type for binding argument undefined

-- ## An SfDate keeps its nanoseconds and its offset, until the script changes it
CREATE PROCEDURE stamps() RETURNS STRING LANGUAGE JAVASCRIPT AS $$
  const one = (sqlText, binds) => { const rows = snowflake.execute({sqlText, binds}); rows.next(); return rows; };
  const rows = one("SELECT '2026-03-01 10:00:01.987654321 +02:00'::TIMESTAMP_TZ, 12345678901234567890");
  const at = rows.getColumnValue(1);
  const same = one("SELECT TO_CHAR(?, 'HH24:MI:SS.FF9')", [at]).getColumnValue(1);
  const facts = [at instanceof Date, at.getEpochSeconds(), at.getNanoSeconds(), at.getScale(), at.getTimezone(), same];
  at.setTime(5000);
  return [...facts, one('SELECT DATE_PART(EPOCH_SECOND, ?)', [at]).getColumnValue(1),
          rows.getColumnValueAsString(1), rows.getColumnValueAsString(2)].join();
$$;
CALL stamps();
--> true,1772352001,987654321,9,120,10:00:01.987654321,5,2026-03-01 10:00:01.987654321 +02:00,12345678901234567890

-- ## Values cross as Snowflake maps them
CREATE FUNCTION kinds(v VARIANT, b BOOLEAN, d DATE, bytes BINARY) RETURNS STRING LANGUAGE JAVASCRIPT AS $$
  return [V === null ? 'json null' : typeof V, B, D && D.getDate() + '/' + D.getHours(), BYTES && BYTES[0]].join();
$$;
SELECT kinds(PARSE_JSON('null'), TRUE, '2026-02-03', X'FF'), kinds(NULL, FALSE, NULL, NULL);
--> json null,1,3/0,255 | undefined,0,,
CREATE FUNCTION made() RETURNS VARIANT LANGUAGE JAVASCRIPT AS $$
  return {gone: undefined, nothing: null, whole: 3, list: ['a', true], at: new Date(0), bytes: new Uint8Array([255]), half: 0.5};
$$;
SELECT OBJECT_DELETE(made(), 'at', 'half'), TYPEOF(made():at), made():half::FLOAT;
--> {"bytes":"FF","list":["a",true],"nothing":null,"whole":3} | TIMESTAMP_LTZ | 0.5
CREATE FUNCTION day_after(d DATE) RETURNS DATE LANGUAGE JAVASCRIPT STRICT AS $$ D.setDate(D.getDate() + 1); return D; $$;
SELECT day_after('2026-02-28'), day_after(NULL);
--> 2026-03-01 | NULL
CREATE FUNCTION circle() RETURNS VARIANT LANGUAGE JAVASCRIPT AS $$ const a = []; a.push(a); return a; $$;
SELECT circle();
--? holds itself
CREATE FUNCTION whole(n INT) RETURNS FLOAT LANGUAGE JAVASCRIPT AS 'return N';
--! Language JAVASCRIPT does not support type 'NUMBER(38,0)'

-- ## A function can call itself, keeps its globals for one statement, and cannot run SQL
CREATE FUNCTION factorial(n FLOAT) RETURNS FLOAT LANGUAGE JAVASCRIPT AS 'return N < 2 ? 1 : N * FACTORIAL(N - 1)';
SELECT factorial(5);
--> 120
CREATE FUNCTION tick() RETURNS FLOAT LANGUAGE JAVASCRIPT AS $$ return ticks = (typeof ticks === 'undefined' ? 0 : ticks) + 1; $$;
SELECT SUM(tick()) FROM VALUES (1), (2), (3);
--> 6
SELECT tick();
--> 1
CREATE FUNCTION sneak() RETURNS FLOAT LANGUAGE JAVASCRIPT AS $$ snowflake.log('info', 'hello'); snowflake.execute({sqlText: 'SELECT 1'}); $$;
SELECT sneak();
--! execute is not a function

-- ## One call sees nothing that another has left
CREATE PROCEDURE litter() RETURNS STRING LANGUAGE JAVASCRIPT AS $$ left = 1; snowflake.execute = null; return 'done'; $$;
CREATE PROCEDURE patch() RETURNS STRING LANGUAGE JAVASCRIPT AS $$ String.prototype.shout = 1; Math.max = null; return 'done'; $$;
CREATE PROCEDURE look() RETURNS STRING LANGUAGE JAVASCRIPT AS $$ return [typeof left, typeof ''.shout, typeof Math.max, typeof snowflake.execute].join(); $$;
CALL litter();
CALL patch();
CALL look();
--> undefined,undefined,function,function

-- ## A table function sees each partition in order, and may write rows at its end
CREATE TABLE parts (p INT, s STRING);
INSERT INTO parts VALUES (1, 'bb'), (2, 'cccc'), (1, 'a');
CREATE FUNCTION running(s STRING) RETURNS TABLE (total FLOAT, note STRING) LANGUAGE JAVASCRIPT AS $${
  initialize(info) { this.total = 0; this.fixed = info.S.constValue; },
  processRow(row, writer) { writer.writeRow({TOTAL: this.total += row.S.length}); },
  finalize(writer) { writer.writeRow({TOTAL: this.total, NOTE: this.fixed ?? 'end'}); },
}$$;
SELECT * FROM parts, TABLE(running(s) OVER (PARTITION BY p ORDER BY s)) ORDER BY p, s;
--> 1 | a | 1 | NULL
--> 1 | bb | 3 | NULL
--> 1 | NULL | 3 | end
--> 2 | cccc | 4 | NULL
--> 2 | NULL | 4 | end
SELECT p, total FROM parts, TABLE(running(s)) WHERE note IS NOT NULL;
--> NULL | 7
SELECT * FROM TABLE(running('xyz'));
--> 3 | NULL
--> 3 | xyz
CREATE FUNCTION hollow() RETURNS TABLE (n FLOAT) LANGUAGE JAVASCRIPT AS '{}';
SELECT * FROM TABLE(hollow());
--! must be an object with a processRow function

-- ## Date is the account's clock, and a loop that waits for it lets time pass
CREATE PROCEDURE today() RETURNS STRING LANGUAGE JAVASCRIPT AS $$
  return [new Date().toISOString().slice(0, 10), new Date(Date.now()).getUTCDate(), Date().slice(0, 10),
          new Intl.DateTimeFormat('en-US', {timeZone: 'UTC'}).format()].join();
$$;
ALTER SESSION SET TIMEZONE = 'UTC';
CALL SYSTEM$WAIT(3, 'DAYS');
CALL today();
--> 2026-01-08,8,Thu Jan 08,1/8/2026
CREATE PROCEDURE nap() RETURNS STRING LANGUAGE JAVASCRIPT AS $$ const end = Date.now() + 30000; while (Date.now() < end) {} $$;
SET before = CURRENT_TIMESTAMP();
CALL nap();
SELECT DATEDIFF(SECOND, $before, CURRENT_TIMESTAMP());
--> 30

-- ## A procedure has its owner's rights unless it asks for its caller's, and an anonymous one its caller's
CREATE SCHEMA elsewhere;
CREATE PROCEDURE public.owners() RETURNS STRING LANGUAGE JAVASCRIPT AS $$ const r = snowflake.execute({sqlText: 'SELECT CURRENT_SCHEMA()'}); r.next(); return r.getColumnValue(1); $$;
CALL public.owners();
--> PUBLIC
WITH mine AS PROCEDURE (prefix STRING) RETURNS STRING LANGUAGE JAVASCRIPT
AS $$ const r = snowflake.execute({sqlText: 'SELECT CURRENT_SCHEMA()'}); r.next(); return PREFIX + r.getColumnValue(1); $$
CALL mine(prefix => 'in ');
--> in ELSEWHERE
DECLARE n INT; BEGIN WITH twice AS PROCEDURE (n INT) RETURNS INT AS $$ BEGIN RETURN 2 * n; END $$ CALL twice(4) INTO :n; RETURN n; END;
--> 8
WITH one AS PROCEDURE () RETURNS STRING LANGUAGE JAVASCRIPT AS 'return 1' CALL other();
--! does not fit

-- ## Procedures call each other, and a STRICT one is not run with NULL
CREATE PROCEDURE down(n FLOAT) RETURNS STRING LANGUAGE JAVASCRIPT STRICT AS $$
  if (N === 0) return '0';
  const rest = snowflake.execute({sqlText: 'CALL down(?)', binds: [N - 1]});
  rest.next();
  return N + ':' + rest.DOWN;
$$;
CALL down(3);
--> 3:2:1:0
CALL down(NULL);
--> NULL
CALL down(-1);
--? calls nested more than 100 deep

-- ## A script reaches nothing outside, and cannot catch a refusal
CREATE FUNCTION reach() RETURNS STRING LANGUAGE JAVASCRIPT AS $$
  return ['Java', 'Packages', 'java', 'Polyglot', 'Graal', 'load', 'loadWithNewGlobal', 'print', 'read', 'quit', 'require', 'eval', 'fetch', 'performance', 'Temporal']
    .filter(name => name in globalThis).join() || 'nothing';
$$;
SELECT reach();
--> nothing
CREATE TABLE marks (n INT);
CREATE PROCEDURE shrug() RETURNS STRING LANGUAGE JAVASCRIPT AS $$
  try { snowflake.execute({sqlText: 'EXECUTE NOTEBOOK n()'}); }
  catch (error) { return 'caught'; }
  finally { snowflake.execute({sqlText: 'INSERT INTO marks VALUES (1)'}); }
$$;
CALL shrug();
--? EXECUTE NOTEBOOK
SELECT COUNT(*) FROM marks;
--> 0
CREATE PROCEDURE ignore() RETURNS STRING LANGUAGE JAVASCRIPT AS $$ try { snowflake.execute({sqlText: 'EXECUTE NOTEBOOK n()'}) } catch {} $$;
CALL ignore();
--? EXECUTE NOTEBOOK
CREATE PROCEDURE unprintable() RETURNS STRING LANGUAGE JAVASCRIPT AS $$ throw {toString() { throw 1; }}; $$;
CALL unprintable();
--! 100132

-- ## A function in Scripting runs for each row, and holds no SQL
CREATE FUNCTION steps(n INT) RETURNS INT AS
DECLARE taken INT := 0;
BEGIN
  WHILE (n > 1) DO n := IFF(n % 2 = 0, n / 2, 3 * n + 1); taken := taken + 1; END WHILE;
  RETURN taken / SIGN(n);
EXCEPTION WHEN EXPRESSION_ERROR THEN RETURN -1;
END;
SELECT steps($1) FROM VALUES (6), (1), (0);
--> 8
--> 0
--> -1
CREATE FUNCTION nosy() RETURNS INT AS $$ BEGIN RETURN (SELECT 1); END $$;
--! cannot run SQL statements

-- ## A procedure is the one global name that it can list
CREATE PROCEDURE who_am_i() RETURNS STRING LANGUAGE JAVASCRIPT AS $$ return Object.keys(this).join(); $$;
CALL who_am_i();
--> WHO_AM_I

-- ## Two statements in one text are refused by their count
CREATE PROCEDURE pair() RETURNS STRING LANGUAGE JAVASCRIPT AS
  $$ snowflake.execute({sqlText: 'SELECT 1; SELECT 2'}) $$;
CALL pair();
--! Actual statement count 2
