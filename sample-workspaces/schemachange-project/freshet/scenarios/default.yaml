# Half an hour of sales in both regions.
duration: 30m

feeds:
  - into: sales_east
    every: 1m
    rows: 5
    key: id
  - into: sales_west
    every: 2m
    rows: 3
    key: id

checks:
  - name: every sale is in the ledger once
    same:
      - SELECT 'east', id, amount FROM sales_east UNION ALL SELECT 'west', id, amount FROM sales_west
      - SELECT region, id, amount FROM ledger
  - name: the totals add up
    same:
      - SELECT COUNT(*), SUM(amount) FROM ledger
      - SELECT SUM(sales), SUM(revenue) FROM totals
