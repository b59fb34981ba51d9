CREATE TABLE readings (
  id INT,
  sensor VARCHAR,
  celsius NUMBER(5, 1)
);

CREATE STREAM new_readings ON TABLE readings APPEND_ONLY = TRUE;

CREATE TABLE kept_readings (
  id INT,
  sensor VARCHAR,
  celsius NUMBER(5, 1)
);

CREATE TABLE sensor_peaks (
  sensor VARCHAR,
  celsius NUMBER(5, 1)
);

CREATE TASK keep_readings
AS
  INSERT INTO kept_readings (id, sensor, celsius)
  SELECT id, sensor, celsius FROM new_readings;

CREATE TASK find_peaks
  AFTER keep_readings
AS
  INSERT OVERWRITE INTO sensor_peaks (sensor, celsius)
  SELECT sensor, MAX(celsius) FROM kept_readings GROUP BY sensor;

-- The graph has the schedule and the defaults. Its tasks can be changed while it runs: the
-- changes take effect together, at the next COMMIT.
CREATE TASK GRAPH reading_flow
  ROOTS = (keep_readings)
  SCHEDULE = '5 MINUTES'
  TASK_AUTO_RETRY_ATTEMPTS = 2
  TASK_DEFAULTS (WAREHOUSE = compute_wh)
  WHEN SYSTEM$STREAM_HAS_DATA('new_readings');
