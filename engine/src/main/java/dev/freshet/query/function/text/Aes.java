package dev.freshet.query.function.text;

import static java.util.Objects.requireNonNullElse;

import dev.freshet.diagnostic.ErrorCode;
import dev.freshet.value.Bytes;
import java.security.GeneralSecurityException;
import java.util.Locale;
import java.util.Objects;
import java.util.random.RandomGenerator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * A method of encryption, such as {@code AES-CBC/pad:NONE}. The tag of GCM follows the ciphertext.
 */
record Aes(String mode, boolean pads) {
  private static final Pattern METHOD =
      Pattern.compile("AES(?:-(ECB|CBC|GCM|CTR|OFB|CFB))?(?:/PAD: *(PKCS|NONE))?");
  private static final int BLOCK = 16;
  private static final int GCM_IV = 12;

  static Aes named(String method) {
    Matcher match = METHOD.matcher(method.toUpperCase(Locale.ROOT));
    if (!match.matches()) {
      throw ErrorCode.INVALID_VALUE.error("Unsupported encryption method '" + method + "'");
    }
    String mode = requireNonNullElse(match.group(1), "GCM");
    return new Aes(mode, mode.matches("ECB|CBC") && !Objects.equals(match.group(2), "NONE"));
  }

  int ivLength() {
    return mode.equals("ECB") ? 0 : mode.equals("GCM") ? GCM_IV : BLOCK;
  }

  int tagLength() {
    return mode.equals("GCM") ? BLOCK : 0;
  }

  /** From the session's seeded source, so that a run can be repeated. */
  Bytes newIv(RandomGenerator random) {
    byte[] iv = new byte[ivLength()];
    random.nextBytes(iv);
    return Bytes.of(iv);
  }

  Bytes encrypt(Bytes value, Bytes key, Bytes iv, Bytes authenticated) {
    return run(Cipher.ENCRYPT_MODE, value, key, iv, authenticated);
  }

  Bytes decrypt(Bytes sealed, Bytes key, Bytes iv, Bytes authenticated) {
    return run(Cipher.DECRYPT_MODE, sealed, key, iv, authenticated);
  }

  private Bytes run(int direction, Bytes input, Bytes key, Bytes iv, Bytes authenticated) {
    if (ivLength() > 0 && iv.length() != ivLength()) {
      throw ErrorCode.EXECUTION.error(
          "The IV of AES-" + mode + " must have " + ivLength() + " bytes.");
    } else if (tagLength() == 0 && authenticated.length() > 0) {
      throw ErrorCode.EXECUTION.error("AES-" + mode + " takes no additional authenticated data.");
    }
    try {
      Cipher cipher = Cipher.getInstance("AES/" + mode + (pads ? "/PKCS5Padding" : "/NoPadding"));
      var secret = new SecretKeySpec(key.toArray(), "AES");
      if (tagLength() > 0) {
        cipher.init(direction, secret, new GCMParameterSpec(tagLength() * Byte.SIZE, iv.toArray()));
        cipher.updateAAD(authenticated.toArray());
      } else {
        cipher.init(direction, secret, ivLength() == 0 ? null : new IvParameterSpec(iv.toArray()));
      }
      return Bytes.of(cipher.doFinal(input.toArray()));
    } catch (GeneralSecurityException | IllegalArgumentException _) {
      throw ErrorCode.EXECUTION.error(
          (direction == Cipher.ENCRYPT_MODE ? "Encryption" : "Decryption")
              + " failed. Check encrypted data, key, AAD, or AEAD tag.");
    }
  }
}
