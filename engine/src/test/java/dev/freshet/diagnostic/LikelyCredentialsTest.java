package dev.freshet.diagnostic;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LikelyCredentialsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE STAGE s CREDENTIALS = (AWS_KEY_ID = 'Zq9')",
        "def run(s):\n  db_password = \"Zq9Zq9\"\n  connect(user='me', password='Zq9 Zq9')",
        "api_key: str = 'Zq9Zq9'",
        "cfg = {\"client_secret\": \"Zq9Zq9\", 'X-Api-Key': 'Zq9Zq9'}; cfg['token'] = b'Zq9Zq9'",
        "const accessToken = 'Zq9Zq9'; var o = {pwd: \"Zq9Zq9\"};",
        "DECLARE sftp_password VARCHAR(20) DEFAULT 'Zq9Zq9'; BEGIN LET token := 'Zq9Zq9'; END",
        "AS 'BEGIN LET secret STRING := ''Zq9Zq9''; END'",
        "CALL send(api_token => 'Zq9Zq9')",
        "SET pwd = 'Zq9Zq9';",
        "reader.option(\"password\", \"Zq9Zq9\")",
        "SELECT DECRYPT(TO_BINARY(a, 'HEX'), 'Zq9Zq9')",
        "get('postgres://me:Zq9@host/db?x=1&api_key=Zq9Zq9', 'Server=a;Pwd=Zq9Zq9;')",
        "headers = {'Authorization': 'Bearer Zq9Zq9Zq9Zq9Zq9'}",
        "k = '''-----BEGIN PRIVATE KEY-----\n"
            + "Zq9Zq9Zq9Zq9\n"
            + "Zq9Zq9Zq9Zq9\n"
            + "-----END PRIVATE KEY-----'''"
      })
  void whatLooksLikeACredentialBecomesStars(String code) {
    assertThat(LikelyCredentials.hide(code)).doesNotContain("Zq9").hasSameSizeAs(code);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE a SET n = 1, password = 'reset' WHERE a.api_key = 'first' AND v:token = 'other'",
        "SELECT CASE WHEN token = 'EXPIRED' THEN 1 END, v:secret::string, 'more' FROM t",
        "IF (:token = 'EXPIRED') THEN RETURN 'Bad token: ' || token || ' here'; END IF",
        "var token = ','; log(\"token=\"+token+\"&page=2\"); if (token == 'close') {}",
        "password = _snowflake.get_generic_secret_string('cred'); secret = 'client_secret'",
        "url = f'https://{user}:{password}@host/?token={token}'; note = 'Basic transformations'"
      })
  void dataAndReferencesAreLeftAlone(String code) {
    assertThat(LikelyCredentials.in(code)).isEmpty();
  }
}
