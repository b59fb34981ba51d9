package dev.freshet.query.function;

import java.util.List;
import java.util.Set;

/** Snowflake's other built-ins: a call to one is valid SQL that Freshet has to refuse. */
final class UnsimulatedFunctions {
  private static final List<String> FAMILIES =
      List.of(
          "AI_",
          "BITMAP_",
          "CURRENT_",
          "DATASKETCHES_",
          "FL_",
          "H3_",
          "HLL_",
          "MAP_",
          "SNOWFLAKE.",
          "ST_",
          "SYSTEM$",
          "VECTOR_");

  private static final Set<String> NAMES =
      Set.of(
          """
          ACCUMULATE AGG BUILD_SCOPED_FILE_URL BUILD_STAGE_FILE_URL COLLATE COLLATION
          CUMULATIVE_PRIVACY_LOSSES DP_INTERVAL_HIGH DP_INTERVAL_LOW ESTIMATE_REMAINING_DP_AGGREGATES
          EXPLAIN_JSON EXTRACT_SEMANTIC_CATEGORIES GETVARIABLE GET_ABSOLUTE_PATH
          GET_CONDITION_QUERY_UUID GET_CONFIGURATION_VALUE GET_OBJECT_REFERENCES
          GET_PRESIGNED_URL GET_PYTHON_PROFILER_OUTPUT GET_QUERY_OPERATOR_STATS GET_RELATIVE_PATH
          GET_STAGE_LOCATION INVOKER_ROLE INVOKER_SHARE IS_APPLICATION_ROLE_IN_SESSION
          IS_DATABASE_ROLE_IN_SESSION IS_GRANTED_TO_INVOKER_ROLE IS_INSTANCE_ROLE_IN_SESSION
          IS_ORGANIZATION_USER IS_ORGANIZATION_USER_GROUP IS_ORGANIZATION_USER_GROUP_IN_SESSION
          IS_ROLE_IN_SESSION LAST_TRANSACTION MD5_NUMBER POLICY_CONTEXT PROMPT REFERENCE
          SPLIT_TO_TABLE STRTOK_SPLIT_TO_TABLE SYS_CONTEXT TO_DECFLOAT TO_FILE TO_GEOGRAPHY
          TO_GEOMETRY TO_QUERY TO_UUID TRY_TO_DECFLOAT TRY_TO_FILE TRY_TO_GEOGRAPHY TRY_TO_GEOMETRY
          TRY_TO_UUID VALIDATE
          """
              .strip()
              .split("\\s+"));

  private UnsimulatedFunctions() {}

  static boolean contains(String name) {
    return NAMES.contains(name) || FAMILIES.stream().anyMatch(name::startsWith);
  }
}
