config-version: 2
schemachange:
  root-folder: scripts
  create-change-history-table: true
  change-history-table: DEMO.DEPLOYS.CHANGE_HISTORY
snowflake:
  account: local
  user: tester
  role: ACCOUNTADMIN
  warehouse: COMPUTE_WH
  database: DEMO
  host: 127.0.0.1
  port: {{ env_var('FRESHET_PORT') }}
  protocol: http
  disable-ocsp-checks: true
  platform-detection-timeout-seconds: 0.0
