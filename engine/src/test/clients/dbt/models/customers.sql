{{ config(materialized='table') }}
SELECT customer, SUM(amount) AS spent FROM {{ ref('orders') }} GROUP BY customer
