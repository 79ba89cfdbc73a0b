package dev.tenon.testkit.conformance;

import dev.tenon.proto.internal.lifecycle.Members;
import dev.tenon.proto.internal.provider.Context;
import dev.tenon.proto.internal.provider.Kind;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.testkit.conformance.internal.Rule;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** Puts generated configurations of one subject to a provider, and remembers its answers. */
final class Probe {
  private static final int SAMPLED_POSITIONS = 24;
  private static final int SAMPLED_RARITIES = 4;
  private static final int RANDOM_CONFIGS = 12;

  /** The old Go SDK checks all of its types each time that it validates the settings. */
  private static final int TYPES_THAT_MAKE_SETTINGS_SLOW = 100;

  private static final int CASES_FOR_SLOW_SETTINGS = 2;

  /** Each crash costs a launch. */
  private static final int CRASHES_WHILE_SHRINKING = 6;

  private final Subject subject;
  private final Session session;
  private final RuleTally ledger;
  private final Options options;
  private final Map<Value, Answer<Void>> validated = new HashMap<>();
  private final Map<List<Value>, Answer<Results.Planned>> planned = new HashMap<>();
  private final List<ArgumentPosition> positions;
  private final int randomConfigs;
  private final List<Value> samples;
  private final Value base;

  /** {@code given} are the user's own configurations, which help where none can be guessed. */
  Probe(Subject subject, Session session, RuleTally ledger, Options options, List<Value> given) {
    this.subject = subject;
    this.session = session;
    this.ledger = ledger;
    this.options = options;
    boolean slow =
        subject.kind() == null
            && !options.exhaustive()
            && session.schema().names(Kind.RESOURCE).size() > TYPES_THAT_MAKE_SETTINGS_SLOW;
    randomConfigs = slow ? CASES_FOR_SLOW_SETTINGS : RANDOM_CONFIGS;
    List<ArgumentPosition> all = ArgumentPosition.all(subject.block());
    String topic = subject.toString();
    positions =
        Stream.of(
                options.sample(topic, all, slow ? CASES_FOR_SLOW_SETTINGS : SAMPLED_POSITIONS),
                options.sample(
                    topic, all.stream().filter(Probe::hasARuleOfItsOwn).toList(), SAMPLED_RARITIES))
            .flatMap(List::stream)
            .distinct()
            .toList();
    samples = given.stream().map(this::withoutSecrets).toList();
    Value guessed = Baseline.find(subject, this::validate);
    base = firstAccepted(Stream.concat(Stream.of(guessed), samples.stream())).orElse(guessed);
  }

  private static boolean hasARuleOfItsOwn(ArgumentPosition position) {
    return position.has(Attribute.Flag.WRITE_ONLY) || position.isSetWithComputedValues();
  }

  /** Reports show generated configurations whole, so a sample's secrets must not get into one. */
  private Value withoutSecrets(Value sample) {
    Value harmless =
        Members.mapAttributes(
            subject.block(),
            sample,
            (attribute, part) ->
                part.isPresent() && (attribute.sensitive() || attribute.writeOnly())
                    ? Examples.plain(attribute.type(), "", 0)
                    : part);
    return Baseline.repair(subject, harmless, any -> true, this::validate);
  }

  private Optional<Value> firstAccepted(Stream<Value> configs) {
    return configs.filter(config -> validate(config).accepted()).findFirst();
  }

  List<Value> samples() {
    return samples;
  }

  Subject subject() {
    return subject;
  }

  List<ArgumentPosition> positions() {
    return positions;
  }

  /** A configuration, which the provider accepts if any could be found. */
  Value base() {
    return base;
  }

  /** A configuration with a value at the position, which the provider accepts if any is found. */
  Value filled(ArgumentPosition position) {
    Value plain = plainlyFilled(position);
    return firstAccepted(
            Stream.concat(Stream.of(plain), samples.stream().filter(position::isWrittenIn)))
        .orElseGet(
            () ->
                hasARuleOfItsOwn(position)
                    ? Baseline.repair(subject, plain, position::isWrittenIn, this::validate)
                    : plain);
  }

  private Value plainlyFilled(ArgumentPosition position) {
    return position.isWrittenIn(base) ? base : position.put(base, position.plain(0));
  }

  /** Known configurations without zeros or null elements: ordinary ones, then random ones. */
  List<Value> ordinary() {
    Set<Value> configs = new LinkedHashSet<>(List.of(Examples.minimal(subject.block(), 0), base));
    positions.forEach(
        position -> configs.addAll(List.of(plainlyFilled(position), filled(position))));
    Random random = options.random("values of " + subject);
    for (int i = 0; i < randomConfigs && !positions.isEmpty(); i++) {
      Value config = base;
      for (int edits = 1 + random.nextInt(5); edits > 0; edits--) {
        ArgumentPosition position = positions.get(random.nextInt(positions.size()));
        config =
            position.put(
                config,
                position.nested() == null
                    ? Examples.odd(position.type(), random)
                    : position.plain(i));
      }
      configs.add(config);
    }
    return List.copyOf(configs);
  }

  /** The base with a null, a zero or an unknown at each position in turn. */
  List<Value> withEach(Function<Type, Value> special) {
    return positions.stream()
        .flatMap(position -> position.variants(special).map(part -> position.put(base, part)))
        .distinct()
        .toList();
  }

  /** All wholly known configurations. */
  List<Value> known() {
    return Stream.of(ordinary(), withEach(Value::nullOf), withEach(Examples::zero))
        .flatMap(List::stream)
        .distinct()
        .toList();
  }

  Answer<Void> validate(Value config) {
    return validated.computeIfAbsent(config, key -> session.ask(subject.validating(key)));
  }

  Answer<Results.Planned> plan(Value config) {
    return plan(subject.absent(), config);
  }

  Answer<Results.Planned> plan(Value prior, Value config) {
    return planned.computeIfAbsent(List.of(prior, config), key -> planAgain(prior, config));
  }

  Answer<Results.Planned> planAgain(Value prior, Value config) {
    return session.ask(subject.planning(RemoteObject.of(prior), config, Context.TENON));
  }

  /** Whether the provider accepts the configuration, and gives a plan to create it. */
  boolean plans(Value config) {
    return validate(config).accepted() && plan(config).hasResult();
  }

  /** Judges configurations until one breaks the rule, and shrinks that. False if one did. */
  boolean check(Rule rule, List<Value> configs, Function<Value, Verdict> property) {
    for (Value config : ledger.wants(rule) ? configs : List.<Value>of()) {
      Verdict verdict = property.apply(config);
      if (verdict instanceof Verdict.Broken broken) {
        int limit = session.restarts() + CRASHES_WHILE_SHRINKING;
        ledger.record(
            rule,
            subject.toString(),
            Shrinker.shrink(
                subject.block(), config, broken, property, () -> session.restarts() < limit));
        return false;
      }
      ledger.record(rule, subject.toString(), verdict);
    }
    return true;
  }

  /** The same for each position in turn, on a configuration that has a value there. */
  void checkEach(Rule rule, BiFunction<ArgumentPosition, Value, Verdict> property) {
    for (ArgumentPosition position : positions) {
      Function<Value, Verdict> here =
          config -> position.isWrittenIn(config) ? property.apply(position, config) : Verdict.MOOT;
      if (!check(rule, List.of(filled(position)), here)) {
        return;
      }
    }
  }
}
