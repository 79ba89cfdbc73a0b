package dev.tenon.sdk.internal.binding;

import dev.tenon.proto.internal.text.Quoting;
import dev.tenon.sdk.Name;
import java.util.Collection;
import java.util.Locale;
import java.util.stream.Collectors;

/** The names that users write. */
public final class Names {
  private Names() {}

  /** {@code diskGb} becomes {@code disk_gb}, and {@code baseURLPath} {@code base_url_path}. */
  public static String snakeCase(String javaName) {
    StringBuilder name = new StringBuilder();
    for (int i = 0; i < javaName.length(); i++) {
      char letter = javaName.charAt(i);
      boolean startsWord =
          i > 0
              && Character.isUpperCase(letter)
              && javaName.charAt(i - 1) != '_'
              && (!Character.isUpperCase(javaName.charAt(i - 1))
                  || (i + 1 < javaName.length() && Character.isLowerCase(javaName.charAt(i + 1))));
      name.append(startsWord ? "_" : "").append(Character.toLowerCase(letter));
    }
    return name.toString();
  }

  /** {@code GitRepo} becomes {@code gitRepo}, and {@code HTTPProxy} {@code httpProxy}. */
  static String decapitalized(String className) {
    String first = snakeCase(className).split("_", 2)[0];
    return first + className.substring(first.length());
  }

  /** The same for any two strings that {@link String#equalsIgnoreCase} holds equal. */
  static String folded(String text) {
    int[] letters =
        text.codePoints().map(it -> Character.toLowerCase(Character.toUpperCase(it))).toArray();
    return new String(letters, 0, letters.length);
  }

  public static void check(String name, Object place, DeclarationErrors mistakes) {
    if (!name.matches("[a-z_][a-z0-9_]*")) {
      mistakes.add(
          place, "\"" + name + "\" is not a name of lower-case letters, digits and underscores.");
    }
  }

  /** A constant as users write it. */
  public static String of(Enum<?> constant) {
    try {
      Name given = constant.getDeclaringClass().getField(constant.name()).getAnnotation(Name.class);
      return given == null ? constant.name().toLowerCase(Locale.ROOT) : given.value();
    } catch (NoSuchFieldException impossible) {
      throw new LinkageError("A constant is a field of its enum", impossible);
    }
  }

  /** Such as {@code "a", "b", "c"}. */
  public static String quoted(Collection<String> names) {
    return names.stream().map(Quoting::quote).collect(Collectors.joining(", "));
  }
}
