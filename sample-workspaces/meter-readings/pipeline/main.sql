CREATE STAGE exports FILE_FORMAT = (TYPE = PARQUET);

CREATE TABLE readings (
  reading_id NUMBER,
  meter      VARCHAR,
  watt_hours NUMBER
);

CREATE STREAM new_readings ON TABLE readings APPEND_ONLY = TRUE;

CREATE TABLE meter_totals (
  meter    VARCHAR,
  readings NUMBER,
  kwh      NUMBER(12, 3)
);

CREATE TABLE loaded_files (
  path     VARCHAR,
  readings NUMBER
);

-- Meters write their names in several ways,
-- such as 'm-7' and 'M 007'.
CREATE FUNCTION meter_name(raw VARCHAR)
  RETURNS VARCHAR LANGUAGE JAVASCRIPT STRICT
AS $$
  return 'M' + RAW.replace(/\D/g, '').padStart(3, '0');
$$;

-- One transaction loads the files and lists them,
-- so a failure leaves them for the next run.
CREATE PROCEDURE load_exports()
  RETURNS VARCHAR LANGUAGE JAVASCRIPT
AS $$
  const run = (sqlText, binds) => snowflake.execute({sqlText, binds});

  run('BEGIN');
  try {
    const files = run(`
      COPY INTO readings FROM @exports
      MATCH_BY_COLUMN_NAME = CASE_INSENSITIVE`);
    let count = 0;
    // With no new file, COPY gives just a status.
    while (files.getColumnCount() > 1 && files.next()) {
      run('INSERT INTO loaded_files VALUES (?, ?)', [
        files.getColumnValue('file'),
        files.getColumnValue('rows_loaded')]);
      count++;
    }
    run('COMMIT');
    return `Loaded ${count} files.`;
  } catch (error) {
    run('ROLLBACK');
    throw error;
  }
$$;

CREATE PROCEDURE add_up_readings()
  RETURNS VARCHAR LANGUAGE JAVASCRIPT
AS $$
  const merge = snowflake.createStatement({sqlText: `
    MERGE INTO meter_totals AS t
    USING (
      SELECT meter_name(meter) AS name, COUNT(*) AS readings,
        SUM(watt_hours) / 1000 AS kwh
      FROM new_readings GROUP BY name
    ) AS n
    ON t.meter = n.name
    WHEN MATCHED THEN UPDATE SET
      readings = t.readings + n.readings, kwh = t.kwh + n.kwh
    WHEN NOT MATCHED THEN INSERT
      VALUES (n.name, n.readings, n.kwh)`});
  merge.execute();
  return `${merge.getNumRowsInserted()} meters are new.`;
$$;

CREATE TASK load_files
  WAREHOUSE = compute_wh
  SCHEDULE = '5 MINUTES'
AS
  CALL load_exports();

CREATE TASK add_up
  WAREHOUSE = compute_wh
  AFTER load_files
  WHEN SYSTEM$STREAM_HAS_DATA('new_readings')
AS
  CALL add_up_readings();
