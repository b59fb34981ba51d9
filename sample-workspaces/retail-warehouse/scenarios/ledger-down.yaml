# The ledger cannot be built, which holds up the books but not the sales.
duration: 1h
settle: 20m
may_fail: [finance.build_ledger]

feeds:
  - into: raw_shop.orders
    every: 20m
    rows: 4
    key: id
    mix: {insert: 3, update: 1}
    columns:
      customer_id: "UNIFORM(1, 4, RANDOM())"
      campaign_id: "UNIFORM(1, 4, RANDOM())"
      status: "GET(ARRAY_CONSTRUCT('Placed', 'Shipped'), UNIFORM(0, 1, RANDOM()))"
  - into: raw_shop.order_lines
    every: 20m
    rows: 4
    key: id
    mix: {insert: 3, update: 1}
    columns:
      order_id: "UNIFORM(1, 4, RANDOM())"
      product_id: "UNIFORM(1, 4, RANDOM())"
      quantity: "UNIFORM(1, 9, RANDOM())"
      price_cents: "UNIFORM(500, 20000, RANDOM())"
  - into: raw_billing.payments
    every: 20m
    rows: 4
    key: id
    mix: {insert: 3, update: 1}
    columns:
      order_id: "UNIFORM(1, 4, RANDOM())"
      method: "GET(ARRAY_CONSTRUCT('Card', 'Invoice'), UNIFORM(0, 1, RANDOM()))"
      amount_cents: "UNIFORM(500, 20000, RANDOM())"

faults:
  - {kind: error, task: finance.build_ledger, at: 0m, times: 5}
  - {kind: error, task: core.merge_orders, at: 20m}

checks:
  - name: every order reaches the core
    same:
      - SELECT id, customer_id, LOWER(status) FROM raw_shop.orders
      - SELECT id, customer_id, status FROM core.orders
  - name: the reports add up
    same:
      - SELECT SUM(revenue) FROM sales.sale_lines
      - SELECT SUM(revenue) FROM reports.revenue_by_day
