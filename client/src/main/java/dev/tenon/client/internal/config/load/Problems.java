package dev.tenon.client.internal.config.load;

import dev.tenon.client.internal.config.Reference;
import dev.tenon.client.internal.hcl.Evaluator;
import dev.tenon.client.internal.hcl.Expression;
import dev.tenon.client.internal.hcl.Expressions;
import dev.tenon.client.internal.hcl.References;
import dev.tenon.client.internal.hcl.Traversal;
import dev.tenon.client.internal.hcl.convert.Conversions;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects what is wrong with a configuration, so that reading goes on after an error. */
record Problems(Diagnostics diagnostics) {
  Problems() {
    this(new Diagnostics());
  }

  boolean hasErrors() {
    return diagnostics.hasErrors();
  }

  void error(SourceRange range, String summary, String detail) {
    diagnostics.add(Diagnostic.error(summary, detail).at(range));
  }

  void warning(SourceRange range, String summary, String detail) {
    diagnostics.add(Diagnostic.warning(summary, detail).at(range));
  }

  /** Refuses a part of the language that other programs have. */
  void unsupported(SourceRange range, String feature, String advice) {
    error(range, "Unsupported feature", "Tenon does not support " + feature + ". " + advice);
  }

  /**
   * The result, or null after a failure; one without a range of its own is put at {@code range}.
   */
  <T> @Nullable T attempt(@Nullable SourceRange range, Supplier<T> work) {
    try {
      return work.get();
    } catch (DiagnosticException e) {
      e.diagnostics()
          .forEach(found -> diagnostics.add(found.range() == null ? found.at(range) : found));
      return null;
    }
  }

  /** Reads each element of a list in brackets, and leaves out those that fail. */
  <T> List<T> each(@Nullable Expression list, Function<Expression, T> reader) {
    List<Expression> elements =
        list == null ? null : attempt(list.range(), () -> Expressions.list(list));
    List<T> results = new ArrayList<>();
    for (Expression element : elements == null ? List.<Expression>of() : elements) {
      T result = attempt(element.range(), () -> reader.apply(element));
      if (result != null) {
        results.add(result);
      }
    }
    return List.copyOf(results);
  }

  /** The well-formed references of an expression; the others are reported. */
  List<Reference> references(Expression expression) {
    List<Reference> references = new ArrayList<>();
    References found = attempt(expression.range(), () -> References.of(expression));
    for (Traversal traversal : Objects.requireNonNullElse(found, References.NONE).traversals()) {
      Reference reference = attempt(traversal.range(), () -> Reference.parse(traversal));
      if (reference != null) {
        references.add(reference);
      }
    }
    return references;
  }

  /** A constant bool, or {@code otherwise} if none is written. */
  boolean flag(@Nullable Expression expression, boolean otherwise) {
    Value value = constant(expression, Type.BOOL);
    return value == null ? otherwise : value.asBool();
  }

  /** A constant string, or "" if none is written. */
  String text(@Nullable Expression expression) {
    Value value = constant(expression, Type.STRING);
    return value == null ? "" : value.asString();
  }

  private @Nullable Value constant(@Nullable Expression expression, Type type) {
    return expression == null
        ? null
        : attempt(expression.range(), () -> present(Evaluator.constant(expression), type));
  }

  /** The value as a known one of a primitive type. */
  static Value present(Value value, Type type) {
    try {
      if (value.isPresent()) {
        return Conversions.convert(value, type);
      }
    } catch (ValueException e) {
      throw unsuitable(type);
    }
    throw unsuitable(type);
  }

  private static DiagnosticException unsuitable(Type type) {
    return failure("Unsuitable value type", "A " + type + " is required here.");
  }

  /** Gives up on a block whose errors have been collected. */
  static DiagnosticException alreadyReported() {
    return new DiagnosticException(List.of());
  }

  /** To be thrown inside {@link #attempt}, which gives it a range. */
  static DiagnosticException failure(String summary, String detail) {
    return Diagnostic.error(summary, detail).exception();
  }
}
