package dev.tenon.sdk.internal.constraint;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.sdk.internal.binding.Codec;
import dev.tenon.sdk.internal.binding.DeclarationErrors;
import dev.tenon.sdk.internal.binding.Decoder;
import dev.tenon.sdk.internal.binding.EnvironmentSettings;
import dev.tenon.sdk.internal.binding.Member;
import dev.tenon.sdk.internal.binding.MemberTrait;
import dev.tenon.sdk.internal.binding.NestedRecords;
import dev.tenon.sdk.internal.binding.RecordSchema;
import dev.tenon.sdk.internal.binding.Slot;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All the rules about the values of one schema. A rule over an unknown value waits. */
public final class Constraints {
  private final Rule root;
  private final DeclarationErrors mistakes;

  public Constraints(RecordSchema shape, DeclarationErrors mistakes) {
    this.mistakes = mistakes;
    root = forRecord(shape);
  }

  /** Judges a configuration. Messages call the whole of it {@code subject}. */
  public List<Diagnostic> check(Value config, String subject) {
    List<Diagnostic> found = new ArrayList<>();
    if (config.isPresent()) {
      root.check(config, new RuleContext(Path.ROOT, false, subject, found));
    }
    return found.isEmpty() ? List.of() : found.stream().distinct().toList();
  }

  /**
   * Judges the configuration of an existing object. For {@code ignore_changes}, a host copies
   * stored values into it, so a value that is just as wrong in the stored object is not the user's
   * fault.
   */
  public List<Diagnostic> checkChange(Value prior, Value config, String subject) {
    List<Diagnostic> found = new ArrayList<>(check(config, subject));
    if (found.stream().anyMatch(Diagnostic::isError)) {
      found.removeAll(
          check(prior, subject).stream()
              .filter(it -> it.isError() && !it.summary().equals(RuleContext.MISSING))
              .toList());
    }
    return found;
  }

  /** A rule's dotted path of Java names, which has been checked, as users write it. */
  public static String written(RecordSchema shape, String dotted) {
    return Reference.resolve(shape, dotted, mistake -> {}).orElseThrow().toString();
  }

  private Rule forRecord(RecordSchema shape) {
    List<Rule> rules = new ArrayList<>();
    for (Member member : shape.members()) {
      rules.add(forMember(member));
    }
    rules.addAll(Combination.declaredIn(shape, mistakes));
    List<Rule> own = new ArrayList<>(AuthorChecks.declaredOn(shape.javaClass(), shape, mistakes));
    for (Slot.Inlined part : shape.inlined()) {
      own.addAll(AuthorChecks.declaredOn(part.shape().javaClass(), part.shape(), mistakes));
    }
    return all(rules).thenIfValid(constructs(shape)).thenIfValid(all(own));
  }

  private Rule forMember(Member member) {
    List<Rule> rules = new ArrayList<>(ValueRules.declaredOn(member, mistakes));
    List<Rule> own = AuthorChecks.declaredOn(member.component(), member.codec(), mistakes);
    if (!member.has(MemberTrait.CONFIGURABLE)) {
      mistakes.addIf(
          !rules.isEmpty() || !own.isEmpty(),
          member,
          "constraints judge what users write, not results.");
      return (object, place) -> {};
    }
    rules.add(0, forType(member.codec(), member.nest()));
    Rule all = all(rules).thenIfValid(all(own));
    checkDefault(member, all);
    return (object, place) -> {
      Value value = member.in(object);
      if (value.isPresent()) {
        place.mentioningVariables(List.of(member), () -> all.check(value, place.at(member)));
      } else if (value.isNull() && member.has(MemberTrait.REQUIRED)) {
        String cure =
            member.variables().isEmpty()
                ? "it must not be null"
                : "set it or " + EnvironmentSettings.phrase(member.variables());
        place.at(member).missing("is required, so " + cure);
      }
    };
  }

  private void checkDefault(Member member, Rule rule) {
    Value value = member.defaultValue();
    if (value != null) {
      RuleContext place = new RuleContext(Path.ROOT, false, "", new ArrayList<>()).at(member);
      rule.check(value, place);
      for (Diagnostic found : place.found()) {
        mistakes.addIf(found.isError(), member, "the @Default breaks a rule: " + found.detail());
      }
    }
  }

  private Rule forType(Codec codec, @Nullable NestedRecords nest) {
    if (codec.bare() instanceof Codec.Scalar scalar) {
      return (value, place) -> {
        try {
          Decoder.decode(scalar, value);
        } catch (ValueException refusal) {
          place.refuse(value, refusal);
        }
      };
    }
    if (!(codec.bare() instanceof Codec.Many many)) {
      return forRecord((RecordSchema) codec.bare());
    }
    Rule parts = all(List.of(forKeys(many), forElements(many, nest)));
    return many.isSorted() ? parts.thenIfValid(constructs(many)) : parts;
  }

  private static Rule forKeys(Codec.Many many) {
    return (value, place) -> {
      for (String key :
          many.key().javaClass().isEnum() ? value.entries().keySet() : Set.<String>of()) {
        try {
          Decoder.key(many, key, Path.ROOT);
        } catch (ValueException refusal) {
          place.refuse(Value.of(key), refusal);
        }
      }
    };
  }

  private Rule forElements(Codec.Many many, @Nullable NestedRecords nest) {
    Rule each = forType(many.element(), null);
    boolean allowsNull = many.element().isWrappedIn(Codec.Wrapper.OPTIONAL);
    return (value, place) ->
        Parts.forEach(
            value,
            (step, element) -> {
              RuleContext inner = place.then(nest == null ? step : nest.shown(step, element));
              if (element.isPresent()) {
                each.check(element, inner);
              } else if (element.isNull() && !allowsNull) {
                inner.error("must not be null");
              }
            });
  }

  /** A record's own constructor may refuse its arguments, and a sorted set may have no room. */
  private static Rule constructs(Codec shape) {
    return (object, place) -> {
      if (object.isWhollyKnown()) {
        try {
          Decoder.decode(shape, object);
        } catch (ValueException refusal) {
          place.refuse(object, refusal);
        }
      }
    };
  }

  private static Rule all(List<Rule> rules) {
    return (value, place) -> {
      for (Rule rule : rules) {
        rule.check(value, place);
      }
    };
  }
}
