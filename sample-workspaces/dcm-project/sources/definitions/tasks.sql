DEFINE STREAM parcels.core.new_scans ON TABLE parcels.core.scans APPEND_ONLY = TRUE;

DEFINE TASK parcels.core.file_scans
  WAREHOUSE = {{ warehouse }}
  SCHEDULE = '{{ minutes }} MINUTES'
  WHEN SYSTEM$STREAM_HAS_DATA('parcels.core.new_scans')
  STARTED
AS
  INSERT INTO parcels.core.filed (id, depot, grams)
  SELECT id, depot, grams FROM parcels.core.new_scans;

DEFINE TASK parcels.core.count_loads
  WAREHOUSE = {{ warehouse }}
  AFTER parcels.core.file_scans
  STARTED
AS
  INSERT OVERWRITE INTO parcels.core.depot_loads (depot, parcels)
  SELECT depot, COUNT(*) FROM parcels.core.filed GROUP BY depot;
