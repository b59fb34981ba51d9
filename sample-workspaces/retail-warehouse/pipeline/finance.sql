-- The books: money in, money out, and what is left.
-- Each task rebuilds its table, so running it twice does no harm.

CREATE SCHEMA finance;

CREATE TASK finance.refresh_finance
  WAREHOUSE = marts_wh
  SCHEDULE = 'USING CRON 40 * * * * UTC'
AS
SELECT 1;

CREATE TABLE finance.ledger (
  kind   VARCHAR,
  day    DATE,
  amount NUMBER(14, 2)
);

CREATE TASK finance.build_ledger
  WAREHOUSE = marts_wh
  AFTER finance.refresh_finance
AS
INSERT OVERWRITE INTO finance.ledger (kind, day, amount)
SELECT 'payment', paid_at::DATE, amount FROM core.payments
UNION ALL
SELECT 'refund', refunded_at::DATE, -amount FROM core.refunds
UNION ALL
SELECT 'fee', paid_at::DATE, -fee FROM core.payouts;

CREATE TABLE finance.daily_cash (
  day DATE,
  net NUMBER(14, 2)
);

CREATE TASK finance.build_daily_cash
  WAREHOUSE = marts_wh
  AFTER finance.build_ledger
AS
INSERT OVERWRITE INTO finance.daily_cash (day, net)
SELECT day, SUM(amount)
FROM finance.ledger
GROUP BY day;

CREATE TABLE finance.monthly_close (
  month DATE,
  net   NUMBER(14, 2)
);

CREATE TASK finance.build_monthly_close
  WAREHOUSE = marts_wh
  AFTER finance.build_daily_cash
AS
INSERT OVERWRITE INTO finance.monthly_close (month, net)
SELECT DATE_TRUNC('month', day), SUM(net)
FROM finance.daily_cash
GROUP BY 1;

CREATE TABLE finance.chargebacks (
  method VARCHAR,
  lost   NUMBER(14, 2)
);

CREATE TASK finance.build_chargebacks
  WAREHOUSE = marts_wh
  AFTER finance.refresh_finance
AS
INSERT OVERWRITE INTO finance.chargebacks (method, lost)
SELECT p.method, SUM(d.amount)
FROM core.disputes d JOIN core.payments p ON p.id = d.payment_id
WHERE d.outcome = 'lost'
GROUP BY p.method;

CREATE TABLE finance.labour_cost (
  store_id NUMBER,
  cost     NUMBER(14, 2)
);

CREATE TASK finance.build_labour_cost
  WAREHOUSE = marts_wh
  AFTER finance.refresh_finance
AS
INSERT OVERWRITE INTO finance.labour_cost (store_id, cost)
SELECT store_id, SUM(hours * wage)
FROM core.shifts
GROUP BY store_id;

CREATE TASK finance.log_finance
  WAREHOUSE = marts_wh
  FINALIZE = finance.refresh_finance
AS
INSERT INTO ops.run_log (graph, finished_at)
VALUES ('finance', CURRENT_TIMESTAMP());
