package dev.tenon.sdk.internal.service;

import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.provider.Context;
import dev.tenon.proto.internal.provider.HostCapability;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.sdk.Provider;
import dev.tenon.sdk.internal.declaration.DeclaredType;
import dev.tenon.sdk.internal.spi.AuthorCode;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** What a configured provider's parts share, and the handlers made from it. */
final class Connection {
  static final Connection UNCONFIGURED = new Connection(null, false, new Secrets());

  /** The settings hold values that are known only after the apply. */
  static final Connection WAITING = new Connection(null, true, new Secrets());

  private final @Nullable Object shared;
  private final boolean waiting;
  private final Secrets settings;
  private final IdentityHashMap<DeclaredType<?>, Object> handlers = new IdentityHashMap<>();

  private Connection(@Nullable Object shared, boolean waiting, Secrets settings) {
    this.settings = settings;
    this.shared = shared;
    this.waiting = waiting;
  }

  static Connection sharing(Object shared, Secrets settings) {
    return new Connection(AuthorCode.result(shared, "the connector"), false, settings);
  }

  boolean isCloseable() {
    return shared instanceof AutoCloseable;
  }

  /** A connector may give the same object each time. */
  @SuppressWarnings("ReferenceEquality")
  boolean sharesWith(Connection other) {
    return shared == other.shared;
  }

  /** No call is left to report a failure in, so it is logged. */
  void close() {
    try {
      if (shared instanceof AutoCloseable closeable) {
        closeable.close();
      }
    } catch (Exception failure) {
      LoggerFactory.getLogger(Provider.class)
          .warn(
              "The connector's result failed to close: {}",
              settings.hideIn(Failures.causes(failure)));
    }
  }

  /** Whether work should go on without the author's code, as the host cannot put it off. */
  boolean mustDoWithout(Context context) {
    return waiting && !context.has(HostCapability.DEFERRAL);
  }

  /**
   * Plans also go on before any configuration, which is how the conformance suite asks for them.
   */
  boolean mustPlanWithout(Context context) {
    return waiting ? mustDoWithout(context) : shared == null;
  }

  @SuppressWarnings("unchecked") // Each handler was made by the factory of its key.
  synchronized <H> H handler(DeclaredType<H> declared) {
    if (waiting) {
      throw new Deferral(
          Reply.Deferral.PROVIDER_CONFIG_UNKNOWN,
          "the provider's settings are known only after the apply");
    }
    if (shared == null) {
      throw Diagnostic.error(
              "Provider not configured",
              declared.name() + " was used before its provider was configured.")
          .exception();
    }
    Object client = shared;
    return (H) handlers.computeIfAbsent(declared, key -> declared.factory().apply(client));
  }
}
