package dev.freshet.importing;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ImportedCredentialsTest {
  @Test
  void noCredentialReachesTheWorkspace() {
    Result result =
        Result.of(
            "schemachange-config.yml",
            "vars:\n  bucket: Zq9Zq9-1\n  login_password: Zq9Zq9-2\n  plain: kept\n",
            "V1__keys.sql",
            "SET k = 'Zq9Zq9-3';",
            "V2__all.sql",
            """
            -- CREATE STAGE old CREDENTIALS = (AWS_TOKEN = 'Zq9Zq9-4');
            CREATE STAGE a URL = 's3://a/' CREDENTIALS = (AWS_KEY_ID = $k AWS_TOKEN = '{{ bucket }}');
            CREATE TABLE t (id INT);
            CREATE TASK ship WAREHOUSE = compute_wh SCHEDULE = '1 minute' AS
              COPY INTO 's3://b/' FROM t CREDENTIALS = (AWS_SECRET_KEY = 'Zq9Zq9-5') OVERWRITE = TRUE;
            CREATE FUNCTION f() RETURNS STRING LANGUAGE PYTHON RUNTIME_VERSION = '3.11' HANDLER = 'f'
            AS $$
            def f():
              return connect(password="Zq9Zq9-6")
            $$;
            COPY INTO t FROM 's3://c/' CREDENTIALS = (AWS_SECRET_KEY = 'Zq9Zq9-5');
            CREATE STAGGE broken CREDENTIALS = (AWS_SECRET_KEY = 'Zq9Zq9-7');
            ALTER TASK ship RESUME;
            """);

    assertThat(result.imported().snapshot().texts().toString())
        .doesNotContain("Zq9")
        .contains("plain: kept", "password=\"{{ password }}\"");
    assertThat(result.imported().sections().toString())
        .doesNotContain("Zq9")
        .contains("V2__all.sql:9: What looks like a credential", "--var password=VALUE");
    assertThat(result.design().settings().madeUp())
        .contains("aws_secret_key", "bucket", "k", "login_password", "password");
    result.runsWell();
  }
}
