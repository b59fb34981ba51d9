-- What campaigns cost, and what customers say.
-- Each task rebuilds its table, so running it twice does no harm.

CREATE SCHEMA marketing;

CREATE TASK marketing.refresh_marketing
  WAREHOUSE = marts_wh
  SCHEDULE = 'USING CRON 40 * * * * UTC'
AS
SELECT 1;

CREATE TABLE marketing.campaign_cost (
  campaign_id NUMBER,
  channel     VARCHAR,
  clicks      NUMBER,
  cost        NUMBER(14, 2)
);

CREATE TASK marketing.build_campaign_cost
  WAREHOUSE = marts_wh
  AFTER marketing.refresh_marketing
AS
INSERT OVERWRITE INTO marketing.campaign_cost (campaign_id, channel, clicks, cost)
SELECT c.id, c.channel, SUM(a.clicks), SUM(a.cost)
FROM core.campaigns c JOIN core.ad_spend a ON a.campaign_id = c.id
GROUP BY c.id, c.channel;

CREATE TABLE marketing.campaign_orders (
  campaign_id    NUMBER,
  orders         NUMBER,
  cost_per_order NUMBER(14, 2)
);

CREATE TASK marketing.build_campaign_orders
  WAREHOUSE = marts_wh
  AFTER marketing.build_campaign_cost
AS
INSERT OVERWRITE INTO marketing.campaign_orders (campaign_id, orders, cost_per_order)
SELECT c.campaign_id, COUNT(*), c.cost / COUNT(*)
FROM marketing.campaign_cost c JOIN core.orders o ON o.campaign_id = c.campaign_id
GROUP BY c.campaign_id, c.cost;

CREATE TABLE marketing.engagement (
  customer_id NUMBER,
  opens       NUMBER
);

CREATE TASK marketing.build_engagement
  WAREHOUSE = marts_wh
  AFTER marketing.refresh_marketing
AS
INSERT OVERWRITE INTO marketing.engagement (customer_id, opens)
SELECT customer_id, SUM(opens)
FROM core.mailings
GROUP BY customer_id;

CREATE TABLE marketing.product_scores (
  product_id NUMBER,
  score      NUMBER(3, 1)
);

CREATE TASK marketing.build_product_scores
  WAREHOUSE = marts_wh
  AFTER marketing.refresh_marketing
AS
INSERT OVERWRITE INTO marketing.product_scores (product_id, score)
SELECT product_id, AVG(score)
FROM core.reviews
GROUP BY product_id;

CREATE TABLE marketing.support_load (
  topic      VARCHAR,
  tickets    NUMBER,
  hours_open NUMBER
);

CREATE TASK marketing.build_support_load
  WAREHOUSE = marts_wh
  AFTER marketing.refresh_marketing
AS
INSERT OVERWRITE INTO marketing.support_load (topic, tickets, hours_open)
SELECT topic, COUNT(*), SUM(hours_open)
FROM core.tickets
GROUP BY topic;

CREATE TASK marketing.log_marketing
  WAREHOUSE = marts_wh
  FINALIZE = marketing.refresh_marketing
AS
INSERT INTO ops.run_log (graph, finished_at)
VALUES ('marketing', CURRENT_TIMESTAMP());
