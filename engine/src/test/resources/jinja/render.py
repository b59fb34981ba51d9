"""Renders templates with Jinja2 as schemachange sets it up. JSON comes in and goes out."""
import copy
import json
import sys
import warnings

import jinja2

warnings.simplefilter("ignore")
job = json.load(sys.stdin)
environment = jinja2.Environment(
    loader=jinja2.DictLoader(job["files"]),
    undefined=jinja2.StrictUndefined,
    extensions=["jinja2.ext.do"],
)


def render(template):
    try:
        return environment.from_string(template).render(copy.deepcopy(job["variables"]))
    except Exception:
        return None


json.dump([render(template) for template in job["templates"]], sys.stdout)
