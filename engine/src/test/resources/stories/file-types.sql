-- ## Parquet keeps every type on the way out and back, but times only to the millisecond
CREATE STAGE lake FILE_FORMAT = (TYPE = PARQUET);
CREATE TABLE t (n INT, d NUMBER(6, 2), w NUMBER(38, 10), f FLOAT, s STRING, b BOOLEAN, day DATE, at TIMESTAMP_NTZ, clock TIME);
INSERT INTO t VALUES (-7, -1.5, -1234567890123456789.25, 0.25, 'é', TRUE, '1969-12-31', '1960-01-02 03:04:05.678901', '23:59:59.5'),
  (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
COPY INTO @lake FROM t HEADER = TRUE;
CREATE TABLE back LIKE t;
COPY INTO back FROM @lake MATCH_BY_COLUMN_NAME = CASE_SENSITIVE;
SELECT n, d, w, f, s, b, day, TO_CHAR(at, 'YYYY-MM-DD HH24:MI:SS.FF6'), TO_CHAR(clock, 'HH24:MI:SS.FF1') FROM back;
--> -7 | -1.50 | -1234567890123456789.2500000000 | 0.25 | é | TRUE | 1969-12-31 | 1960-01-02 03:04:05.678000 | 23:59:59.5
--> NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
SELECT DISTINCT METADATA$FILENAME FROM @lake;
--> data_0_0_0.snappy.parquet
COPY INTO back FROM @lake;
--! PARQUET file format can produce one and only one column

-- ## Without HEADER its columns are numbered, and a VARIANT is JSON text
CREATE STAGE lake FILE_FORMAT = (TYPE = PARQUET COMPRESSION = NONE);
COPY INTO @lake FROM (SELECT 1 AS n, {'a': 2} AS v);
SELECT METADATA$FILENAME, $1 FROM @lake;
--> data_0_0_0.parquet | {"_COL_0":1,"_COL_1":"{\"a\":2}"}
COPY INTO @lake/now FROM (SELECT CURRENT_TIMESTAMP());
--! TIMESTAMP_TZ and LTZ types are not supported
COPY INTO @lake/x FROM (SELECT 1) FILE_FORMAT = (TYPE = AVRO);
--! unloading to files of the type AVRO
COPY INTO @lake/x FROM (SELECT 1) FILE_FORMAT = (TYPE = PARQUET COMPRESSION = LZO);
--? LZO
CREATE FILE FORMAT f TYPE = PARQUET SKIP_HEADER = 1;
--! invalid parameter 'SKIP_HEADER'

-- ## A file of another type fails alone
CREATE STAGE lake FILE_FORMAT = (TYPE = PARQUET);
CREATE TABLE t (v VARIANT);
COPY INTO @lake/a FROM (SELECT 1);
COPY INTO @lake/b FROM (SELECT 2) FILE_FORMAT = (TYPE = CSV);
COPY INTO t FROM @lake;
--! this is not a Parquet file
COPY INTO t FROM @lake ON_ERROR = SKIP_FILE ->> SELECT "status" FROM $1;
--> LOADED
--> LOAD_FAILED

-- ## An external table reads Parquet, and a file's name starts with the path in the stage's URL
CREATE STAGE lake URL = 's3://bucket/in/' FILE_FORMAT = (TYPE = PARQUET);
COPY INTO @lake/day=2026-01-02/ FROM (SELECT 5 AS n) HEADER = TRUE;
CREATE EXTERNAL TABLE e (n INT AS (VALUE:N::INT), day DATE AS (SUBSTR(METADATA$FILENAME, 8, 10)::DATE))
  PARTITION BY (day) LOCATION = @lake FILE_FORMAT = (TYPE = PARQUET);
SELECT n, day FROM e;
--> 5 | 2026-01-02
SELECT COUNT(*) FROM @lake (PATTERN => 'in/day.*');
--> 1
REMOVE @lake;
ALTER EXTERNAL TABLE e REFRESH;
SELECT COUNT(*) FROM e;
--> 0

-- ## Text files are packed in the usual ways, which are found again on loading
CREATE STAGE dock;
COPY INTO @dock/a FROM (SELECT 1) FILE_FORMAT = (COMPRESSION = ZSTD);
COPY INTO @dock/b FROM (SELECT 2) FILE_FORMAT = (COMPRESSION = BZ2);
COPY INTO @dock/c FROM (SELECT 3) FILE_FORMAT = (COMPRESSION = DEFLATE);
COPY INTO @dock/d FROM (SELECT 4) FILE_FORMAT = (COMPRESSION = RAW_DEFLATE);
SELECT METADATA$FILENAME, $1 FROM @dock;
--> a_0_0_0.csv.zst | 1
--> b_0_0_0.csv.bz2 | 2
--> c_0_0_0.csv.deflate | 3
--> d_0_0_0.csv.raw_deflate | 4
COPY INTO @dock/e FROM (SELECT 5) FILE_FORMAT = (COMPRESSION = BROTLI);
--? BROTLI

-- ## INFER_SCHEMA sizes types by the values of JSON and CSV
CREATE FILE FORMAT j TYPE = JSON;
CREATE FILE FORMAT c PARSE_HEADER = TRUE;
CREATE STAGE dock;
COPY INTO @dock/j/a FROM (SELECT {'n': 12, 'day': '2026-01-02', 'mixed': 1, 'odd name': [1]}) FILE_FORMAT = j SINGLE = TRUE;
COPY INTO @dock/j/b FROM (SELECT {'n': 0.5, 'day': '2026-01-02 10:00:00', 'mixed': 'x'}) FILE_FORMAT = j SINGLE = TRUE;
SELECT * FROM TABLE(INFER_SCHEMA(LOCATION => '@dock/j', FILE_FORMAT => 'j'));
--> day | TIMESTAMP_NTZ | TRUE | $1:day::TIMESTAMP_NTZ | j/a, j/b | 0
--> mixed | TEXT | TRUE | $1:mixed::TEXT | j/a, j/b | 1
--> n | NUMBER(3, 1) | TRUE | $1:n::NUMBER(3, 1) | j/a, j/b | 2
--> odd name | ARRAY | TRUE | $1:"odd name"::ARRAY | j/a | 3
SELECT LISTAGG(column_name || ' ' || type, ', ') FROM TABLE(INFER_SCHEMA(LOCATION => '@dock/j', FILE_FORMAT => 'j', FILES => ('b', 'b'), IGNORE_CASE => TRUE));
--> DAY TIMESTAMP_NTZ, MIXED TEXT, N NUMBER(2, 1)
COPY INTO @dock/c FROM (SELECT 100 AS id, TRUE AS ok, '10:30:00' AS at, NULL AS nothing) HEADER = TRUE;
SELECT REPLACE(GENERATE_COLUMN_DESCRIPTION(ARRAY_AGG(OBJECT_CONSTRUCT(*)), 'table'), '\n', ' ')
FROM TABLE(INFER_SCHEMA(LOCATION => '@dock/c', FILE_FORMAT => 'c'));
--> "ID" NUMBER(3, 0), "OK" BOOLEAN, "AT" TIME, "NOTHING" TEXT
SELECT * FROM TABLE(INFER_SCHEMA(LOCATION => '@dock/j', FILE_FORMAT => 'j', FILES => 'z'));
--! was not found
SELECT * FROM TABLE(INFER_SCHEMA(LOCATION => '@dock/c', FILE_FORMAT => 'j'));
--! Error parsing JSON

-- ## USING TEMPLATE makes a table, or an external one, like its files
CREATE FILE FORMAT p TYPE = PARQUET;
CREATE STAGE lake URL = 's3://bucket/' FILE_FORMAT = p;
CREATE TABLE t USING TEMPLATE (SELECT ARRAY_AGG(OBJECT_CONSTRUCT(*)) FROM TABLE(INFER_SCHEMA(LOCATION => '@lake', FILE_FORMAT => 'p')));
--? whose template finds no columns
CREATE TABLE none USING TEMPLATE (SELECT NULL);
--! Invalid template
COPY INTO @lake FROM (SELECT 1 AS "id", 'x' AS "it's") HEADER = TRUE;
CREATE TABLE t USING TEMPLATE (
  SELECT ARRAY_AGG(OBJECT_CONSTRUCT(*)) WITHIN GROUP (ORDER BY order_id DESC)
  FROM TABLE(INFER_SCHEMA(LOCATION => '@lake', FILE_FORMAT => 'p'))) ENABLE_SCHEMA_EVOLUTION = TRUE;
DESC TABLE t ->> SELECT "name", "type" FROM $1;
--> it's | VARCHAR(16777216)
--> id | NUMBER(38,0)
CREATE EXTERNAL TABLE e USING TEMPLATE (
  SELECT ARRAY_AGG(OBJECT_CONSTRUCT(*)) FROM TABLE(INFER_SCHEMA(LOCATION => '@lake', FILE_FORMAT => 'p', IGNORE_CASE => TRUE)))
  LOCATION = @lake FILE_FORMAT = p;
SELECT id, "IT'S" FROM e;
--> 1 | x
CREATE TABLE bad USING TEMPLATE (SELECT [{'COLUMN_NAME': 'a', 'TYPE': 'INT, b INT', 'NULLABLE': TRUE}]);
--! syntax error

-- ## A table evolves with its files, and a load that fails changes nothing
CREATE STAGE dock FILE_FORMAT = (TYPE = JSON);
CREATE TABLE t (a INT, gone STRING NOT NULL, file STRING NOT NULL) ENABLE_SCHEMA_EVOLUTION = TRUE;
CREATE STREAM s ON TABLE t;
COPY INTO @dock/bad FROM (SELECT {'a': 'x', 'never': 1});
COPY INTO t FROM @dock/bad MATCH_BY_COLUMN_NAME = CASE_INSENSITIVE INCLUDE_METADATA = (file = METADATA$FILENAME);
--! Failed to cast
COPY INTO @dock/good FROM (SELECT {'a': 2, 'b': 30}) SINGLE = TRUE;
COPY INTO t FROM @dock/good MATCH_BY_COLUMN_NAME = CASE_INSENSITIVE INCLUDE_METADATA = (file = METADATA$FILENAME);
DESC TABLE t ->> SELECT "name", "type", "null?" FROM $1;
--> A | NUMBER(38,0) | Y
--> GONE | VARCHAR(16777216) | Y
--> FILE | VARCHAR(16777216) | N
--> B | NUMBER(2,0) | Y
SELECT a, file, b FROM s;
--> 2 | good | 30

-- ## A pipe evolves its table file by file
CREATE STAGE dock FILE_FORMAT = (TYPE = PARQUET);
CREATE TABLE t (a INT) ENABLE_SCHEMA_EVOLUTION = TRUE;
CREATE PIPE p AUTO_INGEST = TRUE AS COPY INTO t FROM @dock MATCH_BY_COLUMN_NAME = CASE_SENSITIVE;
COPY INTO @dock/1 FROM (SELECT 1 AS a, 2 AS "b") HEADER = TRUE;
COPY INTO @dock/2 FROM (SELECT 3 AS "b", 'x' AS c) HEADER = TRUE;
CALL SYSTEM$WAIT(60);
SELECT a, "b", c FROM t;
--> 1 | 2 | NULL
--> NULL | 3 | x

-- ## Evolving takes a privilege, and with CSV a format that lets the columns differ
CREATE STAGE dock;
CREATE TABLE t (a INT) ENABLE_SCHEMA_EVOLUTION = TRUE;
COPY INTO @dock FROM (SELECT 1 AS a, 2 AS b) HEADER = TRUE;
COPY INTO t FROM @dock FILE_FORMAT = (PARSE_HEADER = TRUE) MATCH_BY_COLUMN_NAME = CASE_INSENSITIVE;
--! Number of columns in file (2)
CREATE ROLE loader;
GRANT USAGE ON DATABASE demo TO ROLE loader;
GRANT USAGE ON SCHEMA public TO ROLE loader;
GRANT USAGE ON WAREHOUSE compute_wh TO ROLE loader;
GRANT READ ON STAGE dock TO ROLE loader;
GRANT INSERT, SELECT ON TABLE t TO ROLE loader;
GRANT ROLE loader TO ROLE accountadmin;
USE ROLE loader;
COPY INTO t FROM @dock FILE_FORMAT = (PARSE_HEADER = TRUE ERROR_ON_COLUMN_COUNT_MISMATCH = FALSE) MATCH_BY_COLUMN_NAME = CASE_INSENSITIVE;
SELECT * FROM t;
--> 1
USE ROLE accountadmin;
GRANT EVOLVE SCHEMA ON TABLE t TO ROLE loader;
USE ROLE loader;
COPY INTO t FROM @dock FILE_FORMAT = (PARSE_HEADER = TRUE ERROR_ON_COLUMN_COUNT_MISMATCH = FALSE) MATCH_BY_COLUMN_NAME = CASE_INSENSITIVE FORCE = TRUE;
SELECT * FROM t;
--> 1 | NULL
--> 1 | 2

-- ## An XML element has a name, attributes and content
CREATE TABLE t AS SELECT PARSE_XML('<?xml version="1.0"?><x:a xmlns:x="u" n="007"> 1 <b k="2">A &amp; B</b><!-- no --><b><![CDATA[<z>]]></b><c/></x:a>') AS v;
SELECT v, TYPEOF(v) FROM t;
--> <x:a n="007" xmlns:x="u">1<b k="2">A &amp; B</b><b>&lt;z&gt;</b><c></c></x:a> | XML
SELECT v:"@"::STRING, v:"@n", v:b, v:c, XMLGET(v, 'b'):"@k", XMLGET(v, 'b', 1):"$"::STRING, XMLGET(v, 'b', 2), TO_JSON(XMLGET(v, 'c')) FROM t;
--> x:a | "007" | [1,2] | 3 | 2 | <z> | NULL | {"$":"","@":"c"}
SELECT COUNT(*) FROM t, LATERAL FLATTEN(v:"$") WHERE GET(value, '@') = 'b';
--> 2
SELECT TYPEOF(PARSE_XML('<a>1.50</a>'):"$"), PARSE_XML('<a>1.50</a>', TRUE):"$", PARSE_XML(' '), CHECK_XML('<a/>'), CHECK_XML('<a>') IS NULL, CHECK_XML('<a/><b/>');
--> DECIMAL | "1.50" | NULL | NULL | FALSE | more than one document in the input
SELECT TO_XML({'k': ['a', 1]});
--> <SnowflakeData type="OBJECT"><k type="ARRAY"><e type="VARCHAR">a</e><e type="INTEGER">1</e></k></SnowflakeData>
SELECT PARSE_XML('<a><b></a>');
--! Error parsing XML
SELECT PARSE_XML('plain');
--! not an XML element

-- ## XML reads no DTD and no entity
SELECT PARSE_XML('<!DOCTYPE a SYSTEM "missing.dtd"><a>1</a>');
--> <a>1</a>
SELECT PARSE_XML('<!DOCTYPE a [<!ENTITY e SYSTEM "missing.txt">]><a>&e;</a>');
--? XML that declares entities
SELECT PARSE_XML('<a>&e;</a>');
--! Error parsing XML

-- ## An XML file holds documents, or under STRIP_OUTER_ELEMENT the children of one
CREATE STAGE dock FILE_FORMAT = (TYPE = XML);
CREATE FILE FORMAT lines FIELD_DELIMITER = NONE ESCAPE_UNENCLOSED_FIELD = NONE;
COPY INTO @dock/a FROM (SELECT '<?xml version="1.0"?>\n<r><p> 1 </p><p>2</p></r>\n<?xml version="1.0"?><r><p>3</p></r>') FILE_FORMAT = lines;
SELECT $1 FROM @dock;
--> <r><p>1</p><p>2</p></r>
--> <r><p>3</p></r>
CREATE TABLE t (v VARIANT);
COPY INTO t FROM @dock FILE_FORMAT = (TYPE = XML STRIP_OUTER_ELEMENT = TRUE PRESERVE_SPACE = TRUE DISABLE_AUTO_CONVERT = TRUE);
SELECT ARRAY_AGG(v:"$") FROM t;
--> [" 1 ","2","3"]
COPY INTO @dock/b FROM (SELECT '<r/>\n\n<r><p></r>') FILE_FORMAT = lines;
COPY INTO t FROM @dock/b ON_ERROR = CONTINUE ->> SELECT "rows_loaded", "first_error_line" FROM $1;
--> 1 | 3
