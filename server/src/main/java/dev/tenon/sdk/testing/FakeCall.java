package dev.tenon.sdk.testing;

import dev.tenon.sdk.Call;
import dev.tenon.sdk.Changes;
import dev.tenon.sdk.Provider;
import dev.tenon.sdk.internal.planning.RecordChanges;
import dev.tenon.sdk.internal.spi.CancelActions;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Call} for a unit test, which keeps what the handler tells it. Its pauses take no time,
 * so a retry or a waiter runs at once.
 *
 * <pre>{@code
 * FakeCall call = new FakeCall();
 * Cluster made = new Clusters(api).create(planned, call);
 * assertEquals(List.of(), call.warnings());
 * }</pre>
 */
public final class FakeCall implements Call {
  private final Shapes shapes;
  private final List<String> warnings = new CopyOnWriteArrayList<>();
  private final List<String> progress = new CopyOnWriteArrayList<>();
  private final List<Record> checkpoints = new CopyOnWriteArrayList<>();
  private final Map<String, String> notes = Collections.synchronizedMap(new TreeMap<>());
  private final Map<Object, AutoCloseable> actions = new LinkedHashMap<>();
  private boolean cancelled;
  private Duration slept = Duration.ZERO;
  private @Nullable Duration timeout;
  private volatile @Nullable Record meta;
  private volatile @Nullable Instant renewal;
  private volatile @Nullable String deferral;
  private volatile @Nullable String coreVersion;
  private volatile @Nullable String providerVersion;

  /** For records that use no type of {@link Provider.Builder#type}. */
  public FakeCall() {
    shapes = new Shapes();
  }

  /** For the records of this provider's resources. */
  public FakeCall(Provider provider) {
    shapes = new Shapes(provider);
  }

  /** Has a deadline, and is cancelled when its pauses add up to this. Real time does not count. */
  public synchronized FakeCall withTimeout(Duration limit) {
    timeout = limit;
    return this;
  }

  /** Gives this for {@link #meta}. */
  public FakeCall withMeta(Record written) {
    meta = written;
    return this;
  }

  /** Gives these for {@link #coreVersion} and {@link #providerVersion}. */
  public FakeCall withVersions(String core, String provider) {
    coreVersion = core;
    providerVersion = provider;
    return this;
  }

  /**
   * The plan of a new object, for {@link dev.tenon.sdk.Resource#plan}.
   *
   * @param config what the user wrote. Its computed values are ignored, but for those of {@link
   *     dev.tenon.sdk.OptionalComputed#ofConfigured}
   */
  public <T extends Record> FakeProposal<T> proposeCreate(T config) {
    return new FakeProposal<>(shapes.of(config.getClass()), null, config);
  }

  /** As {@link #proposeCreate}, for an object that exists. */
  public <T extends Record> FakeProposal<T> proposeUpdate(T prior, T config) {
    return new FakeProposal<>(shapes.of(config.getClass()), prior, config);
  }

  /**
   * Cancels the call, and runs the actions of {@link #onCancel} on this thread. It interrupts
   * nothing.
   *
   * @throws IllegalStateException if an action fails, after all have run
   */
  public void cancel() {
    List<AutoCloseable> due;
    synchronized (this) {
      cancelled = true;
      due = List.copyOf(actions.values());
      actions.clear();
    }
    IllegalStateException failed = new IllegalStateException("An action of onCancel failed");
    for (AutoCloseable action : due) {
      try {
        action.close();
      } catch (Exception failure) {
        failed.addSuppressed(failure);
      }
    }
    if (failed.getSuppressed().length > 0) {
      throw failed;
    }
  }

  /** Each warning so far, as "summary: detail". */
  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  /** Each message of {@link #progress} so far. */
  public List<String> progressMessages() {
    return List.copyOf(progress);
  }

  /** Each checkpoint so far. */
  public List<Record> checkpoints() {
    return List.copyOf(checkpoints);
  }

  /** The last time that was given to {@link #renewAt}. */
  public Optional<Instant> renewal() {
    return Optional.ofNullable(renewal);
  }

  /** The last reason that was given to {@link #defer}. */
  public Optional<String> deferral() {
    return Optional.ofNullable(deferral);
  }

  /** How long all pauses so far would have taken. */
  public synchronized Duration slept() {
    return slept;
  }

  @Override
  public void warn(String summary, String detail) {
    warnings.add(summary + ": " + detail);
  }

  @Override
  public void checkpoint(Record object) {
    checkpoints.add(object);
  }

  @Override
  public Map<String, String> privateState() {
    return notes;
  }

  @Override
  public synchronized boolean isCancelled() {
    return cancelled;
  }

  @Override
  public synchronized Registration onCancel(AutoCloseable action) {
    if (cancelled) {
      throw CancelActions.tooLateFor(action);
    }
    Object key = new Object();
    actions.put(key, action);
    return () -> withdraw(key);
  }

  private synchronized void withdraw(Object key) {
    actions.remove(key);
  }

  @Override
  public void sleep(Duration pause) {
    if (isCancelled() || !pass(pause)) {
      cancel();
      throw new CancellationException();
    }
  }

  /** False if the time is then up. */
  private synchronized boolean pass(Duration pause) {
    slept = slept.plus(pause);
    if (timeout != null && slept.compareTo(timeout) >= 0) {
      slept = timeout;
      return false;
    }
    return true;
  }

  @Override
  public synchronized Optional<Instant> deadline() {
    return Optional.ofNullable(timeout).map(limit -> Instant.now().plus(limit.minus(slept)));
  }

  @Override
  public void progress(String message) {
    progress.add(message);
  }

  @Override
  public void renewAt(Instant time) {
    renewal = time;
  }

  @Override
  public RuntimeException defer(String reason) {
    deferral = reason;
    return new IllegalStateException("Deferred, because " + reason);
  }

  @Override
  public <M extends Record> Optional<M> meta(Class<M> record) {
    return Optional.ofNullable(meta).map(record::cast);
  }

  @Override
  public <T extends Record> Changes<T> changes(T prior, T planned) {
    return new RecordChanges<>(shapes.of(planned.getClass()), prior, planned);
  }

  @Override
  public Optional<String> coreVersion() {
    return Optional.ofNullable(coreVersion);
  }

  @Override
  public Optional<String> providerVersion() {
    return Optional.ofNullable(providerVersion);
  }
}
