{{ config(materialized='incremental', unique_key='id') }}
SELECT * FROM {{ ref('orders') }}
{% if is_incremental() %} WHERE placed_on >= (SELECT MAX(placed_on) FROM {{ this }}) {% endif %}
