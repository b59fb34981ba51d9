duration: 40d
feeds:
  - {into: landing, every: 5m, rows: 10, files: {name: "sales/{n}.csv", like: sales}}
