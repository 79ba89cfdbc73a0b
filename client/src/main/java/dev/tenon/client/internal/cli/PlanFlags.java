package dev.tenon.client.internal.cli;

import dev.tenon.client.internal.address.Addresses;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.address.Target;
import dev.tenon.client.internal.hcl.syntax.Parser;
import dev.tenon.client.internal.plan.PlanMode;
import dev.tenon.client.internal.plan.PlanOptions;
import dev.tenon.client.internal.session.Operation;
import dev.tenon.client.internal.session.ParallelismLimits;
import dev.tenon.client.internal.session.SavedPlans;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The flags that say what to plan, which plan, apply, destroy and refresh share. */
final class PlanFlags {
  static final Flag DESTROY = Flag.toggle("destroy", "Plan to destroy every object.");
  static final Flag REFRESH_ONLY =
      Flag.toggle("refresh-only", "Plan only to bring the state in line with the real objects.");
  static final Flag CONCISE = Flag.toggle("concise", "Leave out the progress of each object.");
  private static final Flag PARALLELISM =
      Flag.value(
          "parallelism",
          "[NAME=]N",
          "How many calls may run at once, 10 by default; with NAME, to that provider. Repeatable.");

  private static final Flag REFRESH =
      Flag.onByDefault("refresh", "Trust the state; do not read the real objects.");
  private static final Flag MINIMAL_REFRESH =
      Flag.toggle("minimal-refresh", "Read only the objects that would change as they are stored.");
  private static final Flag TARGET =
      Flag.value("target", "ADDRESS", "Plan only this and what it depends on. Repeatable.");
  private static final Flag TARGET_FILE =
      Flag.value("target-file", "FILE", "Like -target, with one address a line.");
  private static final Flag EXCLUDE =
      Flag.value("exclude", "ADDRESS", "Leave out this and what depends on it. Repeatable.");
  private static final Flag EXCLUDE_FILE =
      Flag.value("exclude-file", "FILE", "Like -exclude, with one address a line.");
  private static final Flag REPLACE =
      Flag.value(
          "replace", "ADDRESS", "Replace this instance even if it has not changed. Repeatable.");
  private static final Flag RESEND =
      Flag.value("resend", "ADDRESS.ATTRIBUTE", "Send this unstored attribute again. Repeatable.");

  private static final Flag ALLOW_DEFERRAL =
      Flag.toggle(
          "allow-deferral", "Leave what cannot be known yet to a later round of the apply.");

  static final Flag ENFORCE_PROTECTION =
      Flag.toggle(
          "enforce-protection",
          "Fail rather than destroy an object that had prevent_destroy and whose block is gone.");

  private PlanFlags() {}

  /** The flags of every command that runs the engine on the state. */
  static Syntax running(String description) {
    return Syntax.of(
            description,
            Flags.VAR,
            Flags.VAR_FILE,
            Flags.INPUT,
            Flags.LOCK,
            Flags.LOCK_TIMEOUT,
            Flags.STATE,
            Flags.STATE_OUT,
            Flags.BACKUP,
            PARALLELISM,
            Flags.IGNORE_REMOTE_VERSION)
        .with(Flags.WARNINGS);
  }

  static Syntax targeting(String description) {
    return running(description)
        .with(
            List.of(
                TARGET,
                TARGET_FILE,
                EXCLUDE,
                EXCLUDE_FILE,
                Flags.JSON,
                Flags.JSON_INTO,
                CONCISE,
                Flags.SHOW_SENSITIVE,
                Flag.refused("deprecation", "Tenon always shows deprecation warnings.")));
  }

  static Syntax planning(String description) {
    return targeting(description)
        .with(
            List.of(
                DESTROY,
                REFRESH_ONLY,
                REFRESH,
                MINIMAL_REFRESH,
                REPLACE,
                RESEND,
                ALLOW_DEFERRAL,
                ENFORCE_PROTECTION,
                Flags.SUMMARY));
  }

  static Operation.Access access(Operation.Purpose purpose, CommandArguments arguments) {
    return new Operation.Access(
        purpose, Sessions.statePaths(arguments), Sessions.lockTimeout(arguments));
  }

  /** Of two limits for the same thing, the later wins. */
  static ParallelismLimits parallelism(CommandArguments arguments) {
    int inAll = ParallelismLimits.USUAL.inAll();
    Map<String, Integer> byName = new TreeMap<>();
    for (String text : arguments.all(PARALLELISM)) {
      int equals = text.indexOf('=');
      if (equals > 0) {
        byName.put(
            text.substring(0, equals),
            CommandArguments.positiveNumber(PARALLELISM, text.substring(equals + 1)));
      } else {
        inAll = CommandArguments.positiveNumber(PARALLELISM, text);
      }
    }
    return new ParallelismLimits(inAll, byName);
  }

  /** The mode that the flags ask for, or else the command's own. */
  static PlanOptions options(Invocation invocation, PlanMode usual, boolean generateConfig)
      throws IOException {
    CommandArguments arguments = invocation.arguments();
    arguments.requireAtMostOneOn(Flags.SUMMARY, Flags.JSON);
    PlanMode mode = arguments.isOn(DESTROY) ? PlanMode.DESTROY : usual;
    if (arguments.isOn(REFRESH_ONLY)) {
      if (mode == PlanMode.DESTROY || !arguments.isOn(REFRESH)) {
        throw CommandArguments.conflict(REFRESH_ONLY, mode == PlanMode.DESTROY ? DESTROY : REFRESH);
      }
      mode = PlanMode.REFRESH_ONLY;
    }
    if (arguments.isOn(MINIMAL_REFRESH)
        && (arguments.isOn(REFRESH_ONLY) || !arguments.isOn(REFRESH))) {
      throw CommandArguments.conflict(
          MINIMAL_REFRESH, arguments.isOn(REFRESH) ? REFRESH_ONLY : REFRESH);
    }
    for (Flag flag : List.of(REPLACE, RESEND)) {
      if (arguments.has(flag) && mode != PlanMode.NORMAL) {
        throw CommandArguments.conflict(flag, mode == PlanMode.DESTROY ? DESTROY : REFRESH_ONLY);
      }
    }
    List<Target> targets = addresses(invocation, TARGET, TARGET_FILE);
    List<Target> excludes = addresses(invocation, EXCLUDE, EXCLUDE_FILE);
    if (!targets.isEmpty() && !excludes.isEmpty()) {
      throw CommandArguments.conflict(TARGET, EXCLUDE);
    }
    List<ResourceInstance> replace =
        arguments.all(REPLACE).stream().map(Addresses::resourceInstance).toList();
    if (!replace.stream().allMatch(ResourceInstance::isManaged)) {
      throw CommandArguments.invalid(REPLACE, "Only managed resources can be replaced.");
    }
    return new PlanOptions(
        mode,
        arguments.isOn(REFRESH),
        targets,
        excludes,
        replace,
        arguments.all(RESEND),
        generateConfig,
        arguments.isOn(ALLOW_DEFERRAL),
        arguments.isOn(ENFORCE_PROTECTION),
        arguments.isOn(MINIMAL_REFRESH));
  }

  /** Pipelines repeat a plan's flags at apply. One that the plan lacks cannot be honoured. */
  static void checkAgainst(PlanOptions saved, Invocation invocation) throws IOException {
    PlanOptions asked = options(invocation, PlanMode.NORMAL, false);
    if (!SavedPlans.honours(saved, asked)) {
      throw Diagnostic.error(
              "Flags differ from the saved plan",
              "A saved plan is applied as it was made. Give -destroy, -refresh-only, -target, -exclude, -replace and -resend to \"tenon plan\".")
          .exception();
    }
  }

  private static List<Target> addresses(Invocation invocation, Flag direct, Flag fromFile)
      throws IOException {
    List<Target> addresses = new ArrayList<>();
    invocation.arguments().all(direct).forEach(text -> addresses.add(Addresses.target(text)));
    for (String name : invocation.arguments().all(fromFile)) {
      List<String> lines =
          Parser.source(name, Files.readAllBytes(invocation.resolve(name))).text().lines().toList();
      for (int i = 0; i < lines.size(); i++) {
        String line = lines.get(i).strip();
        try {
          if (!line.isEmpty() && !line.startsWith("#")) {
            addresses.add(Addresses.target(line));
          }
        } catch (DiagnosticException e) {
          throw CommandArguments.invalid(
              fromFile, name + " line " + (i + 1) + ": " + e.diagnostics().get(0).detail());
        }
      }
    }
    // No targets would mean all of them, which an empty file is unlikely to intend.
    if (addresses.isEmpty()
        && fromFile.equals(TARGET_FILE)
        && invocation.arguments().has(fromFile)) {
      throw CommandArguments.invalid(fromFile, "The file lists no address.");
    }
    return addresses;
  }
}
