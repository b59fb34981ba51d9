package dev.freshet.diagnostic;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CredentialsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE STAGE s CREDENTIALS=(aws_key_id='Zq9' aws_secret_key = 'Zq9')",
        "COPY INTO t FROM 'azure://a' CREDENTIALS = (\n AZURE_SAS_TOKEN = '?sv=Zq9;Zq9&x=Zq9')",
        "-- ALTER STAGE s SET ENCRYPTION = (TYPE = 'AWS_CSE' MASTER_KEY = $$Zq9$$)",
        "CREATE OR REPLACE USER u COMMENT = 'a; b' PASSWORD = 'Zq9''Zq9'",
        "CREATE SECRET s TYPE = GENERIC_STRING SECRET_STRING = '{\"k\":\n\"Zq9\"}'",
        "CREATE SECURITY INTEGRATION i OAUTH_CLIENT_SECRET = 'Zq9'",
        "CREATE STAGE s CREDENTIALS = (AWS_KEY_ID /* prod */ = 'Zq9' AWS_TOKEN = -- new\n 'Zq9')",
        "CREATE STAGE s URL = 'azure://a.blob.core.windows.net/c?sv=1&sig=Zq9%2BZq9&sp=r'",
        "EXECUTE IMMEDIATE 'CREATE STAGE s CREDENTIALS = (AWS_TOKEN = ''Zq9'' AWS_KEY_ID=''Zq9'')'",
        "EXECUTE IMMEDIATE 'CREATE STAGE s CREDENTIALS = (AWS_TOKEN = \\'Zq9\\')'",
        "SET k = 'Zq9'; CREATE STAGE s CREDENTIALS = (AWS_SECRET_KEY = $k)",
        "LET k STRING := 'Zq9'; LET q := 'COPY INTO t CREDENTIALS = (AWS_TOKEN = ''' || :k ||"
            + " ''')'",
        "var k = \"Zq9\"; run(\"COPY INTO t CREDENTIALS = (AWS_TOKEN = '\" + k + \"')\")"
      })
  void aCredentialBecomesStarsAndAllElseKeepsItsPlace(String sql) {
    assertThat(Credentials.hide(sql))
        .doesNotContain("Zq9")
        .hasSameSizeAs(sql)
        .hasLineCount((int) sql.lines().count());
    assertThat(Credentials.in(Credentials.hide(sql))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE USER u; UPDATE accounts SET password = 'reset' WHERE api_key = 'k1'",
        "CREATE STAGE s CREDENTIALS = (AWS_KEY_ID = '' AWS_SECRET_KEY = '<yours>' AWS_TOKEN ="
            + " 'xxx')",
        "CREATE STAGE s CREDENTIALS = (AWS_KEY_ID = '{{ id }}' AWS_SECRET_KEY = '&key')",
        "LET q := 'COPY INTO t CREDENTIALS = (AWS_TOKEN = ''' || :k || ''' AWS_KEY_ID = ' || id ||"
            + " ')'"
      })
  void dataAndBlanksAreLeftAlone(String sql) {
    assertThat(Credentials.in(sql)).isEmpty();
  }
}
