config-version: 1
root-folder: migrations
modules-folder: modules
snowflake-database: {{ env_var('SHOP_DATABASE', 'shop') }}
snowflake-schema: sales
vars:
  warehouse: sales_wh
  regions: [east, west]
