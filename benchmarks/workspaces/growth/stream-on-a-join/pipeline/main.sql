CREATE TABLE sales (id INT NOT NULL, shop INT, amount INT, sold_at TIMESTAMP_NTZ);
CREATE TABLE payments (id INT NOT NULL, method VARCHAR);
CREATE TABLE ledger (id INT, amount INT, method VARCHAR);
CREATE VIEW paid AS SELECT s.id, s.amount, p.method FROM sales s JOIN payments p ON p.id = s.id;
CREATE STREAM newly_paid ON VIEW paid;
CREATE TASK post WAREHOUSE = compute_wh SCHEDULE = '5 MINUTES' AS
  INSERT INTO ledger SELECT id, amount, method FROM newly_paid WHERE METADATA$ACTION = 'INSERT';
