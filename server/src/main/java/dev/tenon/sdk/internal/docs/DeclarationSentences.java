package dev.tenon.sdk.internal.docs;

import static java.util.stream.Collectors.joining;

import dev.tenon.proto.internal.codec.JsonCodec;
import dev.tenon.sdk.AtLeastOneOf;
import dev.tenon.sdk.ConflictsWith;
import dev.tenon.sdk.ExactlyOneOf;
import dev.tenon.sdk.IgnoreCase;
import dev.tenon.sdk.Matches;
import dev.tenon.sdk.OneOf;
import dev.tenon.sdk.Range;
import dev.tenon.sdk.RequiredWith;
import dev.tenon.sdk.Size;
import dev.tenon.sdk.internal.binding.Codec;
import dev.tenon.sdk.internal.binding.EnvironmentSettings;
import dev.tenon.sdk.internal.binding.Member;
import dev.tenon.sdk.internal.binding.MemberTrait;
import dev.tenon.sdk.internal.binding.Names;
import dev.tenon.sdk.internal.binding.RecordSchema;
import dev.tenon.sdk.internal.constraint.Constraints;
import dev.tenon.value.Value;
import java.lang.annotation.Annotation;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Says in sentences what the declarations of a record or a component mean for users. */
final class DeclarationSentences {
  private final RecordSchema shape;
  private final StringJoiner sentences = new StringJoiner(" ");

  private DeclarationSentences(RecordSchema shape) {
    this.shape = shape;
  }

  static String on(RecordSchema shape) {
    return Stream.concat(
            Stream.of(onOwn(shape, false)),
            shape.inlined().stream().map(part -> onOwn(part.shape(), part.isOptional())))
        .filter(text -> !text.isEmpty())
        .collect(joining(" "));
  }

  private static String onOwn(RecordSchema shape, boolean isOptional) {
    DeclarationSentences notes = new DeclarationSentences(shape);
    if (shape.isChoice()) {
      notes.add(
          isOptional ? "Set at most one of" : "Set exactly one of",
          shape.members().stream().map(Member::javaName).toArray(String[]::new));
    }
    Class<?> record = shape.javaClass();
    for (ExactlyOneOf rule : record.getAnnotationsByType(ExactlyOneOf.class)) {
      notes.add("Set exactly one of", rule.value());
    }
    for (AtLeastOneOf rule : record.getAnnotationsByType(AtLeastOneOf.class)) {
      notes.add("Set at least one of", rule.value());
    }
    for (ConflictsWith rule : record.getAnnotationsByType(ConflictsWith.class)) {
      notes.add("Set at most one of", rule.value());
    }
    for (RequiredWith rule : record.getAnnotationsByType(RequiredWith.class)) {
      notes.add("Set all or none of", rule.value());
    }
    return notes.sentences.toString();
  }

  static String on(Member member, RecordSchema owner) {
    DeclarationSentences notes = new DeclarationSentences(owner);
    notes.addValues(member);
    for (ConflictsWith rule : member.component().getAnnotationsByType(ConflictsWith.class)) {
      notes.add("Conflicts with", rule.value());
    }
    for (RequiredWith rule : member.component().getAnnotationsByType(RequiredWith.class)) {
      notes.add("Needs", rule.value());
    }
    if (!member.variables().isEmpty()) {
      String source =
          EnvironmentSettings.phrase(
              member.variables().stream().map(it -> code(List.of(it))).toList());
      String verb = member.has(MemberTrait.REQUIRED) ? "must come" : "comes";
      notes.sentences.add("If it is left out, it " + verb + " from " + source + ".");
    }
    if (member.defaultValue() != null && !member.has(MemberTrait.SENSITIVE)) {
      notes.sentences.add("The default is `" + JsonCodec.text(member.defaultValue()) + "`.");
    }
    notes.addIf(member.has(MemberTrait.KEY), "It identifies the member.");
    notes.addIf(member.has(MemberTrait.REPLACES), "Changing it replaces the object.");
    notes.addIf(member.has(MemberTrait.MAY_GO_UNSTORED), "Tenon allows it in `no_store`.");
    return notes.sentences.toString();
  }

  static String code(List<String> words) {
    return words.stream().map(word -> "`" + word + "`").collect(joining(", "));
  }

  private void addValues(Member member) {
    if (member.codec().bare() instanceof Codec.Many many) {
      addConstants("Each key is one of ", many.key().javaClass());
    }
    addConstants("One of ", member.codec().leaf().javaClass());
    addIf(member.component().isAnnotationPresent(IgnoreCase.class), "Case is ignored.");
    for (Annotation annotation : member.component().getAnnotations()) {
      if (annotation instanceof OneOf oneOf) {
        sentences.add("One of " + code(List.of(oneOf.value())) + ".");
      } else if (annotation instanceof Matches matches) {
        sentences.add("Must match `" + matches.value() + "`.");
      } else if (annotation instanceof Range range) {
        addIf(Double.isFinite(range.min()), "At least " + Value.of(range.min()) + ".");
        addIf(Double.isFinite(range.max()), "At most " + Value.of(range.max()) + ".");
      } else if (annotation instanceof Size size) {
        addIf(size.min() > 0, "Its length is at least " + size.min() + ".");
        addIf(size.max() < Integer.MAX_VALUE, "Its length is at most " + size.max() + ".");
      }
    }
  }

  private void addConstants(String opening, Class<?> type) {
    Object[] constants = type.getEnumConstants();
    if (constants != null) {
      sentences.add(
          opening + code(Stream.of(constants).map(it -> Names.of((Enum<?>) it)).toList()) + ".");
    }
  }

  private void addIf(boolean holds, String sentence) {
    if (holds) {
      sentences.add(sentence);
    }
  }

  private void add(String opening, String[] javaNames) {
    List<String> names =
        Stream.of(javaNames).map(name -> Constraints.written(shape, name)).toList();
    sentences.add(opening + " " + code(names) + ".");
  }
}
