package dev.tenon.testkit.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.client.internal.render.DiagnosticText;
import dev.tenon.client.internal.render.Style;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.plugin.Networking;
import dev.tenon.testkit.conformance.internal.Rule;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tenon conform}. */
@Command(
    name = "tenon conform",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Checks a provider against the protocol, rule by rule.",
    footer = "%nExits with 0 if no rule fails, 1 if one does, and 2 if the check cannot be made.")
final class ConformCommand {
  private static final int CANNOT_CHECK = 2;

  @Parameters(paramLabel = "EXECUTABLE", arity = "0..1", description = "The provider.")
  @Nullable Path executable;

  @Option(
      names = {"-live", "--live"},
      paramLabel = "FILE",
      description =
          "Also create, change and delete the real objects of these samples. Implies -settings.")
  @Nullable Path samples;

  @Option(
      names = {"-settings", "--settings"},
      paramLabel = "FILE",
      description =
          "Configure the provider by this file before planning generated values, which may then reach its service.")
  @Nullable Path settings;

  @Option(
      names = {"-rule", "--rule"},
      paramLabel = "NAME",
      description = "Check only this rule. Repeatable.")
  List<String> rules = new ArrayList<>();

  @Option(
      names = {"-type", "--type"},
      paramLabel = "NAME",
      description = "Send values only to this type or function. Repeatable.")
  List<String> types = new ArrayList<>();

  @Option(
      names = {"-all", "--all"},
      description = "Try every type and attribute, not a sample.")
  boolean all;

  @Option(
      names = {"-seed", "--seed"},
      paramLabel = "N",
      description = "Sample and generate with this seed. The default is 0.")
  long seed;

  @Option(
      names = {"-json", "--json"},
      description = "Print JSON.")
  boolean json;

  @Option(
      names = {"-junit-xml", "--junit-xml"},
      paramLabel = "FILE",
      description = "Also write JUnit XML.")
  @Nullable Path junitXml;

  @Option(
      names = {"-list", "--list"},
      description = "Print the rules.")
  boolean list;

  @Option(
      names = {"-h", "-help", "--help"},
      description = "Print this help.")
  boolean help;

  private ConformCommand() {}

  public static void main(String[] words) {
    System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
    System.setProperty("slf4j.internal.verbosity", "WARN");
    Networking.ownProcess();
    System.exit(
        run(
            words,
            new PrintWriter(System.out, true, UTF_8),
            new PrintWriter(System.err, true, UTF_8)));
  }

  static int run(String[] words, PrintWriter out, PrintWriter err) {
    ConformCommand command = new ConformCommand();
    CommandLine parser =
        new CommandLine(command)
            .setExpandAtFiles(false)
            .setPosixClusteredShortOptionsAllowed(false);
    try {
      parser.parseArgs(words);
      if (command.help) {
        parser.usage(out);
      } else if (command.list) {
        Stream.of(Rule.values()).forEach(rule -> out.printf("%-31s%s%n", rule, rule.expectation()));
      } else {
        return command.check(out);
      }
      return 0;
    } catch (CommandLine.ParameterException | IllegalArgumentException e) {
      err.println("Error: " + Display.text(String.valueOf(e.getMessage())));
      err.println("Run \"tenon conform -help\" for the usage.");
    } catch (DiagnosticException e) {
      DiagnosticText.print(
          e.diagnostics(),
          DiagnosticText.Warnings.ALL,
          new Style(false, Style.DEFAULT_WIDTH),
          err,
          err);
    } catch (IOException e) {
      err.println("Error: The JUnit XML cannot be written: " + Display.text(e.toString()));
    } finally {
      out.flush();
      err.flush();
    }
    return CANNOT_CHECK;
  }

  private int check(PrintWriter out) throws IOException {
    if (executable == null) {
      throw new IllegalArgumentException("Name the provider's executable.");
    }
    Set<Rule> chosen = rules.isEmpty() ? Options.DEFAULT.rules() : Rule.named(rules);
    Report report =
        Suite.run(
            Candidate.launched(executable, Path.of(".")),
            new Options(seed, all, chosen, types, settings, samples));
    out.print(json ? report.json() : report.text());
    if (junitXml != null) {
      Files.writeString(junitXml, report.junitXml());
    }
    return report.failedRules().isEmpty() ? 0 : 1;
  }
}
