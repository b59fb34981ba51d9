-- What is in stock, what it cost, and how fast it arrives.
-- Each task rebuilds its table, so running it twice does no harm.

CREATE SCHEMA supply;

CREATE TASK supply.refresh_supply
  WAREHOUSE = marts_wh
  SCHEDULE = 'USING CRON 40 * * * * UTC'
AS
SELECT 1;

CREATE TABLE supply.stock_now (
  product_id NUMBER,
  on_hand    NUMBER
);

CREATE TASK supply.build_stock_now
  WAREHOUSE = marts_wh
  AFTER supply.refresh_supply
AS
INSERT OVERWRITE INTO supply.stock_now (product_id, on_hand)
SELECT product_id, on_hand
FROM core.stock_counts
QUALIFY ROW_NUMBER() OVER (PARTITION BY product_id ORDER BY counted_at DESC, id DESC) = 1;

CREATE TABLE supply.unit_costs (
  product_id NUMBER,
  unit_cost  NUMBER(14, 2)
);

CREATE TASK supply.build_unit_costs
  WAREHOUSE = marts_wh
  AFTER supply.refresh_supply
AS
INSERT OVERWRITE INTO supply.unit_costs (product_id, unit_cost)
SELECT product_id, SUM(quantity * unit_cost) / NULLIF(SUM(quantity), 0)
FROM core.purchases
GROUP BY product_id;

CREATE TABLE supply.reorders (
  product_id NUMBER,
  supplier   VARCHAR,
  lead_days  NUMBER
);

CREATE TASK supply.build_reorders
  WAREHOUSE = marts_wh
  AFTER supply.build_stock_now
AS
INSERT OVERWRITE INTO supply.reorders (product_id, supplier, lead_days)
SELECT p.id, s.name, s.lead_days
FROM supply.stock_now n
JOIN core.products p ON p.id = n.product_id
JOIN core.suppliers s ON s.id = p.supplier_id
WHERE n.on_hand < 5;

CREATE TABLE supply.carrier_speed (
  carrier VARCHAR,
  days    NUMBER(5, 1),
  postage NUMBER(14, 2)
);

CREATE TASK supply.build_carrier_speed
  WAREHOUSE = marts_wh
  AFTER supply.refresh_supply
AS
INSERT OVERWRITE INTO supply.carrier_speed (carrier, days, postage)
SELECT carrier, AVG(days_taken), SUM(postage)
FROM core.shipments
GROUP BY carrier;

CREATE TASK supply.log_supply
  WAREHOUSE = marts_wh
  FINALIZE = supply.refresh_supply
AS
INSERT INTO ops.run_log (graph, finished_at)
VALUES ('supply', CURRENT_TIMESTAMP());
