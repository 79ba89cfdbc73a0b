package dev.tenon.proto.internal.provider;

/** The kinds of named type that a provider can have. Each has names of its own. */
public enum Kind {
  RESOURCE("resource type"),
  DATA_SOURCE("data source"),
  EPHEMERAL("ephemeral resource type"),
  LIST("list resource type"),
  ACTION("action");

  private final String noun;

  Kind(String noun) {
    this.noun = noun;
  }

  public String noun() {
    return noun;
  }
}
