package dev.tenon.client.internal.cli;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.diagnostic.Suggestions;
import dev.tenon.proto.internal.text.GoDurations;
import dev.tenon.proto.internal.text.Quoting;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The words after a command's name, read by the rules of Go's flag package, which Terraform users
 * know. They are not read by picocli, whose classes are too old for the JVM's class archive and add
 * some 150 ms to every start; it writes the help and the completion script.
 */
final class CommandArguments {
  /** One use of a flag. */
  record Given(Flag flag, String value) {}

  private final List<Given> given = new ArrayList<>();
  private final List<String> operands = new ArrayList<>();

  private CommandArguments() {}

  static CommandArguments parse(String command, Syntax syntax, List<String> words) {
    CommandArguments parsed = new CommandArguments();
    Deque<String> rest = new ArrayDeque<>(words);
    while (!rest.isEmpty()) {
      String word = rest.remove();
      if (word.equals("--")) {
        parsed.operands.addAll(rest);
        rest.clear();
      } else if (word.length() > 1 && word.startsWith("-") && !parsed.awaitsOperand(syntax, word)) {
        parsed.given.add(readFlag(command, syntax, word, rest));
      } else {
        parsed.operands.add(word);
      }
    }
    int count = parsed.operands.size();
    if (count < syntax.fewest() || count > syntax.most()) {
      throw Diagnostic.error(
              (count < syntax.fewest() ? "Too few" : "Too many") + " command line arguments",
              syntax.most() == 0
                  ? "\"tenon %s\" takes only flags. To work in another directory, put -chdir=DIR before the command."
                      .formatted(command)
                  : "Expected: tenon %s [flags] %s".formatted(command, syntax.operands()))
          .exception();
    }
    return parsed;
  }

  /** After its first operand, a command that lacks another takes one such as the id "-1". */
  private boolean awaitsOperand(Syntax syntax, String word) {
    String name = word.replaceAll("^--?|=.*", "");
    return !operands.isEmpty()
        && operands.size() < syntax.fewest()
        && syntax.flags().stream().noneMatch(flag -> flag.name().equals(name));
  }

  private static Given readFlag(String command, Syntax syntax, String word, Deque<String> rest) {
    int equals = word.indexOf('=');
    String name =
        word.substring(word.startsWith("--") ? 2 : 1, equals < 0 ? word.length() : equals);
    Flag flag = find(command, syntax, name);
    String attached = equals < 0 ? null : word.substring(equals + 1);
    if (flag.kind() == Flag.Kind.REFUSED) {
      throw Diagnostic.error("Unsupported flag " + flag, flag.help()).exception();
    }
    if (flag.kind() == Flag.Kind.TOGGLE) {
      return new Given(flag, attached == null ? "true" : truth(flag, attached));
    }
    if (attached == null && rest.isEmpty()) {
      throw invalid(flag, "It needs a value, as in " + flag + "=" + flag.label() + ".");
    }
    return new Given(flag, attached == null ? rest.remove() : attached);
  }

  private static Flag find(String command, Syntax syntax, String name) {
    for (Flag flag : syntax.flags()) {
      if (flag.name().equals(name)) {
        return flag;
      }
    }
    if (name.equals(Flags.JSON_INTO.name()) || name.equals(Flags.JSON.name())) {
      return Flag.refused(name, "In Tenon this command does not take it.");
    }
    if (name.equals("chdir")) {
      throw Diagnostic.error(
              "Misplaced flag -chdir", "It goes before the command: tenon -chdir=DIR " + command)
          .exception();
    }
    List<String> known = syntax.flags().stream().map(Flag::toString).toList();
    throw Diagnostic.error(
            "Unknown flag -" + name,
            "\"tenon %s -help\" lists the flags of this command.".formatted(command)
                + Suggestions.didYouMean("-" + name, known))
        .exception();
  }

  private static String truth(Flag flag, String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "1", "t", "true" -> "true";
      case "0", "f", "false" -> "false";
      default -> throw invalid(flag, "Expected true or false, not " + Quoting.quote(text) + ".");
    };
  }

  static DiagnosticException invalid(Flag flag, String detail) {
    return Diagnostic.error("Invalid value for " + flag, detail).exception();
  }

  static DiagnosticException conflict(Flag one, Flag other) {
    return Diagnostic.error(
            "Incompatible flags", one + " and " + other + " cannot be used together.")
        .exception();
  }

  void requireAtMostOneOn(Flag... toggles) {
    List<Flag> on = Stream.of(toggles).filter(this::isOn).toList();
    if (on.size() > 1) {
      throw conflict(on.get(0), on.get(1));
    }
  }

  List<String> operands() {
    return operands;
  }

  boolean has(Flag flag) {
    return !all(flag).isEmpty();
  }

  boolean isOn(Flag flag) {
    return value(flag).equals("true");
  }

  /** The last value given, or the flag's fallback. */
  String value(Flag flag) {
    List<String> values = all(flag);
    return values.isEmpty() ? flag.fallback() : values.get(values.size() - 1);
  }

  Optional<String> optional(Flag flag) {
    return value(flag).isEmpty() ? Optional.empty() : Optional.of(value(flag));
  }

  List<String> all(Flag flag) {
    List<String> values = new ArrayList<>();
    for (Given use : given) {
      if (use.flag().name().equals(flag.name())) {
        values.add(use.value());
      }
    }
    return values;
  }

  /** Every use of a flag, in the order of the command line. */
  List<Given> inOrder() {
    return given;
  }

  static int positiveNumber(Flag flag, String text) {
    if (!text.matches("0*[1-9][0-9]{0,8}")) {
      throw invalid(flag, "Expected a whole number from 1 up, not " + Quoting.quote(text) + ".");
    }
    return Integer.parseInt(text);
  }

  /** A value such as {@code 90s} or {@code 1m30s}. */
  Duration duration(Flag flag) {
    String text = value(flag);
    try {
      return GoDurations.parse(text);
    } catch (IllegalArgumentException malformed) {
      throw invalid(flag, "Expected a time such as 30s or 5m, not " + Quoting.quote(text) + ".");
    }
  }
}
