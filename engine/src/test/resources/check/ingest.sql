-- flawed short-lag: a reader that wants to be fresher than what it reads
CREATE DYNAMIC TABLE a TARGET_LAG = '1 hour' WAREHOUSE = wh AS SELECT id FROM src;
CREATE DYNAMIC TABLE b TARGET_LAG = '5 minutes' WAREHOUSE = wh AS SELECT id FROM a;

-- sound short-lag: the upper table follows its reader
CREATE DYNAMIC TABLE a TARGET_LAG = DOWNSTREAM WAREHOUSE = wh AS SELECT id FROM src;
CREATE DYNAMIC TABLE b TARGET_LAG = '5 minutes' WAREHOUSE = wh AS SELECT 100 / COUNT(*) AS share FROM a;
ALTER DYNAMIC TABLE b REFRESH;

-- flawed unknown-name: a dynamic table names a column that its source lacks
CREATE DYNAMIC TABLE a TARGET_LAG = '1 hour' WAREHOUSE = wh AS SELECT ntoe FROM src;

-- flawed unknown-name: a pipe names a column that its table lacks
CREATE STAGE dock;
CREATE PIPE p AUTO_INGEST = TRUE AS COPY INTO dst (id, ntoe) FROM @dock;

-- flawed column-count: a transformation gives too few values
CREATE STAGE dock;
CREATE TASK t WAREHOUSE = wh SCHEDULE = '1 HOUR' AS COPY INTO dst FROM (SELECT $1 FROM @dock);

-- flawed wrong-type: a path into a field of CSV
CREATE STAGE dock;
CREATE TASK t WAREHOUSE = wh SCHEDULE = '1 HOUR' AS COPY INTO dst FROM (SELECT $1:id, $2 FROM @dock);

-- flawed invalid-statement: JSON is loaded whole into two columns
CREATE STAGE dock FILE_FORMAT = (TYPE = JSON);
CREATE TASK t WAREHOUSE = wh SCHEDULE = '1 HOUR' AS COPY INTO dst FROM @dock;

-- flawed full-refresh: a subquery outside FROM
CREATE DYNAMIC TABLE a TARGET_LAG = '1 hour' WAREHOUSE = wh AS SELECT id FROM src WHERE id IN (SELECT id FROM dst);

-- sound full-refresh: the same as a join
CREATE DYNAMIC TABLE a TARGET_LAG = '1 hour' WAREHOUSE = wh AS SELECT id FROM src JOIN dst USING (id);

-- flawed not-simulated: a dynamic table with a RESAMPLE
CREATE DYNAMIC TABLE a TARGET_LAG = '1 hour' WAREHOUSE = wh AS SELECT * FROM dst RESAMPLE (USING id INCREMENT BY 1);

-- flawed never-refreshed: a whole chain waits for a reader
CREATE DYNAMIC TABLE a TARGET_LAG = DOWNSTREAM WAREHOUSE = wh AS SELECT id FROM src;
CREATE DYNAMIC TABLE b TARGET_LAG = DOWNSTREAM WAREHOUSE = wh AS SELECT id FROM a;

-- sound never-refreshed: a task refreshes the table
CREATE DYNAMIC TABLE a TARGET_LAG = DOWNSTREAM WAREHOUSE = wh AS SELECT id FROM src;
CREATE TASK t WAREHOUSE = wh SCHEDULE = '1 HOUR' AS ALTER DYNAMIC TABLE a REFRESH;

-- flawed never-refreshed: a stream on a directory that stands still
CREATE STAGE dock DIRECTORY = (ENABLE = TRUE);
CREATE STREAM s ON STAGE dock;
CREATE TASK t WAREHOUSE = wh WHEN SYSTEM$STREAM_HAS_DATA('s') AS INSERT INTO log SELECT relative_path FROM s;

-- sound never-refreshed: a task refreshes the directory first
CREATE STAGE dock DIRECTORY = (ENABLE = TRUE);
CREATE STREAM s ON STAGE dock;
CREATE TASK t WAREHOUSE = wh SCHEDULE = '1 HOUR' AS BEGIN ALTER STAGE dock REFRESH; INSERT INTO log SELECT relative_path FROM s; END;

-- flawed never-refreshed: a pipe that is told of nothing
CREATE STAGE dock;
CREATE PIPE p AS COPY INTO dst FROM @dock;

-- flawed loaded-twice: a task beside a pipe
CREATE STAGE dock;
CREATE PIPE p AUTO_INGEST = TRUE AS COPY INTO dst FROM @dock;
CREATE TASK t WAREHOUSE = wh SCHEDULE = '1 HOUR' AS COPY INTO dst FROM @dock/late;

-- flawed loaded-twice: a COPY by hand after the pipe has started
CREATE STAGE dock;
CREATE PIPE p AUTO_INGEST = TRUE AS COPY INTO dst FROM @dock;
COPY INTO dst FROM @dock;

-- flawed loaded-twice: every run forces every file
CREATE STAGE dock;
CREATE TASK t WAREHOUSE = wh SCHEDULE = '1 HOUR' AS COPY INTO dst FROM @dock FORCE = TRUE;

-- sound loaded-twice: old files first, then paths of their own, and forced files are purged
CREATE STAGE dock;
COPY INTO dst FROM @dock;
CREATE PIPE p AUTO_INGEST = TRUE AS COPY INTO dst FROM @dock/east/;
CREATE TASK t WAREHOUSE = wh SCHEDULE = '1 HOUR' AS COPY INTO dst FROM @dock/west/ FORCE = TRUE PURGE = TRUE;

-- flawed bad-rows-purged: the only copy of a bad row is deleted
CREATE STAGE dock;
CREATE TASK t WAREHOUSE = wh SCHEDULE = '1 HOUR' AS COPY INTO dst FROM @dock ON_ERROR = CONTINUE PURGE = TRUE;

-- sound bad-rows-purged: a bad file stays
CREATE STAGE dock;
CREATE TASK t WAREHOUSE = wh SCHEDULE = '1 HOUR' AS COPY INTO dst FROM @dock ON_ERROR = SKIP_FILE PURGE = TRUE;

-- flawed literal-credential: the key is in the file
CREATE STAGE dock URL = 's3://b/in/' CREDENTIALS = (AWS_KEY_ID = '<id>' AWS_SECRET_KEY = 'made/up');

-- sound literal-credential: a blank to fill in is no key
CREATE STAGE dock URL = 's3://b/in/' CREDENTIALS = (AWS_KEY_ID = '<id>' AWS_SECRET_KEY = '****');

-- flawed stage-replaced: its URL changes under a pipe
CREATE STAGE inbox URL = 's3://a/';
CREATE PIPE p AUTO_INGEST = TRUE AS COPY INTO dst FROM @inbox;
ALTER STAGE inbox SET URL = 's3://b/';

-- flawed stage-replaced: on a second deployment, beside a pipe that is kept
CREATE OR REPLACE STAGE inbox URL = 's3://a/';
CREATE PIPE IF NOT EXISTS p AUTO_INGEST = TRUE AS COPY INTO dst FROM @inbox;

-- sound stage-replaced: the pipe is made again after it
CREATE OR REPLACE STAGE inbox URL = 's3://a/';
CREATE OR REPLACE PIPE p AUTO_INGEST = TRUE AS COPY INTO dst FROM @inbox;

-- flawed loaded-twice: a replaced pipe is refreshed
CREATE STAGE IF NOT EXISTS inbox URL = 's3://a/';
CREATE OR REPLACE PIPE p AUTO_INGEST = TRUE AS COPY INTO dst FROM @inbox;
ALTER PIPE p REFRESH;

-- sound loaded-twice: only from the time at which the old pipe stopped
CREATE STAGE IF NOT EXISTS inbox URL = 's3://a/';
CREATE OR REPLACE PIPE p AUTO_INGEST = TRUE AS COPY INTO dst FROM @inbox;
ALTER PIPE p REFRESH MODIFIED_AFTER = '2026-01-05T00:00:00Z';

-- sound both-update-halves: only a pipe fills the source
CREATE STAGE IF NOT EXISTS inbox URL = 's3://a/';
CREATE PIPE IF NOT EXISTS p AUTO_INGEST = TRUE AS COPY INTO other FROM @inbox;
CREATE STREAM IF NOT EXISTS loaded ON TABLE other;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
MERGE INTO dst USING loaded ON dst.id = loaded.id WHEN MATCHED THEN UPDATE SET note = loaded.note;

-- flawed source-replaced: under an incremental dynamic table
CREATE DYNAMIC TABLE d TARGET_LAG = '1 hour' WAREHOUSE = compute_wh AS SELECT id FROM other;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
CREATE OR REPLACE TABLE other AS SELECT id, note FROM src;

-- flawed star-view-outgrown: a column is added
CREATE VIEW v AS SELECT * FROM other;
ALTER TABLE other ADD COLUMN extra INT;

-- sound star-view-outgrown: the view is made again
CREATE VIEW v AS SELECT * FROM other;
ALTER TABLE other ADD COLUMN extra INT;
CREATE OR REPLACE VIEW v AS SELECT * FROM other;

-- flawed errors-unread: nothing looks at the error table
CREATE TABLE strict (id INT NOT NULL, note VARCHAR(2)) ERROR_LOGGING = TRUE;
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('added') AS
INSERT INTO strict SELECT id, note FROM added;

-- sound errors-unread: an alert does
CREATE TABLE strict (id INT NOT NULL, note VARCHAR(2)) ERROR_LOGGING = TRUE;
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('added') AS
INSERT INTO strict SELECT id, note FROM added;
CREATE ALERT a SCHEDULE = '60 MINUTE' IF (EXISTS (SELECT 1 FROM ERROR_TABLE(strict)))
THEN INSERT INTO log VALUES ('bad rows');
