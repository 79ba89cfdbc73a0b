package dev.tenon.client;

import static java.util.Objects.requireNonNull;

import dev.tenon.client.internal.hcl.convert.Conversions;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.proto.internal.diagnostic.Suggestions;
import dev.tenon.proto.internal.lifecycle.Members;
import dev.tenon.proto.internal.lifecycle.ResultConsistency;
import dev.tenon.proto.internal.lifecycle.SchemaValues;
import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.schema.Nested;
import dev.tenon.proto.internal.schema.Nesting;
import dev.tenon.proto.internal.schema.RequiredArguments;
import dev.tenon.proto.internal.text.Quoting;
import dev.tenon.value.Path;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns a map or record of arguments into the configuration of a block, checked against its schema.
 */
final class JavaArguments {
  private static final String UNKNOWN_BLOCK =
      "it is not known yet, and only the arguments inside it may be unknown";

  private final String subject;
  private final List<Diagnostic> errors = new ArrayList<>();

  private JavaArguments(String subject) {
    this.subject = subject;
  }

  /** Copies the arguments. One that cannot be a value is an error of {@link #toConfig}. */
  static ValueReference copy(Object arguments) {
    try {
      return JavaValues.reference(arguments);
    } catch (ValueException problem) {
      return () -> {
        throw problem;
      };
    }
  }

  /** Like {@link #toConfig}, for a call that is made at once. */
  static Value toKnownConfig(String subject, Block block, Object arguments) {
    Value config = toConfig(subject, block, copy(arguments));
    requireKnown(subject, config);
    return config;
  }

  static void requireKnown(String subject, Value config) {
    JavaArguments reader = new JavaArguments(subject);
    for (Path path : ResultConsistency.unknownPaths(config)) {
      reader.invalid(path, "it is not known yet. Apply the change that it refers to first");
    }
    if (!reader.errors.isEmpty()) {
      throw new TenonException(reader.errors);
    }
  }

  /** Throws every error that it finds. What the schema calls sensitive is marked. */
  static Value toConfig(String subject, Block block, ValueReference arguments) {
    Diagnostics errors = new Diagnostics();
    Value config =
        RequiredArguments.read(block, errors, (by, found) -> read(subject, by, arguments, found));
    if (errors.hasErrors()) {
      throw new TenonException(errors.list());
    }
    return SchemaValues.markSensitive(block, config);
  }

  private static Value read(
      String subject, Block block, ValueReference arguments, Diagnostics errors) {
    JavaArguments reader = new JavaArguments(subject);
    Value config = block.emptyValue();
    try {
      config = reader.object(block, arguments.resolve(), Path.ROOT);
    } catch (ValueException problem) {
      reader.invalid(problem.path(), String.valueOf(problem.getMessage()));
    }
    errors.addAll(reader.errors);
    return config;
  }

  private Value object(Block block, Value given, Path path) {
    Map<String, Value> members = new HashMap<>(block.emptyValue().entries());
    if (!given.hasEntries()) {
      invalid(path, given.isKnown() ? "a Map of its arguments is required" : UNKNOWN_BLOCK);
      return block.emptyValue();
    }
    int errorsBefore = errors.size();
    given
        .entries()
        .forEach(
            (name, value) -> {
              if (!members.containsKey(name)) {
                error(
                    "Unsupported argument",
                    "has no argument "
                        + path.attribute(name)
                        + "."
                        + Suggestions.didYouMean(name, members.keySet()));
              } else if (!value.isNull()) {
                members.put(name, member(block, name, value, path.attribute(name)));
              }
            });
    block
        .attributes()
        .forEach(
            (name, attribute) -> {
              if (attribute.required() && !isGiven(given, name)) {
                error(RequiredArguments.MISSING, "requires " + path.attribute(name) + ".");
              }
            });
    block
        .blocks()
        .forEach(
            (name, nested) ->
                checkCount(nested, requireNonNull(members.get(name)), path.attribute(name)));
    return errors.size() > errorsBefore
        ? block.emptyValue()
        : Value.object(members).mark(given.marks());
  }

  private static boolean isGiven(Value object, String name) {
    Value value = object.entries().get(name);
    return value != null && !value.isNull();
  }

  private Value member(Block block, String name, Value given, Path path) {
    Attribute attribute = block.attributes().get(name);
    if (attribute != null && !attribute.configurable()) {
      invalid(path, "the provider computes it, so it cannot be set");
    }
    Nested nested = block.nested(name);
    Type type = requireNonNull(block.type().attributes().get(name));
    try {
      return Conversions.convert(nested == null ? given : nested(nested, given, path), type);
    } catch (ValueException problem) {
      invalid(path.then(problem.path()), String.valueOf(problem.getMessage()));
      return Value.nullOf(type);
    }
  }

  private Value nested(Nested nested, Value given, Path path) {
    Block block = nested.block();
    if (Members.isSingle(nested)) {
      return object(block, given, path);
    }
    if (nested.nesting() == Nesting.MAP) {
      if (!given.hasEntries()) {
        throw new ValueException(given.isKnown() ? "a Map of Maps is required" : UNKNOWN_BLOCK);
      }
      Map<String, Value> entries = new HashMap<>();
      given
          .entries()
          .forEach((key, value) -> entries.put(key, object(block, value, path.key(key))));
      return Value.object(entries).mark(given.marks());
    }
    // A Map by itself stands for a list of one block.
    List<Value> elements = new ArrayList<>();
    for (Value element : given.hasElements() ? given.elements() : List.of(given)) {
      elements.add(object(block, element, path.index(elements.size())));
    }
    return Value.tuple(elements).mark(given.marks());
  }

  private void checkCount(Nested nested, Value blocks, Path path) {
    int count = blocks.hasElements() ? blocks.elements().size() : blocks.isNull() ? 0 : 1;
    if (nested.nesting() != Nesting.MAP && count < nested.minItems()) {
      invalid(path, "it has " + count + " blocks, and the least is " + nested.minItems());
    } else if (nested.maxItems() > 0 && count > nested.maxItems()) {
      invalid(path, "it has " + count + " blocks, and the most is " + nested.maxItems());
    }
  }

  private void invalid(Path path, String reason) {
    error(
        "Invalid argument",
        "cannot take "
            + (path.isRoot() ? "these arguments" : "this " + path)
            + ": "
            + reason
            + ".");
  }

  private void error(String summary, String predicate) {
    errors.add(Diagnostic.error(summary, subject + " " + Quoting.printable(predicate)));
  }
}
