# A Parquet file of twenty readings every two minutes.
duration: 30m

feeds:
  - into: exports
    every: 2m
    rows: 20
    key: reading_id
    columns:
      meter: "IFF(UNIFORM(0, 1, RANDOM()) = 0, 'm-', 'M 00') || UNIFORM(1, 9, RANDOM())"
      watt_hours: "UNIFORM(20, 900, RANDOM())"
    files: {name: "readings-{n}.parquet"}

checks:
  - name: every reading is loaded once
    same:
      - SELECT $1:reading_id::NUMBER FROM @exports
      - SELECT reading_id FROM readings
  - name: the list of files is complete
    same:
      - SELECT SUM(readings) FROM loaded_files
      - SELECT COUNT(*) FROM readings
  - name: the totals match the readings
    same:
      - SELECT meter, readings, kwh FROM meter_totals
      - SELECT meter_name(meter), COUNT(*), SUM(watt_hours) / 1000 FROM readings GROUP BY 1
