-- ## Some built-in functions take their arguments by name
SELECT ROUND(SCALE => 0, EXPR => 2.5, ROUNDING_MODE => 'HALF_TO_EVEN'), ROUND(EXPR => 1.25, SCALE => 1);
--> 2 | 1.3
SELECT SEARCH('late parcel', 'parcel lost', SEARCH_MODE => 'AND'), SEARCH('late parcel', 'late parcel', SEARCH_MODE => 'PHRASE');
--> FALSE | TRUE
SELECT SEARCH(SEARCH_STRING => 'parcel', SEARCH_DATA => 'late parcel');
--> TRUE
SELECT SEARCH((a, b), 'lost'), SEARCH(t.*, 'lost'), SEARCH((* EXCLUDE b), 'lost') FROM VALUES ('late', 'lost') t (a, b);
--> TRUE | TRUE | FALSE
SELECT value FROM TABLE(SPLIT_TO_TABLE(DELIMITER => ',', STRING => 'a,b'));
--> a
--> b
SELECT ROUND(EXPR => 1, DIGITS => 2);
--! DIGITS
SELECT ROUND(SCALE => 2);
--! ROUND
SELECT UPPER(text => 'a');
--? named arguments of UPPER

-- ## The spread operator stands for the elements of a constant array
SELECT 2 IN (** [1, 2]), 3 IN (** [1, 2], 4), GREATEST(** [1, 7], 3), [0, ** [1, 2]];
--> TRUE | FALSE | 7 | [0,1,2]
BEGIN LET wanted ARRAY := [2, 3]; RETURN (SELECT SUM(column1) FROM VALUES (1), (2), (3) WHERE column1 IN (** :wanted)); END;
--> 5
SELECT 1 IN (** 1);
--! needs an array

-- ## COLLATE decides an equality, and is refused elsewhere
CREATE TABLE places (name VARCHAR) AS SELECT * FROM VALUES ('Café'), ('CAFE'), ('café '), (NULL);
SELECT COUNT_IF(name COLLATE 'en-ci' = 'café'), COUNT_IF(COLLATE(name, 'en-ci-ai') = 'cafe'), COUNT_IF(name <> 'CAFÉ' COLLATE 'upper-trim') FROM places;
--> 1 | 2 | 1
SELECT COUNT(*) FROM places a JOIN places b ON a.name COLLATE 'en-ci-ai' = b.name;
--> 5
SELECT name FROM places ORDER BY name COLLATE 'en-ci';
--? COLLATE
SELECT 'å' COLLATE 'sv-ai' = 'a';
--? the collation 'sv-ai'

-- ## COUNT passes over a JSON null, and over a row with a NULL among the columns that a star picks
CREATE TABLE events (id INT, body VARIANT) AS SELECT column1, PARSE_JSON(column2) FROM VALUES (1, '{"a": null}'), (2, '{"a": 1}'), (3, NULL);
SELECT COUNT(body:a), COUNT(DISTINCT body:a), COUNT(*), COUNT(events.*), COUNT(* EXCLUDE body), COUNT(* ILIKE 'b%') FROM events;
--> 1 | 1 | 3 | 2 | 3 | 2

-- ## The context functions answer for an account that is in no cloud
SELECT CURRENT_REGION(), CURRENT_ORGANIZATION_NAME(), CURRENT_VERSION() RLIKE '\\d+\\.\\d+\\.\\d+', CURRENT_ROLE_TYPE(), CURRENT_ORGANIZATION_USER();
--> AWS_US_WEST_2 | FRESHET | TRUE | ROLE | NULL
CREATE SCHEMA raw;
CREATE ROLE loader;
SELECT CURRENT_SCHEMAS(), ARRAY_CONTAINS('LOADER'::VARIANT, PARSE_JSON(CURRENT_AVAILABLE_ROLES()));
--> ["DEMO.RAW","DEMO.PUBLIC"] | TRUE
