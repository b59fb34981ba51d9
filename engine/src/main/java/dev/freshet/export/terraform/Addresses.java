package dev.freshet.export.terraform;

import static java.util.stream.Collectors.joining;

import dev.freshet.catalog.ObjectId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The resources written so far, by which later ones refer to them. */
final class Addresses {
  private final Set<String> taken = new HashSet<>();
  private final Map<ObjectId, Address> byObject = new HashMap<>();

  /** A resource's type, without the provider's prefix, and its label. */
  record Address(String type, String label) {
    @Override
    public String toString() {
      return "snowflake_" + type + "." + label;
    }
  }

  /** A free address. The label holds the whole name, so it stays the same as the design grows. */
  Address claim(String type, String name) {
    String wanted =
        name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9_]+", "_").replaceFirst("^(?=\\d)", "_");
    String label = wanted;
    for (int i = 2; !taken.add(type + "." + label); i++) {
      label = wanted + "_" + i;
    }
    return new Address(type, label);
  }

  void remember(ObjectId id, Address address) {
    byObject.put(id, address);
  }

  Optional<Address> of(ObjectId id) {
    return Optional.ofNullable(byObject.get(id));
  }

  /** An expression for an object's full name. */
  String fullName(ObjectId id) {
    return managed(id)
        .map(address -> address + ".fully_qualified_name")
        .orElseGet(() ->
            Hcl.quoted(
                id.parts().stream()
                    .map(part -> '"' + part.replace("\"", "\"\"") + '"')
                    .collect(joining("."))));
  }

  /** An expression for the last part of an object's name. */
  String name(ObjectId id) {
    return managed(id).map(address -> address + ".name").orElseGet(() -> Hcl.quoted(id.name()));
  }

  private Optional<Address> managed(ObjectId id) {
    return of(id).filter(address -> !address.type().equals(Terraform.RAW_SQL));
  }
}
