package dev.tenon.maven.internal.bindings;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.MethodSpec;
import dev.tenon.client.TypeSchema;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** A provider's text in a comment, where it must stay text. */
final class JavadocText {
  /** Each would start HTML, a tag, a Unicode escape or the end of the comment. */
  private static final String SPECIAL = "<>&@\\*";

  private JavadocText() {}

  static String escape(String text) {
    StringBuilder safe = new StringBuilder();
    text.codePoints()
        .forEach(
            point -> {
              if (Character.isISOControl(point)
                  || Character.getType(point) == Character.SURROGATE) {
                safe.append(' ');
              } else if (point > '~' || SPECIAL.indexOf(point) >= 0) {
                safe.append("&#").append(point).append(';');
              } else {
                safe.append((char) point);
              }
            });
    return safe.toString();
  }

  /** Text to follow a comment's first sentence; "" if there is none. */
  static String paragraphs(String text) {
    return Stream.of(text.split("\\R\\s*\\R"))
        .map(
            lines -> lines.strip().lines().map(line -> escape(line).strip()).collect(joining("\n")))
        .filter(paragraph -> !paragraph.isBlank())
        .map(paragraph -> "\n\n<p>" + paragraph)
        .collect(joining());
  }

  static String of(TypeSchema.Member member) {
    return (member.isRequired() ? " Required." : "")
        + (member.isOptional() && member.isComputed()
            ? " If it is left out, the provider chooses."
            : "")
        + (member.isSensitive() ? " Sensitive." : "")
        + (member.isWriteOnly() ? " Write-only: it is sent to the provider, and not kept." : "")
        + paragraphs(member.description());
  }

  static String deprecated(String advice) {
    return "\n@deprecated " + (advice.isBlank() ? "The provider says so." : escape(advice)) + "\n";
  }

  /** A public method. The comment is escaped already; the advice is not. */
  static MethodSpec.Builder method(String name, String comment, Optional<String> deprecation) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(name).addModifiers(Modifier.PUBLIC).addJavadoc("$L\n", comment);
    deprecation.ifPresent(
        advice -> method.addJavadoc("$L", deprecated(advice)).addAnnotation(Deprecated.class));
    return method;
  }
}
