-- Sales in the web shop and the stores, as one.
-- Each task rebuilds its table, so running it twice does no harm.

CREATE SCHEMA sales;

CREATE TASK sales.refresh_sales
  WAREHOUSE = marts_wh
  SCHEDULE = 'USING CRON 40 * * * * UTC'
AS
SELECT 1;

CREATE TABLE sales.sale_lines (
  channel     VARCHAR,
  day         DATE,
  customer_id NUMBER,
  product_id  NUMBER,
  quantity    NUMBER,
  revenue     NUMBER(14, 2)
);

CREATE TASK sales.build_sale_lines
  WAREHOUSE = marts_wh
  AFTER sales.refresh_sales
AS
INSERT OVERWRITE INTO sales.sale_lines (channel, day, customer_id, product_id, quantity, revenue)
SELECT 'web', o.placed_at::DATE, o.customer_id, l.product_id, l.quantity, l.quantity * l.price
FROM core.order_lines l JOIN core.orders o ON o.id = l.order_id
UNION ALL
SELECT 'store', r.rung_at::DATE, r.customer_id, l.product_id, l.quantity, l.quantity * l.price
FROM core.receipt_lines l JOIN core.receipts r ON r.id = l.receipt_id;

CREATE TABLE sales.daily_sales (
  day     DATE,
  channel VARCHAR,
  units   NUMBER,
  revenue NUMBER(14, 2)
);

CREATE TASK sales.build_daily_sales
  WAREHOUSE = marts_wh
  AFTER sales.build_sale_lines
AS
INSERT OVERWRITE INTO sales.daily_sales (day, channel, units, revenue)
SELECT day, channel, SUM(quantity), SUM(revenue)
FROM sales.sale_lines
GROUP BY day, channel;

CREATE TABLE sales.product_sales (
  product_id NUMBER,
  category   VARCHAR,
  units      NUMBER,
  revenue    NUMBER(14, 2)
);

CREATE TASK sales.build_product_sales
  WAREHOUSE = marts_wh
  AFTER sales.build_sale_lines
AS
INSERT OVERWRITE INTO sales.product_sales (product_id, category, units, revenue)
SELECT p.id, p.category, SUM(s.quantity), SUM(s.revenue)
FROM sales.sale_lines s JOIN core.products p ON p.id = s.product_id
GROUP BY p.id, p.category;

CREATE TABLE sales.customer_value (
  customer_id NUMBER,
  country     VARCHAR,
  last_bought DATE,
  revenue     NUMBER(14, 2)
);

CREATE TASK sales.build_customer_value
  WAREHOUSE = marts_wh
  AFTER sales.build_sale_lines
AS
INSERT OVERWRITE INTO sales.customer_value (customer_id, country, last_bought, revenue)
SELECT c.id, c.country, MAX(s.day), SUM(s.revenue)
FROM sales.sale_lines s JOIN core.customers c ON c.id = s.customer_id
GROUP BY c.id, c.country;

CREATE TABLE sales.store_takings (
  store_id NUMBER,
  name     VARCHAR,
  revenue  NUMBER(14, 2)
);

CREATE TASK sales.build_store_takings
  WAREHOUSE = marts_wh
  AFTER sales.refresh_sales
AS
INSERT OVERWRITE INTO sales.store_takings (store_id, name, revenue)
SELECT s.id, s.name, SUM(l.quantity * l.price)
FROM core.stores s
JOIN core.receipts r ON r.store_id = s.id
JOIN core.receipt_lines l ON l.receipt_id = r.id
GROUP BY s.id, s.name;

CREATE TASK sales.log_sales
  WAREHOUSE = marts_wh
  FINALIZE = sales.refresh_sales
AS
INSERT INTO ops.run_log (graph, finished_at)
VALUES ('sales', CURRENT_TIMESTAMP());
