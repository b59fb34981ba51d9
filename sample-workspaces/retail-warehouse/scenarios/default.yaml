# A calm hour, with a few rows from every source.
duration: 1h
settle: 1h

feeds:
  - into: raw_shop.customers
    every: 20m
    rows: 4
    key: id
    mix: {insert: 3, update: 1}
    columns:
      country: "GET(ARRAY_CONSTRUCT('DE', 'FR', 'GB'), UNIFORM(0, 2, RANDOM()))"
  - into: raw_shop.products
    every: 20m
    rows: 4
    key: id
    mix: {insert: 3, update: 1}
    columns:
      category: "GET(ARRAY_CONSTRUCT('Kitchen', 'Garden', 'Toys'), UNIFORM(0, 2, RANDOM()))"
      supplier_id: "UNIFORM(1, 4, RANDOM())"
      list_price_cents: "UNIFORM(500, 20000, RANDOM())"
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
  - into: raw_shop.reviews
    every: 20m
    rows: 4
    key: id
    mix: {insert: 3, update: 1}
    columns:
      product_id: "UNIFORM(1, 4, RANDOM())"
      score: "UNIFORM(1, 9, RANDOM())"
  - into: raw_stores.stores
    every: 20m
    rows: 4
    key: id
    mix: {insert: 3, update: 1}
    columns:
      country: "GET(ARRAY_CONSTRUCT('DE', 'FR', 'GB'), UNIFORM(0, 2, RANDOM()))"
  - into: raw_stores.receipts
    every: 20m
    rows: 4
    key: id
    mix: {insert: 3, update: 1}
    columns:
      store_id: "UNIFORM(1, 4, RANDOM())"
      customer_id: "UNIFORM(1, 4, RANDOM())"
  - into: raw_stores.receipt_lines
    every: 20m
    rows: 4
    key: id
    mix: {insert: 3, update: 1}
    columns:
      receipt_id: "UNIFORM(1, 4, RANDOM())"
      product_id: "UNIFORM(1, 4, RANDOM())"
      quantity: "UNIFORM(1, 9, RANDOM())"
      price_cents: "UNIFORM(500, 20000, RANDOM())"
  - into: raw_stores.shifts
    every: 20m
    rows: 4
    key: id
    mix: {insert: 3, update: 1}
    columns:
      store_id: "UNIFORM(1, 4, RANDOM())"
      hours: "UNIFORM(1, 9, RANDOM())"
      wage_cents: "UNIFORM(500, 20000, RANDOM())"
  - into: raw_billing.payments
    every: 20m
    rows: 4
    key: id
    mix: {insert: 3, update: 1}
    columns:
      order_id: "UNIFORM(1, 4, RANDOM())"
      method: "GET(ARRAY_CONSTRUCT('Card', 'Invoice'), UNIFORM(0, 1, RANDOM()))"
      amount_cents: "UNIFORM(500, 20000, RANDOM())"
  - into: raw_billing.refunds
    every: 20m
    rows: 4
    key: id
    mix: {insert: 3, update: 1}
    columns:
      payment_id: "UNIFORM(1, 4, RANDOM())"
      reason: "GET(ARRAY_CONSTRUCT('Damaged', 'Late'), UNIFORM(0, 1, RANDOM()))"
      amount_cents: "UNIFORM(500, 20000, RANDOM())"
  - into: raw_billing.payouts
    every: 20m
    rows: 4
    key: id
    mix: {insert: 3, update: 1}
    columns:
      amount_cents: "UNIFORM(500, 20000, RANDOM())"
      fee_cents: "UNIFORM(500, 20000, RANDOM())"
  - into: raw_billing.disputes
    every: 20m
    rows: 4
    key: id
    mix: {insert: 3, update: 1}
    columns:
      payment_id: "UNIFORM(1, 4, RANDOM())"
      outcome: "GET(ARRAY_CONSTRUCT('Won', 'Lost'), UNIFORM(0, 1, RANDOM()))"
      amount_cents: "UNIFORM(500, 20000, RANDOM())"
  - into: raw_depots.suppliers
    every: 20m
    rows: 4
    key: id
    mix: {insert: 3, update: 1}
    columns:
      lead_days: "UNIFORM(1, 9, RANDOM())"
  - into: raw_depots.purchases
    every: 20m
    rows: 4
    key: id
    mix: {insert: 3, update: 1}
    columns:
      product_id: "UNIFORM(1, 4, RANDOM())"
      quantity: "UNIFORM(1, 9, RANDOM())"
      unit_cost_cents: "UNIFORM(500, 20000, RANDOM())"
  - into: raw_depots.stock_counts
    every: 20m
    rows: 4
    key: id
    mix: {insert: 3, update: 1}
    columns:
      product_id: "UNIFORM(1, 4, RANDOM())"
      on_hand: "UNIFORM(0, 6, RANDOM())"
  - into: raw_depots.shipments
    every: 20m
    rows: 4
    key: id
    mix: {insert: 3, update: 1}
    columns:
      order_id: "UNIFORM(1, 4, RANDOM())"
      carrier: "GET(ARRAY_CONSTRUCT('Post', 'Courier'), UNIFORM(0, 1, RANDOM()))"
      days_taken: "UNIFORM(1, 9, RANDOM())"
      postage_cents: "UNIFORM(500, 20000, RANDOM())"
  - into: raw_crm.campaigns
    every: 20m
    rows: 4
    key: id
    mix: {insert: 3, update: 1}
    columns:
      channel: "GET(ARRAY_CONSTRUCT('Email', 'Search'), UNIFORM(0, 1, RANDOM()))"
  - into: raw_crm.ad_spend
    every: 20m
    rows: 4
    key: id
    mix: {insert: 3, update: 1}
    columns:
      campaign_id: "UNIFORM(1, 4, RANDOM())"
      clicks: "UNIFORM(1, 9, RANDOM())"
      cost_cents: "UNIFORM(500, 20000, RANDOM())"
  - into: raw_crm.mailings
    every: 20m
    rows: 4
    key: id
    mix: {insert: 3, update: 1}
    columns:
      campaign_id: "UNIFORM(1, 4, RANDOM())"
      customer_id: "UNIFORM(1, 4, RANDOM())"
      opens: "UNIFORM(1, 9, RANDOM())"
  - into: raw_crm.tickets
    every: 20m
    rows: 4
    key: id
    mix: {insert: 3, update: 1}
    columns:
      customer_id: "UNIFORM(1, 4, RANDOM())"
      topic: "GET(ARRAY_CONSTRUCT('Delivery', 'Payment'), UNIFORM(0, 1, RANDOM()))"
      hours_open: "UNIFORM(1, 9, RANDOM())"

checks:
  - name: every order reaches the core
    same:
      - SELECT id, customer_id, LOWER(status) FROM raw_shop.orders
      - SELECT id, customer_id, status FROM core.orders
  - name: the reports add up
    same:
      - SELECT SUM(revenue) FROM sales.sale_lines
      - SELECT SUM(revenue) FROM reports.revenue_by_day
  - name: the books match the payments
    same:
      - SELECT SUM(amount_cents) / 100 FROM raw_billing.payments
      - SELECT SUM(amount) FROM finance.ledger WHERE kind = 'payment'
