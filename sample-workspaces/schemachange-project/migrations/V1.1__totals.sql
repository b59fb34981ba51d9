CREATE TABLE totals (region STRING, sales INT, revenue NUMBER(14, 2));

CREATE TASK total_up
  WAREHOUSE = {{ warehouse }}
  SCHEDULE = '10 MINUTES'
AS
  INSERT OVERWRITE INTO totals (region, sales, revenue)
  SELECT region, COUNT(*), SUM(amount) FROM ledger GROUP BY region;

ALTER TASK total_up RESUME;
