-- What the depots send, and the graph that mirrors it into CORE.

CREATE SCHEMA raw_depots;

CREATE TASK core.load_depots
  WAREHOUSE = load_wh
  SCHEDULE = '30 MINUTES'
  TASK_AUTO_RETRY_ATTEMPTS = 1
AS
SELECT 1;

CREATE TABLE raw_depots.suppliers (
  id        NUMBER NOT NULL,
  name      VARCHAR,
  lead_days NUMBER
);

CREATE STREAM raw_depots.suppliers_changes ON TABLE raw_depots.suppliers;

CREATE TABLE core.suppliers (
  id        NUMBER NOT NULL,
  name      VARCHAR,
  lead_days NUMBER
);

CREATE TASK core.merge_suppliers
  WAREHOUSE = load_wh
  AFTER core.load_depots
AS
MERGE INTO core.suppliers t
USING (
  SELECT id,
         TRIM(name) AS name,
         lead_days,
         METADATA$ACTION AS action
  FROM raw_depots.suppliers_changes
  QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY METADATA$ACTION DESC) = 1
) c ON t.id = c.id
WHEN MATCHED AND c.action = 'DELETE' THEN DELETE
WHEN MATCHED THEN UPDATE SET
  name = c.name,
  lead_days = c.lead_days
WHEN NOT MATCHED AND c.action = 'INSERT' THEN
  INSERT (id, name, lead_days)
  VALUES (c.id, c.name, c.lead_days);

CREATE TABLE raw_depots.purchases (
  id              NUMBER NOT NULL,
  product_id      NUMBER,
  quantity        NUMBER,
  unit_cost_cents NUMBER
);

CREATE STREAM raw_depots.purchases_changes ON TABLE raw_depots.purchases;

CREATE TABLE core.purchases (
  id         NUMBER NOT NULL,
  product_id NUMBER,
  quantity   NUMBER,
  unit_cost  NUMBER(12, 2)
);

CREATE TASK core.merge_purchases
  WAREHOUSE = load_wh
  AFTER core.load_depots
AS
MERGE INTO core.purchases t
USING (
  SELECT id,
         product_id,
         quantity,
         unit_cost_cents / 100 AS unit_cost,
         METADATA$ACTION AS action
  FROM raw_depots.purchases_changes
  QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY METADATA$ACTION DESC) = 1
) c ON t.id = c.id
WHEN MATCHED AND c.action = 'DELETE' THEN DELETE
WHEN MATCHED THEN UPDATE SET
  product_id = c.product_id,
  quantity = c.quantity,
  unit_cost = c.unit_cost
WHEN NOT MATCHED AND c.action = 'INSERT' THEN
  INSERT (id, product_id, quantity, unit_cost)
  VALUES (c.id, c.product_id, c.quantity, c.unit_cost);

CREATE TABLE raw_depots.stock_counts (
  id         NUMBER NOT NULL,
  product_id NUMBER,
  on_hand    NUMBER,
  counted_at TIMESTAMP_NTZ
);

CREATE STREAM raw_depots.stock_counts_changes ON TABLE raw_depots.stock_counts;

CREATE TABLE core.stock_counts (
  id         NUMBER NOT NULL,
  product_id NUMBER,
  on_hand    NUMBER,
  counted_at TIMESTAMP_NTZ
);

CREATE TASK core.merge_stock_counts
  WAREHOUSE = load_wh
  AFTER core.load_depots
AS
MERGE INTO core.stock_counts t
USING (
  SELECT id,
         product_id,
         on_hand,
         counted_at,
         METADATA$ACTION AS action
  FROM raw_depots.stock_counts_changes
  QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY METADATA$ACTION DESC) = 1
) c ON t.id = c.id
WHEN MATCHED AND c.action = 'DELETE' THEN DELETE
WHEN MATCHED THEN UPDATE SET
  product_id = c.product_id,
  on_hand = c.on_hand,
  counted_at = c.counted_at
WHEN NOT MATCHED AND c.action = 'INSERT' THEN
  INSERT (id, product_id, on_hand, counted_at)
  VALUES (c.id, c.product_id, c.on_hand, c.counted_at);

CREATE TABLE raw_depots.shipments (
  id            NUMBER NOT NULL,
  order_id      NUMBER,
  carrier       VARCHAR,
  days_taken    NUMBER,
  postage_cents NUMBER
);

CREATE STREAM raw_depots.shipments_changes ON TABLE raw_depots.shipments;

CREATE TABLE core.shipments (
  id         NUMBER NOT NULL,
  order_id   NUMBER,
  carrier    VARCHAR,
  days_taken NUMBER,
  postage    NUMBER(12, 2)
);

CREATE TASK core.merge_shipments
  WAREHOUSE = load_wh
  AFTER core.load_depots
AS
MERGE INTO core.shipments t
USING (
  SELECT id,
         order_id,
         LOWER(carrier) AS carrier,
         days_taken,
         postage_cents / 100 AS postage,
         METADATA$ACTION AS action
  FROM raw_depots.shipments_changes
  QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY METADATA$ACTION DESC) = 1
) c ON t.id = c.id
WHEN MATCHED AND c.action = 'DELETE' THEN DELETE
WHEN MATCHED THEN UPDATE SET
  order_id = c.order_id,
  carrier = c.carrier,
  days_taken = c.days_taken,
  postage = c.postage
WHEN NOT MATCHED AND c.action = 'INSERT' THEN
  INSERT (id, order_id, carrier, days_taken, postage)
  VALUES (c.id, c.order_id, c.carrier, c.days_taken, c.postage);

CREATE TASK core.log_depots
  WAREHOUSE = load_wh
  FINALIZE = core.load_depots
AS
INSERT INTO ops.run_log (graph, finished_at)
VALUES ('depots', CURRENT_TIMESTAMP());
