package dev.tenon.proto.internal.schema;

/** What a schema tells people about one of its parts. */
public record Docs(
    String description, boolean markdown, boolean deprecated, String deprecationMessage) {
  public static final Docs NONE = new Docs("", false, false, "");
}
