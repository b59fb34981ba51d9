format: 1
name: A DCM project
project:
  kind: dcm
