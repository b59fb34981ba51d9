duration: 40d
feeds:
  - {into: sales, every: 5m, rows: 10, key: id, columns: {shop: "UNIFORM(0, 99, RANDOM())"}}
  - {into: payments, every: 5m, rows: 10, key: id}
