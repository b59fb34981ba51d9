-- What the tills send, and the graph that mirrors it into CORE.

CREATE SCHEMA raw_stores;

CREATE TASK core.load_stores
  WAREHOUSE = load_wh
  SCHEDULE = '30 MINUTES'
  TASK_AUTO_RETRY_ATTEMPTS = 1
AS
SELECT 1;

CREATE TABLE raw_stores.stores (
  id      NUMBER NOT NULL,
  name    VARCHAR,
  country VARCHAR
);

CREATE STREAM raw_stores.stores_changes ON TABLE raw_stores.stores;

CREATE TABLE core.stores (
  id      NUMBER NOT NULL,
  name    VARCHAR,
  country VARCHAR
);

CREATE TASK core.merge_stores
  WAREHOUSE = load_wh
  AFTER core.load_stores
AS
MERGE INTO core.stores t
USING (
  SELECT id,
         TRIM(name) AS name,
         LOWER(country) AS country,
         METADATA$ACTION AS action
  FROM raw_stores.stores_changes
  QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY METADATA$ACTION DESC) = 1
) c ON t.id = c.id
WHEN MATCHED AND c.action = 'DELETE' THEN DELETE
WHEN MATCHED THEN UPDATE SET
  name = c.name,
  country = c.country
WHEN NOT MATCHED AND c.action = 'INSERT' THEN
  INSERT (id, name, country)
  VALUES (c.id, c.name, c.country);

CREATE TABLE raw_stores.receipts (
  id          NUMBER NOT NULL,
  store_id    NUMBER,
  customer_id NUMBER,
  rung_at     TIMESTAMP_NTZ
);

CREATE STREAM raw_stores.receipts_changes ON TABLE raw_stores.receipts;

CREATE TABLE core.receipts (
  id          NUMBER NOT NULL,
  store_id    NUMBER,
  customer_id NUMBER,
  rung_at     TIMESTAMP_NTZ
);

CREATE TASK core.merge_receipts
  WAREHOUSE = load_wh
  AFTER core.load_stores
AS
MERGE INTO core.receipts t
USING (
  SELECT id,
         store_id,
         customer_id,
         rung_at,
         METADATA$ACTION AS action
  FROM raw_stores.receipts_changes
  QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY METADATA$ACTION DESC) = 1
) c ON t.id = c.id
WHEN MATCHED AND c.action = 'DELETE' THEN DELETE
WHEN MATCHED THEN UPDATE SET
  store_id = c.store_id,
  customer_id = c.customer_id,
  rung_at = c.rung_at
WHEN NOT MATCHED AND c.action = 'INSERT' THEN
  INSERT (id, store_id, customer_id, rung_at)
  VALUES (c.id, c.store_id, c.customer_id, c.rung_at);

CREATE TABLE raw_stores.receipt_lines (
  id          NUMBER NOT NULL,
  receipt_id  NUMBER,
  product_id  NUMBER,
  quantity    NUMBER,
  price_cents NUMBER
);

CREATE STREAM raw_stores.receipt_lines_changes ON TABLE raw_stores.receipt_lines;

CREATE TABLE core.receipt_lines (
  id         NUMBER NOT NULL,
  receipt_id NUMBER,
  product_id NUMBER,
  quantity   NUMBER,
  price      NUMBER(12, 2)
);

CREATE TASK core.merge_receipt_lines
  WAREHOUSE = load_wh
  AFTER core.load_stores
AS
MERGE INTO core.receipt_lines t
USING (
  SELECT id,
         receipt_id,
         product_id,
         quantity,
         price_cents / 100 AS price,
         METADATA$ACTION AS action
  FROM raw_stores.receipt_lines_changes
  QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY METADATA$ACTION DESC) = 1
) c ON t.id = c.id
WHEN MATCHED AND c.action = 'DELETE' THEN DELETE
WHEN MATCHED THEN UPDATE SET
  receipt_id = c.receipt_id,
  product_id = c.product_id,
  quantity = c.quantity,
  price = c.price
WHEN NOT MATCHED AND c.action = 'INSERT' THEN
  INSERT (id, receipt_id, product_id, quantity, price)
  VALUES (c.id, c.receipt_id, c.product_id, c.quantity, c.price);

CREATE TABLE raw_stores.shifts (
  id         NUMBER NOT NULL,
  store_id   NUMBER,
  hours      NUMBER,
  wage_cents NUMBER
);

CREATE STREAM raw_stores.shifts_changes ON TABLE raw_stores.shifts;

CREATE TABLE core.shifts (
  id       NUMBER NOT NULL,
  store_id NUMBER,
  hours    NUMBER,
  wage     NUMBER(12, 2)
);

CREATE TASK core.merge_shifts
  WAREHOUSE = load_wh
  AFTER core.load_stores
AS
MERGE INTO core.shifts t
USING (
  SELECT id,
         store_id,
         hours,
         wage_cents / 100 AS wage,
         METADATA$ACTION AS action
  FROM raw_stores.shifts_changes
  QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY METADATA$ACTION DESC) = 1
) c ON t.id = c.id
WHEN MATCHED AND c.action = 'DELETE' THEN DELETE
WHEN MATCHED THEN UPDATE SET
  store_id = c.store_id,
  hours = c.hours,
  wage = c.wage
WHEN NOT MATCHED AND c.action = 'INSERT' THEN
  INSERT (id, store_id, hours, wage)
  VALUES (c.id, c.store_id, c.hours, c.wage);

CREATE TASK core.log_stores
  WAREHOUSE = load_wh
  FINALIZE = core.load_stores
AS
INSERT INTO ops.run_log (graph, finished_at)
VALUES ('stores', CURRENT_TIMESTAMP());
