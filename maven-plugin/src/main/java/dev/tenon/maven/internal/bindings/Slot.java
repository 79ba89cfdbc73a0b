package dev.tenon.maven.internal.bindings;

import com.palantir.javapoet.MethodSpec;
import java.util.Optional;

/**
 * One attribute or block of a {@link Shape}.
 *
 * @param javadoc its description, ready to stand in a comment
 */
record Slot(
    String name,
    Form form,
    Use use,
    boolean isWriteOnly,
    String javadoc,
    Optional<String> deprecation) {
  enum Use {
    REQUIRED,
    OPTIONAL,
    COMPUTED
  }

  boolean isArgument() {
    return use != Use.COMPUTED;
  }

  /** A public method for it, with its comment. */
  MethodSpec.Builder method(String javaName, String summary) {
    return JavadocText.method(
        javaName,
        summary + " <code>" + JavadocText.escape(name) + "</code>." + javadoc,
        deprecation);
  }
}
