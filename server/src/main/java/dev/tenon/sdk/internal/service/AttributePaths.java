package dev.tenon.sdk.internal.service;

import dev.tenon.proto.internal.diagnostic.Suggestions;
import dev.tenon.sdk.internal.binding.Names;
import dev.tenon.value.Path;
import dev.tenon.value.Type;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the paths that authors give to {@code ProviderException.at}. */
final class AttributePaths {
  private static final Pattern STEP =
      Pattern.compile(
          "\\G(?:(?:^|(?<=.)\\.)(?<name>[\\w-]+)|\\[(?<index>\\d{1,9})]"
              + "|\\[\"(?<key>(?:[^\"\\\\]++|\\\\.)*+)\"])");

  /**
   * A path, as far as the schema has it.
   *
   * @param mistake why it ends early, as a sentence
   */
  record Resolved(Path path, Optional<String> mistake) {}

  private AttributePaths() {}

  static Resolved resolve(String text, Type whole) {
    Path path = Path.ROOT;
    Type type = whole;
    int end = 0;
    for (Matcher found = STEP.matcher(text); found.find(); end = found.end()) {
      Path.Step step = step(found, type);
      Type inner = inside(type, step);
      if (inner == null) {
        return new Resolved(path, Optional.of(lacks(path, type, step)));
      }
      path = path.then(step);
      type = inner;
    }
    return new Resolved(
        path,
        end == text.length()
            ? Optional.empty()
            : Optional.of("A path is written like name, rule[0].port or tags[\"env\"]."));
  }

  private static Path.Step step(Matcher found, Type holder) {
    if (found.group("index") != null) {
      return new Path.Index(Integer.parseInt(found.group("index")));
    }
    String name = found.group("name");
    String key = name == null ? found.group("key").replaceAll("\\\\(.)", "$1") : name;
    boolean isAttribute =
        holder instanceof Type.ObjectOf || (name != null && !(holder instanceof Type.MapOf));
    return isAttribute ? new Path.Attribute(key) : new Path.Key(key);
  }

  private static @Nullable Type inside(Type type, Path.Step step) {
    if (type instanceof Type.ObjectOf object && step instanceof Path.Attribute attribute) {
      return object.attributes().get(attribute.name());
    }
    if (type instanceof Type.CollectionOf collection) {
      boolean fits =
          type instanceof Type.ListOf ? step instanceof Path.Index : step instanceof Path.Key;
      return fits ? collection.element() : null;
    }
    return type.isDynamic() ? type : null;
  }

  private static String lacks(Path path, Type type, Path.Step step) {
    String hint =
        type instanceof Type.ObjectOf object && step instanceof Path.Attribute attribute
            ? Suggestions.didYouMean(
                Names.snakeCase(attribute.name()), object.attributes().keySet())
            : "";
    return "The schema has no " + path.then(step) + "." + hint;
  }
}
