package dev.tenon.client.internal.cli;

import dev.tenon.client.internal.render.DiagnosticText;
import dev.tenon.client.internal.render.Secrecy;
import dev.tenon.client.internal.render.Style;
import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.text.Quoting;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The surroundings of one command. A JVM cannot change its directory, so every relative path goes
 * through {@link #resolve}.
 *
 * @param directory the working directory after {@code -chdir}, absolute
 * @param startDirectory the one before
 * @param jsonFile that of {@code -json-into}
 */
record Invocation(
    Path directory,
    Path startDirectory,
    Map<String, String> environment,
    Terminal terminal,
    Interrupts interrupts,
    CommandArguments arguments,
    @Nullable PrintWriter jsonFile) {

  Invocation with(Path otherDirectory, CommandArguments otherArguments) {
    return new Invocation(
        otherDirectory,
        startDirectory,
        environment,
        terminal,
        interrupts,
        otherArguments,
        jsonFile);
  }

  Invocation withJsonFile(PrintWriter file) {
    return new Invocation(
        directory, startDirectory, environment, terminal, interrupts, arguments, file);
  }

  /** Whether a person is reading, as without {@code -json}. */
  boolean printsText() {
    return !arguments.isOn(Flags.JSON);
  }

  /** Where JSON goes, if {@code -json} or {@code -json-into} asks for it. */
  Optional<PrintWriter> json() {
    return printsText() ? Optional.ofNullable(jsonFile) : Optional.of(out());
  }

  Workplace place() {
    return new Workplace(directory, environment);
  }

  Path resolve(String path) {
    return directory.resolve(path);
  }

  /** An environment variable; one that is empty counts as unset. */
  Optional<String> variable(String name) {
    return place().variable(name);
  }

  /** {@code .terraform}, or {@code TF_DATA_DIR}. */
  Path dataDirectory() {
    return place().dataDirectory();
  }

  /** Buffered: flush it before waiting for anything. */
  PrintWriter out() {
    return terminal.out();
  }

  PrintWriter err() {
    return terminal.err();
  }

  BufferedReader in() {
    return terminal.in();
  }

  Style style() {
    Optional<String> columns =
        variable("COLUMNS").filter(text -> text.matches("[2-9][0-9]|[1-9][0-9]{2}"));
    boolean fitted = terminal.isInteractive() && columns.isPresent();
    return new Style(
        colour(), fitted ? Integer.parseInt(columns.orElseThrow()) - 1 : Style.DEFAULT_WIDTH);
  }

  Secrecy secrecy() {
    return arguments.isOn(Flags.SHOW_SENSITIVE) ? Secrecy.LIFTED : Secrecy.KEPT;
  }

  boolean colour() {
    return (terminal.isInteractive() || isOn("FORCE_COLOR") || isOn("CLICOLOR_FORCE"))
        && !arguments.isOn(Flags.NO_COLOR)
        && variable("NO_COLOR").isEmpty();
  }

  private boolean isOn(String name) {
    return variable(name).filter(text -> !text.matches("(?i)0|false")).isPresent();
  }

  /** Whether to leave out advice on what to type next. */
  boolean inAutomation() {
    return variable("TF_IN_AUTOMATION").isPresent();
  }

  boolean mayAsk() {
    String allowed = variable("TF_INPUT").orElse("true");
    return arguments.isOn(Flags.INPUT)
        && printsText()
        && !allowed.equals("0")
        && !allowed.equalsIgnoreCase("false");
  }

  /** Puts a question; empty if asking is not allowed or the input has ended. */
  Optional<String> ask(String question, boolean secret) {
    if (!mayAsk()) {
      return Optional.empty();
    }
    out().print(Quoting.printable(question) + "\n\n  Enter a value: ");
    terminal.flush();
    try {
      String answer = secret ? terminal.readSecret() : in().readLine();
      out().println();
      return Optional.ofNullable(answer);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether the answer to the question is exactly "yes". */
  boolean confirm(String question) {
    return ask(question + "\n  Only 'yes' will be accepted.", false)
        .filter(answer -> answer.strip().equals("yes"))
        .isPresent();
  }

  /** Prints errors on standard error and warnings on standard output. */
  void report(List<Diagnostic> diagnostics) {
    if (diagnostics.isEmpty()) {
      return;
    }
    DiagnosticText.Warnings warnings =
        arguments.isOn(Flags.COMPACT_WARNINGS)
            ? DiagnosticText.Warnings.COMPACT
            : arguments.isOn(Flags.CONSOLIDATE_WARNINGS)
                ? DiagnosticText.Warnings.CONSOLIDATED
                : DiagnosticText.Warnings.ALL;
    terminal.flush();
    DiagnosticText.print(diagnostics, warnings, style(), out(), err());
    terminal.flush();
  }

  /** Prints a warning at once, on standard error, where it spoils no output that is parsed. */
  void notify(Diagnostic notice) {
    err().print(DiagnosticText.of(notice, style()));
    terminal.flush();
  }
}
