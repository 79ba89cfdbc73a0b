package dev.tenon.sdk.internal.service;

import com.google.common.base.CharMatcher;
import dev.tenon.proto.internal.diagnostic.Crashes;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.lifecycle.Problem;
import dev.tenon.proto.internal.provider.Context;
import dev.tenon.proto.internal.provider.HostCapability;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.sdk.Call;
import dev.tenon.sdk.Changes;
import dev.tenon.sdk.internal.binding.Decoder;
import dev.tenon.sdk.internal.binding.RecordSchema;
import dev.tenon.sdk.internal.declaration.ProviderDefinition;
import dev.tenon.sdk.internal.planning.PlanHabits;
import dev.tenon.sdk.internal.planning.RecordChanges;
import dev.tenon.sdk.internal.spi.CancelActions;
import dev.tenon.value.Value;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One call from the host, as the author's code sees it, and all that it has said so far. */
final class Operation implements Call {
  /** Work that may run the author's code. */
  @FunctionalInterface
  interface Work<T> {
    @Nullable T run(Operation operation) throws Exception;
  }

  private final Subject subject;
  private final Context context;
  private final ProviderDefinition definition;
  private final String coreVersion;
  private final Cancellation cancellation;
  private final Secrets secrets = new Secrets();
  private final List<Diagnostic> diagnostics = Collections.synchronizedList(new ArrayList<>());
  private final Map<String, String> notes = new TreeMap<>();
  private volatile String verb;
  private PlanHabits habits = PlanHabits.PLAIN;

  /** What the work threw once it was cancelled. */
  private @Nullable Throwable interruption;

  private @Nullable Consumer<String> progress;
  private volatile @Nullable Record checkpoint;
  private volatile @Nullable Instant renewAt;
  private Reply.@Nullable Deferral deferral;

  Operation(
      Subject subject,
      String verb,
      Context context,
      ProviderDefinition definition,
      String coreVersion) {
    this.subject = subject;
    this.verb = verb;
    this.context = context;
    this.definition = definition;
    this.coreVersion = coreVersion;
    cancellation = new Cancellation();
  }

  /** A call that is cancelled with {@code outer}, and of which the host hears nothing. */
  Operation(Operation outer) {
    subject = outer.subject;
    verb = outer.verb;
    context = outer.context;
    definition = outer.definition;
    coreVersion = outer.coreVersion;
    cancellation = outer.cancellation;
    notes.putAll(outer.notes);
  }

  @Override
  public void warn(String summary, String detail) {
    reportWithoutSecrets(Diagnostic.warning(summary, detail));
  }

  @Override
  public void checkpoint(Record object) {
    checkpoint = object;
  }

  @Override
  public Map<String, String> privateState() {
    return notes;
  }

  @Override
  public boolean isCancelled() {
    return cancellation.isCancelled();
  }

  @Override
  public Registration onCancel(AutoCloseable action) {
    Runnable guarded =
        () -> {
          try {
            action.close();
          } catch (Exception failure) {
            Failures.log(failure, "Cancelling " + doing(), secrets);
          }
        };
    return cancellation.register(guarded).orElseThrow(() -> CancelActions.tooLateFor(action));
  }

  @Override
  public Optional<Instant> deadline() {
    return cancellation.deadline();
  }

  @Override
  public synchronized void progress(String message) {
    if (progress == null) {
      LoggerFactory.getLogger(Call.class).info("{}: {}", subject.name(), secrets.hideIn(message));
    } else {
      progress.accept(secrets.hideIn(message));
    }
  }

  @Override
  public void renewAt(Instant time) {
    renewAt = time;
  }

  @Override
  public RuntimeException defer(String reason) {
    return new Deferral(Reply.Deferral.ABSENT_PREREQ, reason);
  }

  @Override
  public <M extends Record> Optional<M> meta(Class<M> record) {
    RecordSchema meta = definition.meta();
    if (meta == null || !meta.javaClass().equals(record)) {
      throw new IllegalArgumentException(
          record.getSimpleName() + " was not declared with Builder.meta");
    }
    return Optional.ofNullable(context.providerMeta())
        .filter(Value::isPresent)
        .map(written -> record.cast(Decoder.decode(meta, written)));
  }

  @Override
  public <T extends Record> Changes<T> changes(T prior, T planned) {
    return new RecordChanges<>(subject.shape().get(), prior, planned);
  }

  @Override
  public Optional<String> coreVersion() {
    return Optional.of(coreVersion).filter(version -> !version.isEmpty());
  }

  @Override
  public Optional<String> providerVersion() {
    return Optional.ofNullable(definition.version());
  }

  /** Runs the work. If it throws, that becomes an error and the result is null. */
  <T> @Nullable T attempt(Work<T> work) {
    try {
      return work.run(this);
    } catch (Throwable failure) {
      Failures.log(failure, doing(), secrets);
      if (cancellation.reason().isPresent() && !Failures.isDeliberate(failure)) {
        interruption = failure;
      } else {
        Failures.explain(failure, doing(), subject).forEach(this::reportWithoutSecrets);
      }
      return null;
    }
  }

  /** Says that the work, which has ended, was cancelled, whatever it made of that. */
  void reportCancellation(boolean changes) {
    cancellation
        .reason()
        .map(reason -> new Overrun(doing(), verb, reason))
        .map(
            overrun ->
                interruption != null || hasErrors()
                    ? overrun.cutShort(interruption, checkpoint != null)
                    : overrun.finished(changes))
        .ifPresent(this::reportWithoutSecrets);
  }

  /** The reply for cancelled work that still runs. */
  <T> Reply<T> abandon() {
    return Reply.failed(
        new Overrun(doing(), verb, cancellation.reason().orElseThrow()).abandoned());
  }

  private void reportWithoutSecrets(Diagnostic found) {
    diagnostics.add(
        found.withText(secrets.hideIn(found.summary()), secrets.hideIn(found.detail())));
  }

  /** Runs work that may be put off, and gives {@code meanwhile} if it is. */
  <T> @Nullable T deferrable(@Nullable T meanwhile, Work<T> work) throws Exception {
    try {
      return work.run(this);
    } catch (Exception failure) {
      Optional<Deferral> putOff = Failures.find(failure, Deferral.class);
      if (putOff.isEmpty() || !context.has(HostCapability.DEFERRAL)) {
        throw failure;
      }
      deferral = putOff.get().kind();
      return meanwhile;
    }
  }

  <T> Reply<T> reply(@Nullable T result) {
    return new Reply<>(result, diagnostics, deferral);
  }

  void report(List<Diagnostic> found) {
    diagnostics.addAll(found);
  }

  /** Reports what is wrong with a record that the author's code returned. */
  void reportResult(List<Problem> problems) {
    for (Problem problem : problems) {
      String detail =
          """
          %s. %s.

          This is a fault in the provider. It must return what was planned, or fail if the \
          service refused that."""
              .formatted(
                  Crashes.invalidResult(doing()),
                  CharMatcher.is('.').trimTrailingFrom(problem.toString()));
      diagnostics.add(
          Diagnostic.error("Provider returned an invalid result", secrets.hideIn(detail))
              .atPath(problem.path().isRoot() ? null : problem.path()));
    }
  }

  boolean hasErrors() {
    return List.copyOf(diagnostics).stream().anyMatch(Diagnostic::isError);
  }

  void rename(String preciseVerb) {
    verb = preciseVerb;
  }

  /** Such as {@code acme_cluster: create}. */
  String doing() {
    return subject.name() + ": " + verb;
  }

  void loadPrivate(PrivateState stored) {
    notes.putAll(stored.notes());
    habits = stored.habits();
  }

  PrivateState savePrivate() {
    return new PrivateState(new TreeMap<>(notes), habits);
  }

  PlanHabits habits() {
    return habits;
  }

  void setHabits(PlanHabits learnt) {
    habits = learnt;
  }

  synchronized void sendProgressTo(Consumer<String> listener) {
    progress = listener;
  }

  Context context() {
    return context;
  }

  Cancellation cancellation() {
    return cancellation;
  }

  Secrets secrets() {
    return secrets;
  }

  @Nullable Record lastCheckpoint() {
    return checkpoint;
  }

  @Nullable Instant renewal() {
    return renewAt;
  }
}
