package dev.tenon.testkit.conformance;

import static java.util.Objects.requireNonNull;

import dev.tenon.proto.internal.lifecycle.Members;
import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.schema.Nested;
import dev.tenon.proto.internal.schema.Nesting;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Path;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An argument or nested block, at any depth. Inside a collection it lies in the first member.
 *
 * @param outer the position of what holds it; null at the top
 * @param owner the block that declares it
 */
record ArgumentPosition(@Nullable ArgumentPosition outer, Block owner, String name) {
  /** Some schemas nest the same blocks over and over, to hundreds of thousands of attributes. */
  private static final int MAX_POSITIONS = 2000;

  static List<ArgumentPosition> directlyIn(Block block) {
    return inside(null, block);
  }

  /** The shallowest first. */
  static List<ArgumentPosition> all(Block block) {
    List<ArgumentPosition> all = new ArrayList<>(directlyIn(block));
    for (int i = 0; i < all.size() && all.size() < MAX_POSITIONS; i++) {
      Nested nested = all.get(i).nested();
      if (nested != null) {
        all.addAll(inside(all.get(i), nested.block()));
      }
    }
    return all;
  }

  static List<ArgumentPosition> inside(@Nullable ArgumentPosition outer, Block block) {
    return Stream.concat(
            block.attributes().entrySet().stream()
                .filter(entry -> entry.getValue().configurable())
                .map(Map.Entry::getKey),
            block.blocks().keySet().stream())
        .map(name -> new ArgumentPosition(outer, block, name))
        .toList();
  }

  Type type() {
    return requireNonNull(owner.type().attributes().get(name));
  }

  @Nullable Nested nested() {
    return owner.nested(name);
  }

  boolean isBlock() {
    return owner.blocks().containsKey(name);
  }

  boolean has(Attribute.Flag flag) {
    Attribute attribute = owner.attributes().get(name);
    return attribute != null && attribute.flags().contains(flag);
  }

  boolean isSetWithComputedValues() {
    Nested set = nested();
    return set != null
        && set.nesting() == Nesting.SET
        && set.block().anyAttribute(Attribute.Flag.COMPUTED);
  }

  boolean isWrittenIn(Value config) {
    Value present = in(config);
    return !present.isNull() && !present.equals(omitted());
  }

  boolean isRequired() {
    Nested block = owner.blocks().get(name);
    return block == null
        ? has(Attribute.Flag.REQUIRED)
        : block.minItems() > 0
            || (block.nesting() == Nesting.GROUP
                && directlyIn(block.block()).stream().anyMatch(ArgumentPosition::isRequired));
  }

  /** Its value when it is not written. */
  Value omitted() {
    return owner.emptyValue().get(name);
  }

  Value plain(int n) {
    Nested nested = nested();
    return nested == null
        ? Examples.plain(type(), name, n)
        : Examples.members(nested, type(), n, Math.max(1, nested.minItems()));
  }

  /** The value here; null if what should hold it is missing. */
  Value in(Value config) {
    return Members.attribute(
        outer == null ? config : outer.firstMember(outer.in(config)), name, type());
  }

  /** The configuration with this value here, and with whatever must hold it. */
  Value put(Value config, Value part) {
    if (outer == null) {
      return Parts.update(config, Path.of(name), old -> part);
    }
    Value present = outer.in(config);
    Value holder = outer.firstMember(present).isPresent() ? present : outer.plain(0);
    Value changed = Parts.update(outer.firstMember(holder), Path.of(name), old -> part);
    AtomicBoolean first = new AtomicBoolean(true);
    return outer.put(
        config,
        Members.map(
            requireNonNull(outer.nested()), holder, it -> first.getAndSet(false) ? changed : it));
  }

  private Value firstMember(Value holder) {
    Nested nested = requireNonNull(nested());
    List<Value> members = new ArrayList<>();
    Members.forEach(nested, holder, Path.ROOT, (path, member) -> members.add(member));
    return members.isEmpty() ? Value.nullOf(nested.block().type()) : members.get(0);
  }

  /** Ways to put a null, a zero or an unknown here: as the whole, and as a collection's element. */
  Stream<Value> variants(Function<Type, Value> special) {
    Value whole = special.apply(type());
    if (isBlock()) {
      // A dynamic block can make blocks unknown, but nothing makes them null or zero.
      return whole.isKnown() ? Stream.of() : Stream.of(whole);
    }
    if (type() instanceof Type.CollectionOf collection) {
      Value element = special.apply(collection.element());
      return nested() != null && element.isPresent()
          ? Stream.of(whole)
          : Stream.of(whole, Examples.collect(collection, List.of(element)));
    }
    return nested() != null && whole.isPresent() ? Stream.of() : Stream.of(whole);
  }

  @Override
  public String toString() {
    return outer == null ? name : outer + "." + name;
  }
}
