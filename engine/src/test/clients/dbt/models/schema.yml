snapshots:
  - name: order_history
    relation: ref('orders')
    config: {strategy: check, unique_key: id, check_cols: [amount]}
models:
  - name: ledger
    columns:
      - {name: id, data_tests: [unique, not_null]}
