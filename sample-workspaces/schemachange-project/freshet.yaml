format: 1
name: A schemachange project
project:
  kind: schemachange
