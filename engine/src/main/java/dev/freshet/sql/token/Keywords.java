package dev.freshet.sql.token;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The words that mean something to Snowflake, all in upper case. */
public final class Keywords {
  /** Never a name, unless quoted. */
  private static final Set<String> RESERVED =
      words(
          """
          ALL ALTER AND ANY AS BETWEEN BY CHECK COLUMN CONNECT CREATE CURRENT DELETE DISTINCT DROP
          ELSE EXISTS FOLLOWING FOR FROM GRANT GROUP HAVING ILIKE IN INCREMENT INSERT INTERSECT INTO
          IS LIKE MINUS NOT NULL OF ON OR ORDER QUALIFY REGEXP REVOKE RLIKE ROW ROWS SAMPLE SELECT
          SET SOME START TABLE TABLESAMPLE THEN TO TRIGGER UNION UNIQUE UPDATE VALUES WHENEVER WHERE
          WITH
          """);

  /** Not the name of a table, or an alias for one. */
  public static final Set<String> JOINING =
      words("ASOF CROSS FULL INNER JOIN LATERAL LEFT MATCH_CONDITION NATURAL RIGHT USING");

  /** Functions that need no brackets. */
  public static final Set<String> BARE_FUNCTIONS =
      words("CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP CURRENT_USER LOCALTIME LOCALTIMESTAMP");

  /** Not a reference to a column. */
  private static final Set<String> NOT_COLUMNS =
      words("CASE CAST CONSTRAINT FALSE TRUE TRY_CAST WHEN");

  /** The first words of statements outside a block. */
  public static final Set<String> OPENERS =
      words(
          """
          SELECT WITH INSERT UPDATE DELETE MERGE TRUNCATE CREATE ALTER DROP UNDROP GRANT REVOKE USE
          SHOW DESCRIBE DESC CALL EXECUTE BEGIN DECLARE START COMMIT ROLLBACK SET UNSET EXPLAIN
          COMMENT COPY PUT GET LIST LS REMOVE RM
          """);

  private static final Set<String> OTHERS =
      words(
          """
          ADD AFTER ALERT APPEND_ONLY ASC AT AUTOINCREMENT BEFORE BREAK CALLER CHANGES CLONE CLOSE
          CLUSTER CONTINUE CUBE CURSOR DATABASE DEFAULT DO DYNAMIC ELSEIF END ESCAPE EXCEPT
          EXCEPTION EXCLUDE FETCH FINALIZE FINALIZER GRAPH REVERT ROOTS TASK_DEFAULTS
          FIRST FOREIGN FUNCTION GROUPING IDENTIFIER IDENTITY IF
          IGNORE IMMEDIATE INTERVAL KEY LANGUAGE LAST LET LIMIT LOOP MATCHED MATERIALIZED MODIFY
          NULLS OFFSET OPEN OTHER OUTER OVER OVERWRITE OWNER PARTITION PIPE PIVOT PRECEDING PRIMARY
          PROCEDURE RAISE RANGE RECURSIVE REFERENCES RENAME REPEAT REPLACE RESULTSET RESUME RETURN
          RETURNS ROLE ROLLUP SCHEDULE SCHEMA SECURE SEQUENCE SESSION SHOW_INITIAL_ROWS STAGE STREAM
          SUSPEND SWAP TASK TEMPORARY TOP TRANSACTION TRANSIENT UNBOUNDED UNPIVOT UNTIL VIEW
          WAREHOUSE WHILE WITHIN
          """);

  private static final Set<String> TYPES =
      words(
          """
          ARRAY BIGINT BINARY BOOLEAN BYTEINT CHAR CHARACTER DATE DATETIME DEC DECIMAL DOUBLE FLOAT
          FLOAT4 FLOAT8 GEOGRAPHY GEOMETRY INT INTEGER MAP NCHAR NUMBER NUMERIC NVARCHAR NVARCHAR2
          OBJECT REAL SMALLINT STRING TEXT TIME TIMESTAMP TIMESTAMP_LTZ TIMESTAMP_NTZ TIMESTAMP_TZ
          TIMESTAMPLTZ TIMESTAMPNTZ TIMESTAMPTZ
          TINYINT VARBINARY VARCHAR VARIANT VECTOR
          """);

  private static final Set<String> ALL =
      Stream.of(RESERVED, JOINING, BARE_FUNCTIONS, NOT_COLUMNS, OPENERS, OTHERS)
          .flatMap(Set::stream)
          .collect(Collectors.collectingAndThen(Collectors.toList(), Keywords::sorted));

  private Keywords() {}

  /** Every keyword, in alphabetical order, for highlighting and completion. */
  public static Set<String> all() {
    return ALL;
  }

  /** The names of data types, in alphabetical order. */
  public static Set<String> types() {
    return TYPES;
  }

  public static boolean isReserved(String word) {
    return RESERVED.contains(word);
  }

  /** Whether there is any place where the word cannot be a bare name. */
  static boolean needsQuotes(String word) {
    return isReserved(word)
        || JOINING.contains(word)
        || BARE_FUNCTIONS.contains(word)
        || NOT_COLUMNS.contains(word);
  }

  public static Set<String> words(String spaced) {
    return sorted(List.of(spaced.strip().split("\\s+", -1)));
  }

  private static Set<String> sorted(List<String> words) {
    return Collections.unmodifiableSet(new LinkedHashSet<>(new TreeSet<>(words)));
  }
}
