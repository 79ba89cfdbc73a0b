package dev.tenon.client.typed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.client.Problem;
import dev.tenon.client.TenonException;
import dev.tenon.client.TypeSchema;
import dev.tenon.proto.internal.codec.JsonCodec;
import dev.tenon.proto.internal.text.Quoting;
import dev.tenon.value.Path;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The types that bindings were generated for, in the form that {@link Binding} describes. */
final class Signature {
  private final String subject;
  private final List<Value> shapes;

  Signature(String subject, String json) {
    this.subject = subject;
    this.shapes = JsonCodec.decodeImplied(json.getBytes(UTF_8)).elements();
  }

  /**
   * What is required, sensitive or write-only needs no check: each call asks the provider's schema.
   */
  void require(TypeSchema schema) {
    nested(shapes.get(0), schema, Path.of(subject));
  }

  private void nested(Value shape, TypeSchema schema, Path path) {
    Map<String, TypeSchema.Member> members = schema.members();
    shape
        .entries()
        .forEach(
            (name, words) -> {
              TypeSchema.Member member = existing(members, name, path);
              compare(words.asString(), member.type(), member.nested(), path.attribute(name));
            });
  }

  private void plain(Value shape, Type.ObjectOf object, Path path) {
    shape
        .entries()
        .forEach(
            (name, words) ->
                compare(
                    words.asString(),
                    existing(object.attributes(), name, path),
                    Optional.empty(),
                    path.attribute(name)));
  }

  private void compare(String words, Type whole, Optional<TypeSchema> nested, Path path) {
    Type type = whole;
    for (String word : words.split(" ")) {
      if (type instanceof Type.ObjectOf object && Character.isDigit(word.charAt(0))) {
        Value shape = shapes.get(Integer.parseInt(word));
        nested.ifPresentOrElse(
            schema -> nested(shape, schema, path), () -> plain(shape, object, path));
      } else if (!type.friendlyName().split(" ")[0].equals(word)) {
        String expected = words.replaceAll("[0-9]+", "object").replace(" ", " of ");
        throw mismatch(
            "The type of %s is %s, but the bindings have %s."
                .formatted(path, whole.friendlyName(), expected));
      } else if (type instanceof Type.CollectionOf collection) {
        type = collection.element();
      }
    }
  }

  private static <M> M existing(Map<String, M> members, String name, Path path) {
    M member = members.get(name);
    if (member == null) {
      throw mismatch("The provider has no " + path.attribute(name) + ".");
    }
    return member;
  }

  private static TenonException mismatch(String difference) {
    return new TenonException(
        new Problem(
            true,
            "Bindings do not match the provider",
            Quoting.printable(difference)
                + " Generate them again from this version of the provider.",
            ""));
  }
}
