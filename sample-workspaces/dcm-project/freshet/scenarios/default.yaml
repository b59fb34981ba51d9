# An hour of scans at three depots.
duration: 1h

feeds:
  - into: parcels.core.scans
    every: 1m
    rows: 4
    key: id
    columns:
      depot: "DECODE(UNIFORM(1, 3, RANDOM()), 1, 'north', 2, 'harbour', 'airport')"

checks:
  - name: every scan is filed once
    same:
      - SELECT id, depot, grams FROM parcels.core.scans
      - SELECT id, depot, grams FROM parcels.core.filed
  - name: the loads add up
    same:
      - SELECT COUNT(*) FROM parcels.core.scans
      - SELECT SUM(parcels) FROM parcels.core.depot_loads
