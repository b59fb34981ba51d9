# An order is large from 450 on, and is no longer flagged once it shrinks.
task: sales.flag_large

given:
  sales.orders_now: [{id: 1, amount: 500}]
  sales.large_orders: [{id: 1, amount: 500}]

changes:
  - {update: sales.orders_now, where: {id: 1}, set: {amount: 100}}
  - insert: sales.orders_now
    rows: [{id: 2, amount: 449.99}, {id: 3, amount: 450}]

expect:
  sales.large_orders: [{id: 3, amount: 450}]
