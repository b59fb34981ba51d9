{% macro scan_columns() -%}
id INT NOT NULL, depot STRING, grams INT
{%- endmacro %}
