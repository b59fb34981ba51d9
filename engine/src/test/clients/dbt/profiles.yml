shop:
  target: freshet
  outputs:
    freshet:
      type: snowflake
      account: local
      user: tester
      password: "{{ env_var('FRESHET_PASSWORD') }}"
      host: 127.0.0.1
      port: "{{ env_var('FRESHET_PORT') | as_number }}"
      protocol: http
      insecure_mode: true
      platform_detection_timeout_seconds: 0.0
      database: DEMO
      schema: DBT
      warehouse: COMPUTE_WH
      threads: 4
