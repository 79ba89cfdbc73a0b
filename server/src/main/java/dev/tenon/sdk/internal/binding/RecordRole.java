package dev.tenon.sdk.internal.binding;

import java.util.Set;

/** What a record is the schema of, which decides what it may declare. */
public enum RecordRole {
  RESOURCE("a resource"),
  DATA_SOURCE("a data source"),
  EPHEMERAL("an ephemeral resource"),
  SETTINGS("a provider's settings"),
  META("a provider_meta block"),
  ACTION("an action"),
  FILTER("a list's filter"),
  /** An object type, whose attributes have no schema of their own. */
  PLAIN("a function or a collection of collections");

  private final String phrase;

  RecordRole(String phrase) {
    this.phrase = phrase;
  }

  boolean hasResults() {
    return this == RESOURCE || this == DATA_SOURCE || this == EPHEMERAL;
  }

  /** The top-level names that the language keeps for itself. */
  Set<String> reservedNames() {
    return switch (this) {
      case RESOURCE, DATA_SOURCE, EPHEMERAL ->
          Set.of(
              "count",
              "for_each",
              "provider",
              "depends_on",
              "lifecycle",
              "connection",
              "provisioner");
      case SETTINGS, META ->
          Set.of("alias", "version", "count", "for_each", "depends_on", "source");
      default -> Set.of();
    };
  }

  String phrase() {
    return phrase;
  }
}
