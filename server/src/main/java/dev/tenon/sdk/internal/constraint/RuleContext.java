package dev.tenon.sdk.internal.constraint;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.text.Quoting;
import dev.tenon.sdk.Validator;
import dev.tenon.sdk.internal.binding.EnvironmentSettings;
import dev.tenon.sdk.internal.binding.Member;
import dev.tenon.sdk.internal.binding.MemberTrait;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.util.List;

/**
 * Where in a configuration a rule is judged, and where its findings go.
 *
 * @param secret it is inside a sensitive value, so that the path stops growing and no value shows
 */
record RuleContext(Path path, boolean secret, String subject, List<Diagnostic> found)
    implements Validator.Findings {

  static final String MISSING = "Missing argument";

  RuleContext at(Member member) {
    RuleContext inner = then(new Path.Attribute(member.name()));
    boolean hidden = member.has(MemberTrait.SENSITIVE) || member.has(MemberTrait.PLANNED_ONLY);
    return new RuleContext(inner.path, secret || hidden, subject, found);
  }

  RuleContext then(Path.Step step) {
    return secret ? this : new RuleContext(path.then(step), false, subject, found);
  }

  @Override
  public void error(String message) {
    add(Diagnostic.error("Invalid value", sentence(message)));
  }

  @Override
  public void warn(String message) {
    add(Diagnostic.warning("Doubtful value", sentence(message)));
  }

  void missing(String message) {
    add(Diagnostic.error(MISSING, sentence(message)));
  }

  /** An error that also shows the value, if it may be shown. */
  void refuse(Value value, String message) {
    boolean shown = !secret && value.type().isPrimitive() && value.toString().length() <= 100;
    error(shown ? message + " (found " + Quoting.printable(value.toString()) + ")" : message);
  }

  /** The value will not decode. A parser's own words may quote it, so a secret's are left out. */
  void refuse(Value value, ValueException refusal) {
    String message = String.valueOf(refusal.getMessage());
    refuse(value, secret && message.startsWith("is not valid") ? "is not valid" : message);
  }

  /**
   * Runs a check. What it finds also says which of the members' values users may not have written.
   */
  void mentioningVariables(List<Member> members, Runnable check) {
    int earlier = found.size();
    check.run();
    for (Member member : members) {
      if (found.size() > earlier && !member.variables().isEmpty()) {
        String note =
            " If %s is left out, it comes from %s."
                .formatted(member.name(), EnvironmentSettings.phrase(member.variables()));
        found
            .subList(earlier, found.size())
            .replaceAll(it -> it.withText(it.summary(), it.detail() + note));
      }
    }
  }

  void add(Diagnostic diagnostic) {
    found.add(diagnostic.atPath(path.isRoot() ? null : path));
  }

  /** The object at the top, or the path inside it. */
  String name() {
    return path.isRoot() ? subject : path.toString();
  }

  private String sentence(String message) {
    return name() + " " + message + (message.endsWith(".") ? "" : ".");
  }
}
