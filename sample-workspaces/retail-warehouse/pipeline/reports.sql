-- What the dashboards read.

CREATE SCHEMA reports;

CREATE VIEW reports.revenue_by_day AS
SELECT day, SUM(revenue) AS revenue
FROM sales.daily_sales
GROUP BY day;

CREATE VIEW reports.product_margins AS
SELECT s.product_id, s.category, s.revenue - s.units * c.unit_cost AS margin
FROM sales.product_sales s JOIN supply.unit_costs c ON c.product_id = s.product_id;

CREATE VIEW reports.store_profit AS
SELECT t.name, t.revenue - l.cost AS profit
FROM sales.store_takings t JOIN finance.labour_cost l ON l.store_id = t.store_id;

CREATE VIEW reports.best_customers AS
SELECT v.customer_id, v.country, v.revenue, e.opens
FROM sales.customer_value v LEFT JOIN marketing.engagement e ON e.customer_id = v.customer_id
WHERE v.revenue > 500;

CREATE VIEW reports.cash_by_month AS
SELECT month, net, SUM(net) OVER (ORDER BY month) AS balance
FROM finance.monthly_close;

CREATE VIEW reports.stock_value AS
SELECT SUM(n.on_hand * c.unit_cost) AS stock_value
FROM supply.stock_now n JOIN supply.unit_costs c ON c.product_id = n.product_id;

CREATE VIEW reports.poorly_rated AS
SELECT s.product_id, r.score, s.revenue
FROM sales.product_sales s JOIN marketing.product_scores r ON r.product_id = s.product_id
WHERE r.score < 4;
