package dev.tenon.client.typed;

import dev.tenon.value.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * For generated code: how an {@link Attribute} that is known and not null becomes Java.
 *
 * @param <T> the type in Java
 */
public final class Decoder<T> {
  /** A string. */
  public static final Decoder<String> STRING = new Decoder<>(from -> from.value().asString());

  /** A bool. */
  public static final Decoder<Boolean> BOOL = new Decoder<>(from -> from.value().asBool());

  /** A number, exactly, with no zeros at the end of its fraction. */
  public static final Decoder<BigDecimal> NUMBER = new Decoder<>(Decoder::number);

  /** A tuple, or a value of any type. */
  public static final Decoder<Value> ANY = new Decoder<>(Attribute::value);

  private final Function<Attribute<?>, @Nullable T> function;

  private Decoder(Function<Attribute<?>, @Nullable T> function) {
    this.function = function;
  }

  /** An object, as the record that reads its attributes. */
  public static <T> Decoder<T> object(Function<Attribute<Value>, T> record) {
    return new Decoder<>(from -> record.apply(from.as(ANY)));
  }

  /** A list. */
  public static <T> Decoder<List<T>> list(Decoder<T> element) {
    return new Decoder<>(from -> Collections.unmodifiableList(elements(from, element)));
  }

  /** A set. */
  public static <T> Decoder<Set<T>> set(Decoder<T> element) {
    return new Decoder<>(
        from -> Collections.unmodifiableSet(new LinkedHashSet<>(elements(from, element))));
  }

  /** A list or set of at most one block, as that block or null. */
  public static <T> Decoder<T> single(Decoder<T> element) {
    return new Decoder<>(
        from -> {
          List<T> all = elements(from, element);
          if (all.size() > 1) {
            throw from.problem(
                "has " + all.size() + " blocks, but the bindings expect one at most");
          }
          return all.isEmpty() ? null : all.get(0);
        });
  }

  /** A map. */
  public static <T> Decoder<Map<String, T>> map(Decoder<T> element) {
    return new Decoder<>(
        from -> {
          Map<String, T> entries = new LinkedHashMap<>();
          for (String key : from.value().entries().keySet()) {
            entries.put(key, from.entry(key, element).optional().orElse(null));
          }
          return Collections.unmodifiableMap(entries);
        });
  }

  private static <T> List<T> elements(Attribute<?> from, Decoder<T> element) {
    List<T> elements = new ArrayList<>();
    for (int i = 0; i < from.value().elements().size(); i++) {
      elements.add(from.element(i, element).optional().orElse(null));
    }
    return elements;
  }

  private static BigDecimal number(Attribute<?> from) {
    if (from.value().isInfinite()) {
      throw from.problem("is infinite: read it with value().asDouble()");
    }
    BigDecimal shortest = from.value().asNumber().stripTrailingZeros();
    return shortest.scale() < 0 ? shortest.setScale(0) : shortest;
  }

  @Nullable T decode(Attribute<?> from) {
    return function.apply(from);
  }
}
