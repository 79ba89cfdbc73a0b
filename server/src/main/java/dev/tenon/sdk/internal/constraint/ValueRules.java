package dev.tenon.sdk.internal.constraint;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.lifecycle.SetPairing;
import dev.tenon.proto.internal.values.Numbers;
import dev.tenon.sdk.IgnoreCase;
import dev.tenon.sdk.Matches;
import dev.tenon.sdk.OneOf;
import dev.tenon.sdk.Range;
import dev.tenon.sdk.Size;
import dev.tenon.sdk.internal.binding.Codec;
import dev.tenon.sdk.internal.binding.DeclarationErrors;
import dev.tenon.sdk.internal.binding.Member;
import dev.tenon.sdk.internal.binding.MemberTrait;
import dev.tenon.sdk.internal.binding.Names;
import dev.tenon.sdk.internal.binding.NestedRecords;
import dev.tenon.sdk.internal.binding.RecordSchema;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The constraints that annotations put on one component's own value. */
final class ValueRules {
  private ValueRules() {}

  static List<Rule> declaredOn(Member member, DeclarationErrors mistakes) {
    List<Rule> rules = new ArrayList<>();
    for (Annotation annotation : member.component().getAnnotations()) {
      if (annotation instanceof Size size) {
        rules.add(size(size, member, mistakes));
      } else if (annotation instanceof Range range) {
        mistakes.addIf(range.min() > range.max(), member, "@Range has min above max.");
        rules.add(onLeaves(range(range), Type.NUMBER, annotation, member, mistakes));
      } else if (annotation instanceof Matches matches) {
        Rule rule = matches(matches.value(), member, mistakes);
        rules.add(onLeaves(rule, Type.STRING, annotation, member, mistakes));
      } else if (annotation instanceof OneOf oneOf) {
        mistakes.addIf(oneOf.value().length == 0, member, "@OneOf allows nothing.");
        Rule rule =
            oneOf(List.of(oneOf.value()), member.component().isAnnotationPresent(IgnoreCase.class));
        rules.add(onLeaves(rule, Type.STRING, annotation, member, mistakes));
      }
    }

    NestedRecords nest = member.nest();
    if (nest != null && !nest.schema().keys().isEmpty() && member.has(MemberTrait.CONFIGURABLE)) {
      rules.add(distinctKeys(nest.shape()));
    }
    return rules;
  }

  private static Rule onLeaves(
      Rule rule, Type wanted, Annotation annotation, Member member, DeclarationErrors mistakes) {
    if (!member.codec().leaf().type().equals(wanted)) {
      String name = annotation.annotationType().getSimpleName();
      mistakes.add(member, "@" + name + " is for a " + wanted + " or a collection of them.");
    }
    int depth = 0;
    for (Codec at = member.codec(); at.bare() instanceof Codec.Many many; at = many.element()) {
      depth++;
    }
    return rule.forElements(depth);
  }

  private static Rule size(Size size, Member member, DeclarationErrors mistakes) {
    boolean isText = member.codec().type().equals(Type.STRING);
    mistakes.addIf(
        !isText && !(member.codec().bare() instanceof Codec.Many),
        member,
        "@Size is for a string or a collection.");
    int min = size.min();
    int max = size.max();
    mistakes.addIf(min > max, member, "@Size has min above max.");
    String wanted =
        bounds(min > 0 ? Value.of(min) : null, max < Integer.MAX_VALUE ? Value.of(max) : null);
    return (value, place) -> {
      int most =
          isText
              ? length(member.codec().bare(), value)
              : value.hasEntries() ? value.entries().size() : value.elements().size();
      // Unknown members of a set may turn out equal.
      int least = value.isSet() && !value.isWhollyKnown() ? Math.min(most, 1) : most;
      if (most < min || least > max) {
        place.error("must have a length " + wanted + (place.secret() ? "" : ", not " + most));
      }
    };
  }

  /** Bytes count as bytes, unless the text does not decode. */
  private static int length(Codec codec, Value text) {
    return codec.javaClass() == byte[].class
            && AuthorChecks.decoded(codec, text).orElse(null) instanceof byte[] bytes
        ? bytes.length
        : text.asString().codePointCount(0, text.asString().length());
  }

  private static Rule range(Range range) {
    Value min = Value.of(range.min());
    Value max = Value.of(range.max());
    String wanted = bounds(min.isInfinite() ? null : min, max.isInfinite() ? null : max);
    return (value, place) -> {
      if (Numbers.compare(value, min) < 0 || Numbers.compare(value, max) > 0) {
        place.refuse(value, "must be a number " + wanted);
      }
    };
  }

  private static String bounds(@Nullable Value min, @Nullable Value max) {
    if (min != null && max != null) {
      return "from " + min + " to " + max;
    }
    return min != null ? "of at least " + min : "of at most " + max;
  }

  private static Rule matches(String regex, Member member, DeclarationErrors mistakes) {
    try {
      Pattern pattern = Pattern.compile(regex);
      return (value, place) -> {
        if (!pattern.matcher(value.asString()).matches()) {
          place.refuse(value, "must match " + regex);
        }
      };
    } catch (PatternSyntaxException malformed) {
      mistakes.add(member, "@Matches has a bad pattern: " + malformed.getDescription());
      return (value, place) -> {};
    }
  }

  private static Rule oneOf(List<String> allowed, boolean ignoresCase) {
    return (value, place) -> {
      String text = value.asString();
      if (allowed.stream().noneMatch(ignoresCase ? text::equalsIgnoreCase : text::equals)) {
        place.refuse(value, "must be one of " + Names.quoted(allowed));
      }
    };
  }

  private static Rule distinctKeys(RecordSchema shape) {
    List<Member> keys = shape.members().stream().filter(it -> it.has(MemberTrait.KEY)).toList();
    return (set, place) -> {
      Set<List<Object>> seen = new HashSet<>();
      for (Value member : set.elements()) {
        if (SetPairing.key(shape.keys(), member).isPresent()
            && !seen.add(keys.stream().map(it -> it.meaning(it.in(member))).toList())) {
          String key =
              keys.stream()
                  .map(
                      it ->
                          place.secret()
                              ? "the same " + it.name()
                              : it.name() + " = " + it.orDefault(it.in(member)))
                  .collect(Collectors.joining(", "));
          place.add(
              Diagnostic.error(
                  "Duplicate key",
                  place.name() + " has several members with " + key + ". Give each its own key."));
        }
      }
    };
  }
}
