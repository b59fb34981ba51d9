-- What the manual's examples find in the account.
CREATE DATABASE scratch;
CREATE DATABASE shop;
CREATE SCHEMA shop.raw;
CREATE TABLE orders (id INT, amount NUMBER(10, 2));
CREATE STREAM new_orders ON TABLE orders;
CREATE SCHEMA shop.sales;
CREATE TABLE ledger (id INT, share NUMBER(10, 2));
CREATE TASK load_orders WAREHOUSE = compute_wh SCHEDULE = '1 MINUTE' AS
  INSERT INTO ledger SELECT id, 100 / amount FROM shop.raw.new_orders;
ALTER TASK load_orders RESUME;
INSERT INTO shop.raw.orders VALUES (1, 5);
CALL SYSTEM$WAIT(90);
INSERT INTO shop.raw.orders VALUES (2, 0);
CALL SYSTEM$WAIT(60);
