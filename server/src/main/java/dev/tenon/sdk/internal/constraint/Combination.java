package dev.tenon.sdk.internal.constraint;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.text.Quoting;
import dev.tenon.sdk.AtLeastOneOf;
import dev.tenon.sdk.ConflictsWith;
import dev.tenon.sdk.ExactlyOneOf;
import dev.tenon.sdk.RequiredWith;
import dev.tenon.sdk.internal.binding.DeclarationErrors;
import dev.tenon.sdk.internal.binding.Member;
import dev.tenon.sdk.internal.binding.Names;
import dev.tenon.sdk.internal.binding.RecordSchema;
import dev.tenon.sdk.internal.binding.Slot;
import dev.tenon.value.Value;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A rule about which of several components are set. With a trigger, that is the first of them. */
record Combination(Kind kind, List<Reference> references) implements Rule {
  enum Kind {
    EXACTLY_ONE,
    AT_LEAST_ONE,
    AT_MOST_ONE,
    ALL_OR_NONE,
    FIRST_EXCLUDES_REST,
    FIRST_NEEDS_REST
  }

  /** The rules on a record, on its components, and on what is inlined in it. */
  static List<Rule> declaredIn(RecordSchema shape, DeclarationErrors mistakes) {
    List<Rule> rules = new ArrayList<>();
    Reader reader = new Reader(shape, mistakes, rules);
    reader.readWhole(false);
    for (Slot.Inlined part : shape.inlined()) {
      new Reader(part.shape(), mistakes, rules).readWhole(part.isOptional());
    }
    for (Member member : shape.members()) {
      reader.read(member, ConflictsWith.class, ConflictsWith::value, Kind.FIRST_EXCLUDES_REST);
      reader.read(member, RequiredWith.class, RequiredWith::value, Kind.FIRST_NEEDS_REST);
    }
    return rules;
  }

  private record Reader(RecordSchema shape, DeclarationErrors mistakes, List<Rule> rules) {
    void readWhole(boolean isOptional) {
      if (shape.isChoice()) {
        List<Reference> all =
            shape.members().stream().map(it -> new Reference(List.of(it))).toList();
        rules.add(new Combination(isOptional ? Kind.AT_MOST_ONE : Kind.EXACTLY_ONE, all));
      }
      read(null, ExactlyOneOf.class, ExactlyOneOf::value, Kind.EXACTLY_ONE);
      read(null, AtLeastOneOf.class, AtLeastOneOf::value, Kind.AT_LEAST_ONE);
      read(null, ConflictsWith.class, ConflictsWith::value, Kind.AT_MOST_ONE);
      read(null, RequiredWith.class, RequiredWith::value, Kind.ALL_OR_NONE);
    }

    /** Without a trigger, the rules are those on the record. */
    <A extends Annotation> void read(
        @Nullable Member trigger, Class<A> type, Function<A, String[]> named, Kind kind) {
      AnnotatedElement element = trigger == null ? shape.javaClass() : trigger.component();
      for (A annotation : element.getAnnotationsByType(type)) {
        List<String> names = new ArrayList<>(List.of(named.apply(annotation)));
        if (trigger != null) {
          names.add(0, trigger.javaName());
        }
        Consumer<String> refuse =
            what -> mistakes.add(element, "@" + type.getSimpleName() + " names " + what);
        if (names.size() < 2 || Set.copyOf(names).size() < names.size()) {
          refuse.accept("too few components, or one of them twice.");
        }
        List<Reference> references = new ArrayList<>();
        names.forEach(name -> Reference.resolve(shape, name, refuse).ifPresent(references::add));
        if (kind == Kind.FIRST_EXCLUDES_REST && references.size() == 2) {
          // Two components that name each other then give the same error, which is shown once.
          references.sort(Comparator.comparing(Reference::toString));
        }
        rules.add(new Combination(kind, references));
      }
    }
  }

  @Override
  public void check(Value object, RuleContext place) {
    List<Member> named = references.stream().flatMap(it -> it.members().stream()).toList();
    place.mentioningVariables(named, () -> judge(object, place));
  }

  private void judge(Value object, RuleContext place) {
    List<Reference.State> states = references.stream().map(it -> it.stateIn(object)).toList();
    int set = Collections.frequency(states, Reference.State.SET);
    int unset = Collections.frequency(states, Reference.State.UNSET);
    boolean none = unset == states.size();
    boolean first = states.get(0) == Reference.State.SET;
    boolean broken =
        switch (kind) {
          case EXACTLY_ONE -> set > 1 || none;
          case AT_LEAST_ONE -> none;
          case AT_MOST_ONE -> set > 1;
          case ALL_OR_NONE -> set > 0 && unset > 0;
          case FIRST_EXCLUDES_REST -> first && set > 1;
          case FIRST_NEEDS_REST -> first && unset > 0;
        };
    if (broken && (none || kind == Kind.ALL_OR_NONE || kind == Kind.FIRST_NEEDS_REST)) {
      place.missing(complaint(set));
    } else if (broken) {
      place.add(
          Diagnostic.error("Conflicting arguments", place.name() + " " + complaint(set) + "."));
    }
  }

  private String complaint(int set) {
    List<String> names = references.stream().map(Reference::toString).toList();
    String all = Names.quoted(names);
    String first = Quoting.quote(names.get(0));
    String rest = Names.quoted(names.subList(1, names.size()));
    String found = ", but sets " + (set == 0 ? "none" : set);
    return switch (kind) {
      case EXACTLY_ONE -> "must set exactly one of " + all + found;
      case AT_LEAST_ONE -> "must set at least one of " + all + found;
      case AT_MOST_ONE -> "may set at most one of " + all + found;
      case ALL_OR_NONE -> "must set all or none of " + all + found;
      case FIRST_EXCLUDES_REST -> "sets " + first + ", which conflicts with " + rest;
      case FIRST_NEEDS_REST -> "sets " + first + ", so it must also set " + rest;
    };
  }
}
