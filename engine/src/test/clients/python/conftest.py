# conftest.py
import json, os, subprocess

os.environ["SNOWFLAKE_DISABLE_PLATFORM_DETECTION"] = "true"
import pytest, snowflake.connector


@pytest.fixture
def account():
    """A connection to a freshly deployed pipeline."""
    command = ["freshet", "serve", os.environ["WORKSPACE"], "--port", "0", "--format", "json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env={**os.environ, "FRESHET_PASSWORD": "secret"}) as server:
        try:
            with snowflake.connector.connect(
                account="local", user="me", password="secret",
                host="127.0.0.1", port=json.loads(server.stdout.readline())["port"], protocol="http",
                disable_ocsp_checks=True, platform_detection_timeout_seconds=0.0,
            ) as connection:
                yield connection
        finally:
            server.terminate()
