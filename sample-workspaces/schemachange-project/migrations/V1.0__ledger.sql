{% from 'modules/regions.j2' import region %}
CREATE WAREHOUSE IF NOT EXISTS {{ warehouse }} WAREHOUSE_SIZE = XSMALL AUTO_SUSPEND = 60;

CREATE TABLE ledger (region STRING, id INT NOT NULL, amount NUMBER(10, 2));

{% for name in regions %}
{{ region(name, warehouse) }}
{% endfor %}
