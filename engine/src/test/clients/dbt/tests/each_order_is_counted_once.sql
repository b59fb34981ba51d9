SELECT 1
WHERE (SELECT SUM(orders) FROM {{ ref('daily') }}) IS DISTINCT FROM 3
   OR (SELECT COUNT(*) FROM {{ ref('order_history') }}) <> 3
   OR (SELECT COUNT(*) FROM {{ ref('large_orders') }}) <> 2
   OR (SELECT SUM(spent) FROM {{ ref('customers') }}) IS DISTINCT FROM 35.75
