DEFINE DATABASE parcels;

DEFINE SCHEMA parcels.core;

DEFINE WAREHOUSE {{ warehouse }} WAREHOUSE_SIZE = XSMALL AUTO_SUSPEND = 60;

DEFINE TABLE parcels.core.scans ({{ scan_columns() }}) CHANGE_TRACKING = TRUE;

DEFINE TABLE parcels.core.filed ({{ scan_columns() }});

DEFINE TABLE parcels.core.depot_loads (depot STRING, parcels INT);
