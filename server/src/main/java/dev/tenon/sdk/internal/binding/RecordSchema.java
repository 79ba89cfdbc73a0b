package dev.tenon.sdk.internal.binding;

import dev.tenon.proto.internal.diagnostic.Suggestions;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.value.Path;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A record in one place of a schema. The same class in another place has a shape of its own. A
 * sealed interface of records is a choice: it has an optional member for each of them.
 */
public final class RecordSchema implements Codec {
  private final Class<?> javaClass;
  private final @Nullable Constructor<?> constructor;
  private final List<Slot> slots;
  private final List<Member> members;
  private final Block block;
  private final List<String> keys;

  RecordSchema(Class<?> javaClass, List<Slot> slots, SchemaPosition position) {
    this.javaClass = javaClass;
    this.slots = List.copyOf(slots);
    constructor = javaClass.isRecord() ? constructorOf(javaClass) : null;
    members = slots.stream().flatMap(RecordSchema::membersOf).toList();
    block = Schemas.block(javaClass, members, position);
    keys = members.stream().filter(m -> m.has(MemberTrait.KEY)).map(Member::name).toList();
  }

  private static Stream<Member> membersOf(Slot slot) {
    return slot instanceof Slot.Inlined inlined
        ? inlined.shape().members.stream().map(member -> member.through(inlined))
        : Stream.of((Member) slot);
  }

  static Constructor<?> constructorOf(Class<?> record) {
    Class<?>[] parameters =
        Arrays.stream(record.getRecordComponents())
            .map(RecordComponent::getType)
            .toArray(Class<?>[]::new);
    try {
      Constructor<?> constructor = record.getDeclaredConstructor(parameters);
      constructor.setAccessible(true);
      return constructor;
    } catch (NoSuchMethodException notARecord) {
      throw new IllegalArgumentException(record + " is not a record", notARecord);
    }
  }

  @Override
  public Type type() {
    return block.type();
  }

  @Override
  public Class<?> javaClass() {
    return javaClass;
  }

  public boolean isChoice() {
    return constructor == null;
  }

  /** The records and choices that are inlined in this one, at any depth. */
  public List<Slot.Inlined> inlined() {
    List<Slot.Inlined> all = new ArrayList<>();
    for (Slot slot : slots) {
      if (slot instanceof Slot.Inlined inlined) {
        all.add(inlined);
        all.addAll(inlined.shape().inlined());
      }
    }
    return all;
  }

  /** In the order of the record's components, with those of inlined records in their places. */
  public List<Member> members() {
    return members;
  }

  public Block block() {
    return block;
  }

  public List<String> keys() {
    return keys;
  }

  /** The member that users know by this name. */
  public Optional<Member> member(String name) {
    return members.stream().filter(member -> member.name().equals(name)).findFirst();
  }

  /** The member that the author knows by this name. */
  public Optional<Member> component(String javaName) {
    return members.stream().filter(member -> member.javaName().equals(javaName)).findFirst();
  }

  /** A sentence's end that says that there is no such component. */
  public String noSuchComponent(String javaName) {
    for (Slot.Inlined inlined : inlined()) {
      if (inlined.component().getName().equals(javaName)) {
        List<String> inner = inlined.shape().members.stream().map(Member::javaName).toList();
        return "\""
            + javaName
            + "\", which is inlined. Name its parts: "
            + Names.quoted(inner)
            + ".";
      }
    }
    return "\""
        + javaName
        + "\", which is not a component of "
        + javaClass().getSimpleName()
        + "."
        + Suggestions.didYouMean(javaName, members.stream().map(Member::javaName).toList());
  }

  /** Replaces each member's value in an object. A null or an unknown stays as it is. */
  public Value map(Value object, BiFunction<Member, Value, Value> replace) {
    if (!object.isPresent()) {
      return object;
    }
    Map<String, Value> entries = new HashMap<>(object.entries());
    for (Member member : members) {
      entries.put(member.name(), replace.apply(member, object.get(member.name())));
    }
    return Value.object(entries);
  }

  /** Nulls the members that are such, at any depth. */
  public Value without(Value object, Predicate<Member> unwanted) {
    return map(
        object,
        (member, value) -> {
          NestedRecords nest = member.nest();
          if (unwanted.test(member)) {
            return member.nullValue();
          }
          return nest == null ? value : nest.map(value, one -> nest.shape().without(one, unwanted));
        });
  }

  /** Whether any member, at any depth, has this trait. */
  public boolean anyMember(MemberTrait trait) {
    for (Member member : members) {
      NestedRecords nest = member.nest();
      if (member.has(trait) || (nest != null && nest.shape().anyMember(trait))) {
        return true;
      }
    }
    return false;
  }

  /**
   * Makes the author's object from a value for each member. A constructor's refusal of an argument
   * becomes a ValueException.
   */
  public Object construct(Object[] components, Path path) {
    return assemble(Arrays.asList(components).iterator(), false, path);
  }

  private Object assemble(Iterator<Object> values, boolean isOptional, Path path) {
    Object[] parts = new Object[slots.size()];
    for (int i = 0; i < parts.length; i++) {
      parts[i] =
          slots.get(i) instanceof Slot.Inlined inlined
              ? inlined.shape().assemble(values, inlined.isOptional(), path)
              : values.next();
    }
    return constructor == null ? choose(parts, isOptional, path) : call(constructor, parts, path);
  }

  private Object choose(Object[] alternatives, boolean isOptional, Path path) {
    List<?> chosen = Stream.of(alternatives).flatMap(it -> ((Optional<?>) it).stream()).toList();
    if (chosen.size() > 1 || (chosen.isEmpty() && !isOptional)) {
      String names = Names.quoted(members.stream().map(Member::name).toList());
      throw new ValueException(path, "sets " + chosen.size() + " of the alternatives " + names);
    }
    return isOptional ? chosen.stream().findFirst() : chosen.get(0);
  }

  private static Object call(Constructor<?> constructor, Object[] arguments, Path path) {
    try {
      if (constructor.isVarArgs() && arguments[arguments.length - 1] instanceof List<?> rest) {
        arguments[arguments.length - 1] = asVarargs(constructor, rest);
      }
      return constructor.newInstance(arguments);
    } catch (InvocationTargetException thrown) {
      if (thrown.getCause() instanceof IllegalArgumentException refusal) {
        throw new ValueException(path, "is not valid: " + refusal.getMessage());
      }
      if (thrown.getCause() instanceof RuntimeException failure) {
        throw failure;
      }
      throw new IllegalStateException(thrown.getCause());
    } catch (ReflectiveOperationException refused) {
      throw new IllegalStateException(refused);
    }
  }

  /** A function's remaining arguments are decoded as a list. */
  private static Object asVarargs(Constructor<?> constructor, List<?> rest) {
    int last = constructor.getParameterCount() - 1;
    Object array =
        Array.newInstance(constructor.getParameterTypes()[last].getComponentType(), rest.size());
    for (int i = 0; i < rest.size(); i++) {
      Array.set(array, i, rest.get(i));
    }
    return array;
  }
}
