package dev.freshet.query.function;

import java.util.List;
import java.util.Set;

/** Snowflake's other built-ins: a call to one is valid SQL that Freshet has to refuse. */
final class UnsimulatedFunctions {
  private static final List<String> FAMILIES =
      List.of(
          "AI_",
          "APPROX_TOP_K",
          "APPROX_PERCENTILE",
          "BITMAP_",
          "CURRENT_",
          "DATASKETCHES_",
          "FL_",
          "H3_",
          "HLL_",
          "MAP_",
          "MINHASH",
          "REGR_",
          "SNOWFLAKE.",
          "ST_",
          "SYSTEM$",
          "VECTOR_");

  private static final Set<String> NAMES =
      Set.of(
          """
          ACCUMULATE ACOSH ASINH ATANH HAVERSINE SOUNDEX ALL_USER_NAMES APPROXIMATE_JACCARD_INDEX APPROXIMATE_SIMILARITY ARRAYS_ZIP
          BUILD_SCOPED_FILE_URL BUILD_STAGE_FILE_URL COLLATE COLLATION COMPRESS
          DECOMPRESS_BINARY DECOMPRESS_STRING DECRYPT DECRYPT_RAW ENCRYPT ENCRYPT_RAW EXPLAIN_JSON
          EXTRACT_SEMANTIC_CATEGORIES GETVARIABLE
          GET_ABSOLUTE_PATH GET_CONDITION_QUERY_UUID GET_DDL GET_OBJECT_REFERENCES GET_PRESIGNED_URL
          GET_QUERY_OPERATOR_STATS GET_RELATIVE_PATH GET_STAGE_LOCATION
          INTERPOLATE_BFILL INTERPOLATE_FFILL INTERPOLATE_LINEAR INVOKER_ROLE INVOKER_SHARE
          IS_APPLICATION_ROLE_IN_SESSION IS_DATABASE_ROLE_IN_SESSION IS_GRANTED_TO_INVOKER_ROLE
          IS_ROLE_IN_SESSION JAROWINKLER_SIMILARITY KURTOSIS LAST_TRANSACTION MD5_NUMBER PARSE_IP
          PARSE_URL POLICY_CONTEXT PROMPT SEARCH SEARCH_IP SKEW SOUNDEX_P123
          SPLIT_TO_TABLE STRTOK_SPLIT_TO_TABLE SYS_CONTEXT TO_DECFLOAT TO_FILE TO_GEOGRAPHY
          TO_GEOMETRY TO_QUERY TO_UUID TRY_DECRYPT TRY_DECRYPT_RAW TRY_TO_DECFLOAT
          TRY_TO_FILE TRY_TO_GEOGRAPHY TRY_TO_GEOMETRY TRY_TO_UUID VALIDATE ZIPF
          """
              .strip()
              .split("\\s+"));

  private UnsimulatedFunctions() {}

  static boolean contains(String name) {
    return NAMES.contains(name) || FAMILIES.stream().anyMatch(name::startsWith);
  }
}
