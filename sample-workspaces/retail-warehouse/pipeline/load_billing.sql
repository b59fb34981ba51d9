-- What the payment provider sends, and the graph that mirrors it into CORE.

CREATE SCHEMA raw_billing;

CREATE TASK core.load_billing
  WAREHOUSE = load_wh
  SCHEDULE = '15 MINUTES'
  TASK_AUTO_RETRY_ATTEMPTS = 1
AS
SELECT 1;

CREATE TABLE raw_billing.payments (
  id           NUMBER NOT NULL,
  order_id     NUMBER,
  method       VARCHAR,
  amount_cents NUMBER,
  paid_at      TIMESTAMP_NTZ
);

CREATE STREAM raw_billing.payments_changes ON TABLE raw_billing.payments;

CREATE TABLE core.payments (
  id       NUMBER NOT NULL,
  order_id NUMBER,
  method   VARCHAR,
  amount   NUMBER(12, 2),
  paid_at  TIMESTAMP_NTZ
);

CREATE TASK core.merge_payments
  WAREHOUSE = load_wh
  AFTER core.load_billing
AS
MERGE INTO core.payments t
USING (
  SELECT id,
         order_id,
         LOWER(method) AS method,
         amount_cents / 100 AS amount,
         paid_at,
         METADATA$ACTION AS action
  FROM raw_billing.payments_changes
  QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY METADATA$ACTION DESC) = 1
) c ON t.id = c.id
WHEN MATCHED AND c.action = 'DELETE' THEN DELETE
WHEN MATCHED THEN UPDATE SET
  order_id = c.order_id,
  method = c.method,
  amount = c.amount,
  paid_at = c.paid_at
WHEN NOT MATCHED AND c.action = 'INSERT' THEN
  INSERT (id, order_id, method, amount, paid_at)
  VALUES (c.id, c.order_id, c.method, c.amount, c.paid_at);

CREATE TABLE raw_billing.refunds (
  id           NUMBER NOT NULL,
  payment_id   NUMBER,
  reason       VARCHAR,
  amount_cents NUMBER,
  refunded_at  TIMESTAMP_NTZ
);

CREATE STREAM raw_billing.refunds_changes ON TABLE raw_billing.refunds;

CREATE TABLE core.refunds (
  id          NUMBER NOT NULL,
  payment_id  NUMBER,
  reason      VARCHAR,
  amount      NUMBER(12, 2),
  refunded_at TIMESTAMP_NTZ
);

CREATE TASK core.merge_refunds
  WAREHOUSE = load_wh
  AFTER core.load_billing
AS
MERGE INTO core.refunds t
USING (
  SELECT id,
         payment_id,
         LOWER(reason) AS reason,
         amount_cents / 100 AS amount,
         refunded_at,
         METADATA$ACTION AS action
  FROM raw_billing.refunds_changes
  QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY METADATA$ACTION DESC) = 1
) c ON t.id = c.id
WHEN MATCHED AND c.action = 'DELETE' THEN DELETE
WHEN MATCHED THEN UPDATE SET
  payment_id = c.payment_id,
  reason = c.reason,
  amount = c.amount,
  refunded_at = c.refunded_at
WHEN NOT MATCHED AND c.action = 'INSERT' THEN
  INSERT (id, payment_id, reason, amount, refunded_at)
  VALUES (c.id, c.payment_id, c.reason, c.amount, c.refunded_at);

CREATE TABLE raw_billing.payouts (
  id           NUMBER NOT NULL,
  amount_cents NUMBER,
  fee_cents    NUMBER,
  paid_at      TIMESTAMP_NTZ
);

CREATE STREAM raw_billing.payouts_changes ON TABLE raw_billing.payouts;

CREATE TABLE core.payouts (
  id      NUMBER NOT NULL,
  amount  NUMBER(12, 2),
  fee     NUMBER(12, 2),
  paid_at TIMESTAMP_NTZ
);

CREATE TASK core.merge_payouts
  WAREHOUSE = load_wh
  AFTER core.load_billing
AS
MERGE INTO core.payouts t
USING (
  SELECT id,
         amount_cents / 100 AS amount,
         fee_cents / 100 AS fee,
         paid_at,
         METADATA$ACTION AS action
  FROM raw_billing.payouts_changes
  QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY METADATA$ACTION DESC) = 1
) c ON t.id = c.id
WHEN MATCHED AND c.action = 'DELETE' THEN DELETE
WHEN MATCHED THEN UPDATE SET
  amount = c.amount,
  fee = c.fee,
  paid_at = c.paid_at
WHEN NOT MATCHED AND c.action = 'INSERT' THEN
  INSERT (id, amount, fee, paid_at)
  VALUES (c.id, c.amount, c.fee, c.paid_at);

CREATE TABLE raw_billing.disputes (
  id           NUMBER NOT NULL,
  payment_id   NUMBER,
  outcome      VARCHAR,
  amount_cents NUMBER
);

CREATE STREAM raw_billing.disputes_changes ON TABLE raw_billing.disputes;

CREATE TABLE core.disputes (
  id         NUMBER NOT NULL,
  payment_id NUMBER,
  outcome    VARCHAR,
  amount     NUMBER(12, 2)
);

CREATE TASK core.merge_disputes
  WAREHOUSE = load_wh
  AFTER core.load_billing
AS
MERGE INTO core.disputes t
USING (
  SELECT id,
         payment_id,
         LOWER(outcome) AS outcome,
         amount_cents / 100 AS amount,
         METADATA$ACTION AS action
  FROM raw_billing.disputes_changes
  QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY METADATA$ACTION DESC) = 1
) c ON t.id = c.id
WHEN MATCHED AND c.action = 'DELETE' THEN DELETE
WHEN MATCHED THEN UPDATE SET
  payment_id = c.payment_id,
  outcome = c.outcome,
  amount = c.amount
WHEN NOT MATCHED AND c.action = 'INSERT' THEN
  INSERT (id, payment_id, outcome, amount)
  VALUES (c.id, c.payment_id, c.outcome, c.amount);

CREATE TASK core.log_billing
  WAREHOUSE = load_wh
  FINALIZE = core.load_billing
AS
INSERT INTO ops.run_log (graph, finished_at)
VALUES ('billing', CURRENT_TIMESTAMP());
