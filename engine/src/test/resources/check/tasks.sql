-- flawed left-suspended: nothing is resumed
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO log VALUES ('ran');
CREATE TASK child AFTER t AS
INSERT INTO log VALUES ('ran');

-- flawed left-suspended: a child is forgotten
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO log VALUES ('ran');
CREATE TASK child AFTER t AS
INSERT INTO log VALUES ('ran');
ALTER TASK t RESUME;

-- flawed left-suspended: replaced after it was resumed
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO log VALUES ('ran');
ALTER TASK t RESUME;
CREATE OR REPLACE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO log VALUES ('ran');

-- sound left-suspended: resumed with its dependents
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO log VALUES ('ran');
CREATE TASK child AFTER t AS
INSERT INTO log VALUES ('ran');
CREATE TASK tidy FINALIZE = t AS
INSERT INTO log VALUES ('ran');
SELECT SYSTEM$TASK_DEPENDENTS_ENABLE('t');

-- sound left-suspended: suspended on purpose, or run by hand
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO log VALUES ('ran');
ALTER TASK t RESUME;
ALTER TASK t SUSPEND;
CREATE TASK by_hand AS SELECT 1;

-- flawed uncommitted-edit: a member is changed
CREATE TASK t AS INSERT INTO log VALUES ('ran');
CREATE TASK GRAPH g ROOTS = (t) SCHEDULE = '5 MINUTE';
ALTER TASK GRAPH g COMMIT;
ALTER TASK GRAPH g RESUME;
ALTER TASK t MODIFY AS SELECT 1;
ALTER TASK GRAPH g SET SCHEDULE = '9 MINUTE';

-- flawed uncommitted-edit: a task joins, and a run commits nothing
CREATE TASK t AS INSERT INTO log VALUES ('ran');
CREATE TASK GRAPH g ROOTS = (t) SCHEDULE = '5 MINUTE';
ALTER TASK GRAPH g COMMIT;
ALTER TASK GRAPH g RESUME;
CREATE TASK child AFTER t AS SELECT 1;
EXECUTE TASK GRAPH g;

-- flawed uncommitted-edit: the graph was made elsewhere
ALTER TASK GRAPH g SET SCHEDULE = '9 MINUTE';

-- sound uncommitted-edit: committed, and then another task is made
CREATE TASK t AS INSERT INTO log VALUES ('ran');
CREATE TASK GRAPH g ROOTS = (t) SCHEDULE = '5 MINUTE';
ALTER TASK GRAPH g COMMIT;
ALTER TASK GRAPH g RESUME;
ALTER TASK t MODIFY AS SELECT 1;
ALTER TASK GRAPH g COMMIT;
CREATE TASK other AS SELECT 1;

-- sound uncommitted-edit: a flawed edit is reverted
CREATE TASK t AS INSERT INTO log VALUES ('ran');
CREATE TASK GRAPH g ROOTS = (t) SCHEDULE = '5 MINUTE';
ALTER TASK GRAPH g COMMIT;
ALTER TASK GRAPH g RESUME;
ALTER TASK GRAPH g SET SCHEDULE = 'USING CRON * 3 * * * UTC';
ALTER TASK GRAPH g REVERT;

-- flawed cron-every-minute: its repair is reverted
CREATE TASK t AS INSERT INTO log VALUES ('ran');
CREATE TASK GRAPH g ROOTS = (t) SCHEDULE = 'USING CRON * 3 * * * UTC';
ALTER TASK GRAPH g COMMIT;
ALTER TASK GRAPH g RESUME;
ALTER TASK GRAPH g SET SCHEDULE = '9 MINUTE';
ALTER TASK GRAPH g REVERT;

-- sound uncommitted-edit: what exists is not made again
CREATE TASK t AS INSERT INTO log VALUES ('ran');
CREATE TASK GRAPH g ROOTS = (t) SCHEDULE = '5 MINUTE';
ALTER TASK GRAPH g COMMIT;
CREATE TASK IF NOT EXISTS t AS SELECT 1;
CREATE TASK GRAPH IF NOT EXISTS g ROOTS = (t);

-- sound uncommitted-edit: the COMMIT is put together
CREATE TASK t AS INSERT INTO log VALUES ('ran');
CREATE TASK GRAPH g ROOTS = (t) SCHEDULE = '5 MINUTE';
ALTER TASK GRAPH g COMMIT;
ALTER TASK t MODIFY AS SELECT 1;
SET finish = 'ALTER TASK GRAPH ' || 'g COMMIT';
EXECUTE IMMEDIATE $finish;

-- sound orphaned-task: the parent is replaced
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO log VALUES ('ran');
CREATE TASK child AFTER t AS
INSERT INTO log VALUES ('ran');
CREATE OR REPLACE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO log VALUES ('ran');

-- flawed orphaned-task: the parent is dropped and made again
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO log VALUES ('ran');
CREATE TASK child AFTER t AS
INSERT INTO log VALUES ('ran');
DROP TASK t;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO log VALUES ('ran');

-- sound orphaned-task: the child is linked again
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO log VALUES ('ran');
CREATE TASK child AFTER t AS
INSERT INTO log VALUES ('ran');
DROP TASK t;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO log VALUES ('ran');
ALTER TASK child ADD AFTER t;

-- flawed unordered-tasks: siblings
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO log VALUES ('ran');
CREATE TASK a AFTER t AS
INSERT OVERWRITE INTO other SELECT id, note FROM src;
CREATE TASK b AFTER t AS
INSERT OVERWRITE INTO dst SELECT id, note FROM other;

-- flawed unordered-tasks: schedules minutes apart
CREATE TASK t SCHEDULE = 'USING CRON 0 6 * * * UTC' AS
INSERT OVERWRITE INTO other SELECT id, note FROM src;
CREATE TASK u SCHEDULE = 'USING CRON 10 6 * * * UTC' AS
INSERT OVERWRITE INTO dst SELECT id, note FROM other;

-- sound unordered-tasks: a finalizer reads
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO log VALUES ('ran');
CREATE TASK a AFTER t AS
INSERT OVERWRITE INTO other SELECT id, note FROM src;
CREATE TASK tidy FINALIZE = t AS
INSERT OVERWRITE INTO dst SELECT id, note FROM other;

-- sound unordered-tasks: schedules with nothing in common
CREATE TASK t SCHEDULE = 'USING CRON */5 * * * * UTC' AS
INSERT OVERWRITE INTO other SELECT id, note FROM src;
CREATE TASK u SCHEDULE = 'USING CRON 10 6 * * * UTC' AS
INSERT OVERWRITE INTO dst SELECT id, note FROM other;

-- flawed overlap-race: a shared scratch table
CREATE TASK t SCHEDULE = '5 MINUTE' ALLOW_OVERLAPPING_EXECUTION = TRUE AS
INSERT OVERWRITE INTO other SELECT id, note FROM src;
CREATE TASK child AFTER t AS
INSERT OVERWRITE INTO dst SELECT id, note FROM other;

-- sound overlap-race: nothing is shared
CREATE TASK t SCHEDULE = '5 MINUTE' OVERLAP_POLICY = ALLOW_ALL_OVERLAP AS
INSERT INTO log VALUES ('ran');

-- flawed clock-change: the hour that is skipped
CREATE TASK t SCHEDULE = 'USING CRON 15 2 * * * Europe/Berlin' AS
INSERT INTO log VALUES ('ran');

-- flawed clock-change: the hour that is repeated
CREATE TASK t SCHEDULE = 'USING CRON 0 1 * * SUN America/New_York' AS
INSERT INTO log VALUES ('ran');

-- sound clock-change: a zone without summer time
CREATE TASK t SCHEDULE = 'USING CRON 15 2 * * * Asia/Tokyo' AS
INSERT INTO log VALUES ('ran');

-- sound clock-change: days on which the clocks never change
CREATE TASK t SCHEDULE = 'USING CRON 15 2 * * MON-FRI Europe/Berlin' AS
INSERT INTO log VALUES ('ran');

-- flawed cron-every-minute: a star for the minute
CREATE TASK t SCHEDULE = 'USING CRON * 4 * * * UTC' AS
INSERT INTO log VALUES ('ran');

-- sound cron-every-minute: office hours
CREATE TASK t SCHEDULE = 'USING CRON * 9-17 * * * UTC' AS
INSERT INTO log VALUES ('ran');

-- flawed daily-interval: a nightly task
CREATE TASK nightly SCHEDULE = '1440 MINUTE' AS
INSERT INTO log VALUES ('ran');

-- sound daily-interval: twice a day
CREATE TASK nightly SCHEDULE = '12 HOURS' AS
INSERT INTO log VALUES ('ran');

-- flawed cron-zone: the date in another zone
CREATE TASK t SCHEDULE = 'USING CRON 0 6 * * * Asia/Tokyo' AS
INSERT INTO log VALUES (CURRENT_DATE());

-- sound cron-zone: the task has the zone
CREATE TASK t SCHEDULE = 'USING CRON 0 6 * * * Asia/Tokyo' TIMEZONE = 'Asia/Tokyo' AS
INSERT INTO log VALUES (CURRENT_DATE());

-- flawed silent-failure: a lone task
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO log VALUES ('ran');

-- sound silent-failure: a finalizer
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO log VALUES ('ran');
CREATE TASK tidy FINALIZE = t AS
INSERT INTO log VALUES ('ran');

-- flawed idle-cost: a consumer without WHEN
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT INTO dst SELECT id, note FROM added;

-- flawed idle-cost: a warehouse that never suspends
CREATE WAREHOUSE wh AUTO_SUSPEND = 300;
CREATE TASK t WAREHOUSE = wh SCHEDULE = '5 MINUTE' AS
INSERT INTO log VALUES ('ran');

-- sound idle-cost: a consumer with WHEN
CREATE STREAM IF NOT EXISTS added ON TABLE src APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('added') AS
INSERT INTO dst SELECT id, note FROM added;

-- flawed when-skips-stream: in the middle of a graph, over a stream that the root fills
CREATE STREAM IF NOT EXISTS of_dst ON TABLE dst APPEND_ONLY = TRUE;
CREATE STREAM IF NOT EXISTS of_other ON TABLE other APPEND_ONLY = TRUE;
CREATE TASK t SCHEDULE = '5 MINUTE' AS
INSERT ALL WHEN id > 5 THEN INTO dst ELSE INTO other SELECT id, note FROM src;
CREATE TASK middle AFTER t WHEN SYSTEM$STREAM_HAS_DATA('of_dst') AS
INSERT INTO log SELECT note FROM of_dst;
CREATE TASK last AFTER middle AS
INSERT INTO log SELECT note FROM of_other;

-- sound swallowed-error: the procedure that it calls writes nothing
CREATE PROCEDURE look() RETURNS INT AS $$ BEGIN RETURN (SELECT COUNT(*) FROM src); END $$;
CREATE TASK t SCHEDULE = '5 MINUTE' AS EXECUTE IMMEDIATE $$
BEGIN
  CALL look();
EXCEPTION WHEN OTHER THEN RETURN 'no matter';
END
$$;
