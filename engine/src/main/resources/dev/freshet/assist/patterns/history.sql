CREATE TABLE customers (
  id INT NOT NULL PRIMARY KEY,
  name VARCHAR,
  city VARCHAR
);

CREATE STREAM customer_changes ON TABLE customers SHOW_INITIAL_ROWS = TRUE;

CREATE TABLE customer_history (
  id INT,
  name VARCHAR,
  city VARCHAR,
  valid_from TIMESTAMP_LTZ,
  valid_to TIMESTAMP_LTZ,
  is_current BOOLEAN
);

-- Each DELETE in the stream ends a version and each INSERT starts one, so an update does both.
-- A row that goes and comes back as it was, as in a reload of the source, does neither.
CREATE TASK keep_customer_history
  WAREHOUSE = compute_wh
  SCHEDULE = '1 MINUTE'
  WHEN SYSTEM$STREAM_HAS_DATA('customer_changes')
AS
  MERGE INTO customer_history AS t
  USING (
    SELECT id, name, city, METADATA$ACTION AS change_action
    FROM customer_changes
    QUALIFY COUNT(*) OVER (PARTITION BY id, name, city) = 1
  ) AS c
  ON t.id = c.id AND t.is_current AND c.change_action = 'DELETE'
  WHEN MATCHED THEN
    UPDATE SET valid_to = CURRENT_TIMESTAMP(), is_current = FALSE
  WHEN NOT MATCHED AND c.change_action = 'INSERT' THEN
    INSERT (id, name, city, valid_from, is_current)
    VALUES (c.id, c.name, c.city, CURRENT_TIMESTAMP(), TRUE);
