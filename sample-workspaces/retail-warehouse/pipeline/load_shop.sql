-- What the web shop sends, and the graph that mirrors it into CORE.

CREATE SCHEMA raw_shop;

CREATE TASK core.load_shop
  WAREHOUSE = load_wh
  SCHEDULE = '15 MINUTES'
  TASK_AUTO_RETRY_ATTEMPTS = 1
AS
SELECT 1;

CREATE TABLE raw_shop.customers (
  id        NUMBER NOT NULL,
  email     VARCHAR,
  country   VARCHAR,
  joined_at TIMESTAMP_NTZ
);

CREATE STREAM raw_shop.customers_changes ON TABLE raw_shop.customers;

CREATE TABLE core.customers (
  id        NUMBER NOT NULL,
  email     VARCHAR,
  country   VARCHAR,
  joined_at TIMESTAMP_NTZ
);

CREATE TASK core.merge_customers
  WAREHOUSE = load_wh
  AFTER core.load_shop
AS
MERGE INTO core.customers t
USING (
  SELECT id,
         TRIM(email) AS email,
         LOWER(country) AS country,
         joined_at,
         METADATA$ACTION AS action
  FROM raw_shop.customers_changes
  QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY METADATA$ACTION DESC) = 1
) c ON t.id = c.id
WHEN MATCHED AND c.action = 'DELETE' THEN DELETE
WHEN MATCHED THEN UPDATE SET
  email = c.email,
  country = c.country,
  joined_at = c.joined_at
WHEN NOT MATCHED AND c.action = 'INSERT' THEN
  INSERT (id, email, country, joined_at)
  VALUES (c.id, c.email, c.country, c.joined_at);

CREATE TABLE raw_shop.products (
  id               NUMBER NOT NULL,
  name             VARCHAR,
  category         VARCHAR,
  supplier_id      NUMBER,
  list_price_cents NUMBER
);

CREATE STREAM raw_shop.products_changes ON TABLE raw_shop.products;

CREATE TABLE core.products (
  id          NUMBER NOT NULL,
  name        VARCHAR,
  category    VARCHAR,
  supplier_id NUMBER,
  list_price  NUMBER(12, 2)
);

CREATE TASK core.merge_products
  WAREHOUSE = load_wh
  AFTER core.load_shop
AS
MERGE INTO core.products t
USING (
  SELECT id,
         TRIM(name) AS name,
         LOWER(category) AS category,
         supplier_id,
         list_price_cents / 100 AS list_price,
         METADATA$ACTION AS action
  FROM raw_shop.products_changes
  QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY METADATA$ACTION DESC) = 1
) c ON t.id = c.id
WHEN MATCHED AND c.action = 'DELETE' THEN DELETE
WHEN MATCHED THEN UPDATE SET
  name = c.name,
  category = c.category,
  supplier_id = c.supplier_id,
  list_price = c.list_price
WHEN NOT MATCHED AND c.action = 'INSERT' THEN
  INSERT (id, name, category, supplier_id, list_price)
  VALUES (c.id, c.name, c.category, c.supplier_id, c.list_price);

CREATE TABLE raw_shop.orders (
  id          NUMBER NOT NULL,
  customer_id NUMBER,
  campaign_id NUMBER,
  status      VARCHAR,
  placed_at   TIMESTAMP_NTZ
);

CREATE STREAM raw_shop.orders_changes ON TABLE raw_shop.orders;

CREATE TABLE core.orders (
  id          NUMBER NOT NULL,
  customer_id NUMBER,
  campaign_id NUMBER,
  status      VARCHAR,
  placed_at   TIMESTAMP_NTZ
);

CREATE TASK core.merge_orders
  WAREHOUSE = load_wh
  AFTER core.load_shop
AS
MERGE INTO core.orders t
USING (
  SELECT id,
         customer_id,
         campaign_id,
         LOWER(status) AS status,
         placed_at,
         METADATA$ACTION AS action
  FROM raw_shop.orders_changes
  QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY METADATA$ACTION DESC) = 1
) c ON t.id = c.id
WHEN MATCHED AND c.action = 'DELETE' THEN DELETE
WHEN MATCHED THEN UPDATE SET
  customer_id = c.customer_id,
  campaign_id = c.campaign_id,
  status = c.status,
  placed_at = c.placed_at
WHEN NOT MATCHED AND c.action = 'INSERT' THEN
  INSERT (id, customer_id, campaign_id, status, placed_at)
  VALUES (c.id, c.customer_id, c.campaign_id, c.status, c.placed_at);

CREATE TABLE raw_shop.order_lines (
  id          NUMBER NOT NULL,
  order_id    NUMBER,
  product_id  NUMBER,
  quantity    NUMBER,
  price_cents NUMBER
);

CREATE STREAM raw_shop.order_lines_changes ON TABLE raw_shop.order_lines;

CREATE TABLE core.order_lines (
  id         NUMBER NOT NULL,
  order_id   NUMBER,
  product_id NUMBER,
  quantity   NUMBER,
  price      NUMBER(12, 2)
);

CREATE TASK core.merge_order_lines
  WAREHOUSE = load_wh
  AFTER core.load_shop
AS
MERGE INTO core.order_lines t
USING (
  SELECT id,
         order_id,
         product_id,
         quantity,
         price_cents / 100 AS price,
         METADATA$ACTION AS action
  FROM raw_shop.order_lines_changes
  QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY METADATA$ACTION DESC) = 1
) c ON t.id = c.id
WHEN MATCHED AND c.action = 'DELETE' THEN DELETE
WHEN MATCHED THEN UPDATE SET
  order_id = c.order_id,
  product_id = c.product_id,
  quantity = c.quantity,
  price = c.price
WHEN NOT MATCHED AND c.action = 'INSERT' THEN
  INSERT (id, order_id, product_id, quantity, price)
  VALUES (c.id, c.order_id, c.product_id, c.quantity, c.price);

CREATE TABLE raw_shop.reviews (
  id         NUMBER NOT NULL,
  product_id NUMBER,
  score      NUMBER,
  written_at TIMESTAMP_NTZ
);

CREATE STREAM raw_shop.reviews_changes ON TABLE raw_shop.reviews;

CREATE TABLE core.reviews (
  id         NUMBER NOT NULL,
  product_id NUMBER,
  score      NUMBER,
  written_at TIMESTAMP_NTZ
);

CREATE TASK core.merge_reviews
  WAREHOUSE = load_wh
  AFTER core.load_shop
AS
MERGE INTO core.reviews t
USING (
  SELECT id,
         product_id,
         score,
         written_at,
         METADATA$ACTION AS action
  FROM raw_shop.reviews_changes
  QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY METADATA$ACTION DESC) = 1
) c ON t.id = c.id
WHEN MATCHED AND c.action = 'DELETE' THEN DELETE
WHEN MATCHED THEN UPDATE SET
  product_id = c.product_id,
  score = c.score,
  written_at = c.written_at
WHEN NOT MATCHED AND c.action = 'INSERT' THEN
  INSERT (id, product_id, score, written_at)
  VALUES (c.id, c.product_id, c.score, c.written_at);

CREATE TASK core.log_shop
  WAREHOUSE = load_wh
  FINALIZE = core.load_shop
AS
INSERT INTO ops.run_log (graph, finished_at)
VALUES ('shop', CURRENT_TIMESTAMP());
