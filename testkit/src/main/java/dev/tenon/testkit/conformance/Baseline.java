package dev.tenon.testkit.conformance;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Looks for a configuration that a provider accepts, since a schema does not show its constraints.
 * It follows the errors: they name the arguments at fault, and often list the allowed values.
 */
final class Baseline {
  private static final int MAX_ATTEMPTS = 80;
  private static final int LONGEST_GUESS = 256;
  private static final Pattern QUOTED = Pattern.compile("\"([\\w.:/-]{1,60})\\\\?\"");
  private static final Pattern NUMBER = Pattern.compile("\\b\\d{1,6}\\b");

  private Baseline() {}

  /** The configuration with the fewest errors that was found. */
  static Value find(Subject subject, Function<Value, Answer<Void>> validate) {
    return repair(subject, Examples.minimal(subject.block(), 0), any -> true, validate);
  }

  /** The same from another start, among the configurations that are {@code wanted}. */
  static Value repair(
      Subject subject,
      Value start,
      Predicate<Value> wanted,
      Function<Value, Answer<Void>> validate) {
    List<ArgumentPosition> positions = ArgumentPosition.all(subject.block());
    Value best = start;
    Answer<Void> answer = validate.apply(best);
    Iterator<Value> candidates = repairs(positions, best, answer).filter(wanted).iterator();
    for (int i = 0; i < MAX_ATTEMPTS && answer.refused() && candidates.hasNext(); i++) {
      Value candidate = candidates.next();
      Answer<Void> next = validate.apply(candidate);
      if (!next.broke() && next.errors().size() < answer.errors().size()) {
        best = candidate;
        answer = next;
        candidates = repairs(positions, best, answer).filter(wanted).iterator();
      }
    }
    return best;
  }

  private static Stream<Value> repairs(
      List<ArgumentPosition> positions, Value config, Answer<Void> answer) {
    Set<Value> plain = new LinkedHashSet<>();
    Set<Value> guessed = new LinkedHashSet<>();
    for (Diagnostic error : answer.errors()) {
      String text = Display.of(error);
      Set<String> words = Set.copyOf(Arrays.asList(text.split("\\W+")));
      for (ArgumentPosition position : positions) {
        ArgumentPosition outer = position.outer();
        if (words.contains(position.name()) && (outer == null || words.contains(outer.name()))) {
          plain.add(position.put(config, position.plain(0)));
          guesses(position.type(), text).forEach(it -> guessed.add(position.put(config, it)));
          if (!position.isRequired() && position.isWrittenIn(config)) {
            guessed.add(position.put(config, position.omitted()));
          }
        }
      }
    }
    plain.addAll(guessed);
    plain.remove(config);
    return plain.stream();
  }

  private static Stream<Value> guesses(Type type, String error) {
    if (type instanceof Type.CollectionOf collection) {
      return guesses(collection.element(), error)
          .map(it -> Examples.collect(collection, List.of(it)));
    }
    if (type.equals(Type.NUMBER)) {
      return numbersIn(error).map(it -> Value.of((long) it));
    }
    if (!type.equals(Type.STRING)) {
      return Stream.of();
    }
    return Stream.of(
            QUOTED.matcher(error).results().limit(4).map(it -> it.group(1)),
            Examples.formats(),
            Stream.of("other", "OTHER"),
            numbersIn(error).filter(it -> it > 0 && it <= LONGEST_GUESS).map("a"::repeat))
        .flatMap(texts -> texts)
        .map(Value::of);
  }

  private static Stream<Integer> numbersIn(String error) {
    return NUMBER.matcher(error).results().limit(3).map(it -> Integer.valueOf(it.group()));
  }
}
