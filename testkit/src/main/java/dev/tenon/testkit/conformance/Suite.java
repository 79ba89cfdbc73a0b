package dev.tenon.testkit.conformance;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.Suggestions;
import dev.tenon.proto.internal.provider.Kind;
import dev.tenon.proto.internal.provider.ProviderSchema;
import dev.tenon.proto.internal.text.Quoting;
import dev.tenon.proto.internal.wire.Rpc;
import dev.tenon.testkit.conformance.internal.Rule;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of the rules against one provider. */
final class Suite {
  static final String PROVIDER = "the provider";
  static final Duration OFFLINE_PATIENCE = Duration.ofMinutes(1);
  private static final Duration LIVE_PATIENCE = Duration.ofHours(1);

  private final Candidate candidate;
  private final Options options;
  private final RuleTally ledger;

  private Suite(Candidate candidate, Options options) {
    this.candidate = candidate;
    this.options = options;
    ledger = new RuleTally(options);
  }

  /** Throws a {@code DiagnosticException} if what the user gave is at fault. */
  static Report run(Candidate candidate, Options options) {
    Suite suite = new Suite(candidate, options);
    if (suite.checkProcess()
        && suite.ledger.wantsAny(Rule.range(Rule.SCHEMA_ANSWERS, Rule.EPHEMERAL_OPENS))) {
      try (Session session = new Session(candidate, OFFLINE_PATIENCE)) {
        suite.checkCalls(session);
      }
    }
    return suite.ledger.report(candidate.name());
  }

  private boolean checkProcess() {
    Path executable = candidate.executable();
    if (executable == null) {
      ledger.skip(Rule.PROCESS, "it runs inside this JVM");
      return true;
    }
    if (!Files.isRegularFile(executable) || !Files.isExecutable(executable)) {
      throw Diagnostic.error(
              "No provider to check",
              Quoting.quote(executable.toString()) + " is not an executable file.")
          .exception();
    }
    if (ledger.wantsAny(Rule.PROCESS)
        && !new ProcessChecks(executable, candidate.directory(), ledger).run()) {
      ledger.skip(List.of(Rule.values()), "no host could connect to it");
      return false;
    }
    return true;
  }

  private void checkCalls(Session session) {
    Answer<ProviderSchema> schema = session.fetchSchema();
    if (!schema.hasResult()) {
      ledger.fatal(
          Rule.SCHEMA_ANSWERS,
          PROVIDER,
          new Verdict.Broken(Rpc.SCHEMA.toString(), schema.toString()));
      ledger.skip(List.of(Rule.values()), "it gave no schema");
      return;
    }
    ledger.record(Rule.SCHEMA_ANSWERS, PROVIDER, Verdict.HOLDS);
    requireTypesToExist(schema.result());
    Samples settings = read(options.settings(), schema.result());
    Samples samples = read(options.samples(), schema.result());
    SchemaChecks.Sound sound = new SchemaChecks(session, ledger).run();
    AbsentFeatures.explain(schema.result(), sound.subjects(), ledger);
    if (ledger.wantsAny(Rule.GENERATED) && (settings == null || configure(session, settings))) {
      if (settings == null
          && samples != null
          && !session.configure(samples.settings()).accepted()) {
        ledger.note(
            "The provider block of the samples was refused, so values were planned without.");
      }
      new OfflineChecks(session, ledger, options, samples).run(sound);
    }
    session.close();
    if (samples == null) {
      ledger.skip(Rule.LIVE, "it is a live rule, and no samples were given");
    } else if (ledger.wantsAny(Rule.LIVE)) {
      try (Session live = session.another(LIVE_PATIENCE)) {
        // A rule of its own says whether a provider can do without this call.
        live.askRaw(Rpc.SCHEMA);
        if (configure(live, samples)) {
          new LiveChecks(live, ledger, options).run(samples);
        }
      }
    }
  }

  private @Nullable Samples read(@Nullable Path file, ProviderSchema schema) {
    return file == null ? null : Samples.read(file, schema, ledger.secrets());
  }

  private boolean configure(Session session, Samples file) {
    Answer<Void> answer = session.configure(file.settings());
    if (answer.accepted()) {
      ledger.record(Rule.CONFIGURE_SUCCEEDS, PROVIDER, Verdict.HOLDS);
    } else {
      ledger.fatal(
          Rule.CONFIGURE_SUCCEEDS,
          PROVIDER,
          new Verdict.Broken("the provider block", answer.toString()));
      ledger.skip(List.of(Rule.values()), "it could not be configured");
    }
    return answer.accepted();
  }

  private void requireTypesToExist(ProviderSchema schema) {
    Set<String> names = new TreeSet<>(schema.functionNames());
    Stream.of(Kind.values()).forEach(kind -> names.addAll(schema.names(kind)));
    for (String type : options.types()) {
      if (!names.contains(type)) {
        throw Diagnostic.error(
                "No such type",
                "The provider has nothing named "
                    + Quoting.quote(type)
                    + "."
                    + Suggestions.didYouMean(type, names))
            .exception();
      }
    }
  }
}
