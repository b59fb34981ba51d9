{{ config(materialized='dynamic_table', snowflake_warehouse='COMPUTE_WH', target_lag='1 minute') }}
SELECT placed_on, COUNT(*) AS orders FROM {{ ref('ledger') }} GROUP BY placed_on
