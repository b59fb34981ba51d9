# An insert, an update, a delete, and a key that is deleted and comes back.
task: sales.apply_orders

given:
  raw.orders:
    - {id: 1, status: placed, amount: 20}
    - {id: 2, status: placed, amount: 35}
    - {id: 3, status: placed, amount: 50}
  sales.orders_now:
    - {id: 1, status: placed, amount: 20}
    - {id: 2, status: placed, amount: 35}
    - {id: 3, status: placed, amount: 50}

changes:
  - {update: raw.orders, where: {id: 1}, set: {status: shipped}}
  - {delete: raw.orders, where: {id: 2}}
  - {delete: raw.orders, where: {id: 3}}
  - insert: raw.orders
    rows:
      - {id: 3, status: placed, amount: 55}
      - {id: 4, status: placed, amount: 9.99}

expect:
  sales.orders_now:
    - {id: 1, status: shipped, amount: 20}
    - {id: 3, status: placed, amount: 55}
    - {id: 4, status: placed, amount: 9.99}
