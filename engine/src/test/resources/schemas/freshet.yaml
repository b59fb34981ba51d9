# Every key of freshet.yaml, at each level where it may stand.
format: 1
name: Every key
timezone: Europe/Paris
database: shop
schema: sales
role: loader
variables: {size: XSMALL, days: 3}
project: {kind: flyway, folders: [sql], variables: {regions: [east]}}
made_up: {days: 3}
suspended: [backfill]
lenient: true
prices:
  currency: EUR
  credit: 2.6
  storage_tb_month: 20
  generation_2_factor: 1.25
  serverless_factor: 1
  condition_credits: 0
  cloud_allowance_percent: 5
  pipe_gb_credits: 0.004
  streaming_gb_credits: 0.004
  client_hour_credits: 0.02
  stored_row_bytes: 250
durations:
  data_statement_ms: 300
  other_statement_ms: 50
  rows_per_second: 100000
  tasks: {backfill: 2.5}
environments:
  prod:
    prices: {credit: 4}
    durations: {rows_per_second: 200000}
