manifest_version: 2
type: DCM_PROJECT
default_target: dev

targets:
  dev:
    account_identifier: EXAMPLE-DEV
    project_name: ADMIN.PROJECTS.PARCELS
    project_owner: SYSADMIN
    templating_config: dev
  prod:
    account_identifier: EXAMPLE-PROD
    project_name: ADMIN.PROJECTS.PARCELS
    project_owner: SYSADMIN
    templating_config: prod

templating:
  defaults:
    minutes: 5
  configurations:
    dev:
      warehouse: parcels_dev_wh
    prod:
      warehouse: parcels_wh
      minutes: 1
