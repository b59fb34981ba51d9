-- What the marketing and support tools send, and the graph that mirrors it into CORE.

CREATE SCHEMA raw_crm;

CREATE TASK core.load_crm
  WAREHOUSE = load_wh
  SCHEDULE = '30 MINUTES'
  TASK_AUTO_RETRY_ATTEMPTS = 1
AS
SELECT 1;

CREATE TABLE raw_crm.campaigns (
  id      NUMBER NOT NULL,
  name    VARCHAR,
  channel VARCHAR
);

CREATE STREAM raw_crm.campaigns_changes ON TABLE raw_crm.campaigns;

CREATE TABLE core.campaigns (
  id      NUMBER NOT NULL,
  name    VARCHAR,
  channel VARCHAR
);

CREATE TASK core.merge_campaigns
  WAREHOUSE = load_wh
  AFTER core.load_crm
AS
MERGE INTO core.campaigns t
USING (
  SELECT id,
         TRIM(name) AS name,
         LOWER(channel) AS channel,
         METADATA$ACTION AS action
  FROM raw_crm.campaigns_changes
  QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY METADATA$ACTION DESC) = 1
) c ON t.id = c.id
WHEN MATCHED AND c.action = 'DELETE' THEN DELETE
WHEN MATCHED THEN UPDATE SET
  name = c.name,
  channel = c.channel
WHEN NOT MATCHED AND c.action = 'INSERT' THEN
  INSERT (id, name, channel)
  VALUES (c.id, c.name, c.channel);

CREATE TABLE raw_crm.ad_spend (
  id          NUMBER NOT NULL,
  campaign_id NUMBER,
  clicks      NUMBER,
  cost_cents  NUMBER
);

CREATE STREAM raw_crm.ad_spend_changes ON TABLE raw_crm.ad_spend;

CREATE TABLE core.ad_spend (
  id          NUMBER NOT NULL,
  campaign_id NUMBER,
  clicks      NUMBER,
  cost        NUMBER(12, 2)
);

CREATE TASK core.merge_ad_spend
  WAREHOUSE = load_wh
  AFTER core.load_crm
AS
MERGE INTO core.ad_spend t
USING (
  SELECT id,
         campaign_id,
         clicks,
         cost_cents / 100 AS cost,
         METADATA$ACTION AS action
  FROM raw_crm.ad_spend_changes
  QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY METADATA$ACTION DESC) = 1
) c ON t.id = c.id
WHEN MATCHED AND c.action = 'DELETE' THEN DELETE
WHEN MATCHED THEN UPDATE SET
  campaign_id = c.campaign_id,
  clicks = c.clicks,
  cost = c.cost
WHEN NOT MATCHED AND c.action = 'INSERT' THEN
  INSERT (id, campaign_id, clicks, cost)
  VALUES (c.id, c.campaign_id, c.clicks, c.cost);

CREATE TABLE raw_crm.mailings (
  id          NUMBER NOT NULL,
  campaign_id NUMBER,
  customer_id NUMBER,
  opens       NUMBER
);

CREATE STREAM raw_crm.mailings_changes ON TABLE raw_crm.mailings;

CREATE TABLE core.mailings (
  id          NUMBER NOT NULL,
  campaign_id NUMBER,
  customer_id NUMBER,
  opens       NUMBER
);

CREATE TASK core.merge_mailings
  WAREHOUSE = load_wh
  AFTER core.load_crm
AS
MERGE INTO core.mailings t
USING (
  SELECT id,
         campaign_id,
         customer_id,
         opens,
         METADATA$ACTION AS action
  FROM raw_crm.mailings_changes
  QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY METADATA$ACTION DESC) = 1
) c ON t.id = c.id
WHEN MATCHED AND c.action = 'DELETE' THEN DELETE
WHEN MATCHED THEN UPDATE SET
  campaign_id = c.campaign_id,
  customer_id = c.customer_id,
  opens = c.opens
WHEN NOT MATCHED AND c.action = 'INSERT' THEN
  INSERT (id, campaign_id, customer_id, opens)
  VALUES (c.id, c.campaign_id, c.customer_id, c.opens);

CREATE TABLE raw_crm.tickets (
  id          NUMBER NOT NULL,
  customer_id NUMBER,
  topic       VARCHAR,
  hours_open  NUMBER
);

CREATE STREAM raw_crm.tickets_changes ON TABLE raw_crm.tickets;

CREATE TABLE core.tickets (
  id          NUMBER NOT NULL,
  customer_id NUMBER,
  topic       VARCHAR,
  hours_open  NUMBER
);

CREATE TASK core.merge_tickets
  WAREHOUSE = load_wh
  AFTER core.load_crm
AS
MERGE INTO core.tickets t
USING (
  SELECT id,
         customer_id,
         LOWER(topic) AS topic,
         hours_open,
         METADATA$ACTION AS action
  FROM raw_crm.tickets_changes
  QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY METADATA$ACTION DESC) = 1
) c ON t.id = c.id
WHEN MATCHED AND c.action = 'DELETE' THEN DELETE
WHEN MATCHED THEN UPDATE SET
  customer_id = c.customer_id,
  topic = c.topic,
  hours_open = c.hours_open
WHEN NOT MATCHED AND c.action = 'INSERT' THEN
  INSERT (id, customer_id, topic, hours_open)
  VALUES (c.id, c.customer_id, c.topic, c.hours_open);

CREATE TASK core.log_crm
  WAREHOUSE = load_wh
  FINALIZE = core.load_crm
AS
INSERT INTO ops.run_log (graph, finished_at)
VALUES ('crm', CURRENT_TIMESTAMP());
