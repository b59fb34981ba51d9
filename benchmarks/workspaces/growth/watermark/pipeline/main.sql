CREATE TABLE sales (id INT NOT NULL, shop INT, amount INT, sold_at TIMESTAMP_NTZ);
CREATE TABLE ledger LIKE sales;
CREATE TASK post WAREHOUSE = compute_wh SCHEDULE = '5 MINUTES' AS
  INSERT INTO ledger SELECT * FROM sales WHERE id > (SELECT COALESCE(MAX(id), 0) FROM ledger);
