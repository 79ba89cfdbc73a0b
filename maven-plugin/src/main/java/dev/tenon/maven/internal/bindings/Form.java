package dev.tenon.maven.internal.bindings;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import dev.tenon.client.typed.Decoder;
import dev.tenon.value.Value;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The type of a {@link Slot}, and how Java spells it. */
sealed interface Form {
  /** What an accessor gives. */
  TypeName result(ShapeNames names);

  /** What a builder takes. */
  TypeName parameter(ShapeNames names);

  CodeBlock decoder(ShapeNames names);

  /** Its words in the signature of a {@code Binding}. */
  String signature(ShapeNames names);

  /** The shape of the objects in it, if there are any. */
  Optional<Shape> objects();

  /** A string, number, bool, tuple or dynamic value. */
  record Simple(String kind) implements Form {
    @Override
    public TypeName result(ShapeNames names) {
      return ClassName.get(
          switch (kind) {
            case "string" -> String.class;
            case "number" -> BigDecimal.class;
            case "bool" -> Boolean.class;
            default -> Value.class;
          });
    }

    @Override
    public TypeName parameter(ShapeNames names) {
      return isAny()
          ? ClassName.OBJECT
          : kind.equals("number") ? ClassName.get(Number.class) : result(names);
    }

    @Override
    public CodeBlock decoder(ShapeNames names) {
      return CodeBlock.of("$T.$L", Decoder.class, isAny() ? "ANY" : kind.toUpperCase(Locale.ROOT));
    }

    @Override
    public String signature(ShapeNames names) {
      return kind;
    }

    @Override
    public Optional<Shape> objects() {
      return Optional.empty();
    }

    private boolean isAny() {
      return kind.equals("dynamic") || kind.equals("tuple");
    }
  }

  record OfObject(Shape shape) implements Form {
    @Override
    public TypeName result(ShapeNames names) {
      return names.classOf(shape);
    }

    @Override
    public TypeName parameter(ShapeNames names) {
      return names.builderOf(shape);
    }

    @Override
    public CodeBlock decoder(ShapeNames names) {
      return CodeBlock.of("$T.object($T::new)", Decoder.class, result(names));
    }

    @Override
    public String signature(ShapeNames names) {
      return Integer.toString(names.indexOf(shape));
    }

    @Override
    public Optional<Shape> objects() {
      return Optional.of(shape);
    }
  }

  /**
   * A list, set or map.
   *
   * @param isSingle whether it holds one block at most, and so is that block in Java
   */
  record OfCollection(String kind, Form element, boolean isSingle) implements Form {
    @Override
    public TypeName result(ShapeNames names) {
      TypeName inner = element.result(names);
      return isSingle ? inner : holding(kind.equals("set") ? Set.class : List.class, inner);
    }

    @Override
    public TypeName parameter(ShapeNames names) {
      return parameter(kind.equals("set") ? Collection.class : List.class, names);
    }

    /** With another class for a list or set. */
    TypeName parameter(Class<?> sequence, ShapeNames names) {
      TypeName inner = element.parameter(names);
      boolean isFinal = element instanceof OfObject || inner.equals(element.result(names));
      return isSingle
          ? inner
          : holding(sequence, isFinal ? inner : WildcardTypeName.subtypeOf(inner));
    }

    private TypeName holding(Class<?> sequence, TypeName inner) {
      return kind.equals("map")
          ? ParameterizedTypeName.get(ClassName.get(Map.class), ClassName.get(String.class), inner)
          : ParameterizedTypeName.get(ClassName.get(sequence), inner);
    }

    @Override
    public CodeBlock decoder(ShapeNames names) {
      return CodeBlock.of(
          "$T.$L($L)", Decoder.class, isSingle ? "single" : kind, element.decoder(names));
    }

    @Override
    public String signature(ShapeNames names) {
      return kind + " " + element.signature(names);
    }

    @Override
    public Optional<Shape> objects() {
      return element.objects();
    }
  }
}
