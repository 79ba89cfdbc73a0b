package dev.tenon.client.internal.hcl;

import dev.tenon.proto.internal.values.Quoting;
import dev.tenon.value.Value;

/** Writes values as HCL that reads back as the same value. */
@SuppressWarnings("DoNotCallSuggester")
public final class Literals {
  private Literals() {}

  /** A quoted string, with template openers escaped. */
  public static String quote(String text) {
    return Quoting.quote(text).replace("${", "$${").replace("%{", "%%{");
  }

  /** A wholly known value, marked or not. Lines after the first start with {@code indent}. */
  public static String write(Value value, String indent) {
    throw new UnsupportedOperationException();
  }
}
