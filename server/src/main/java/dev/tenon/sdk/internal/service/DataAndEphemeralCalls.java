package dev.tenon.sdk.internal.service;

import dev.tenon.proto.internal.provider.Bytes;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.sdk.DataSource;
import dev.tenon.sdk.Ephemeral;
import dev.tenon.sdk.ProviderException;
import dev.tenon.sdk.internal.binding.Decoder;
import dev.tenon.sdk.internal.binding.RecordSchema;
import dev.tenon.sdk.internal.declaration.DeclaredType;
import dev.tenon.sdk.internal.planning.HandlerResult;
import dev.tenon.sdk.internal.planning.Planner;
import dev.tenon.sdk.internal.spi.AuthorCode;
import dev.tenon.value.Value;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Reads data sources, and holds ephemeral resources from their opening to their closing. */
final class DataAndEphemeralCalls {
  private record Lease(
      Ephemeral<Record> handler,
      RecordSchema shape,
      Value value,
      Record opened,
      PrivateState notes) {}

  /** A lease never outlives the process, so the host is given only its number. */
  private final Map<Bytes, Lease> leases = new ConcurrentHashMap<>();

  private final AtomicLong issued = new AtomicLong();

  static @Nullable Value read(
      DeclaredType<DataSource<Record>> source,
      Connection connection,
      Value config,
      Operation operation)
      throws Exception {
    if (!Validation.admits(source, config, operation)) {
      return null;
    }
    RecordSchema shape = source.shape();
    Value planned = Planner.fresh(shape, config);
    return operation.deferrable(
        planned,
        same -> {
          Record wanted = (Record) Decoder.planned(shape, planned, config);
          source.timeouts().limit("read", config).ifPresent(operation.cancellation()::limitTo);
          Value found =
              settle(shape, planned, connection.handler(source).read(wanted, operation), operation);
          return found == null ? null : source.timeouts().copy(config, found);
        });
  }

  Results.@Nullable Opened open(
      DeclaredType<Ephemeral<Record>> type,
      Connection connection,
      Value config,
      Operation operation)
      throws Exception {
    if (!Validation.admits(type, config, operation)) {
      return null;
    }
    RecordSchema shape = type.shape();
    Value planned = Planner.fresh(shape, config);
    Results.Opened unopened = new Results.Opened(planned, Bytes.EMPTY, null);

    return operation.deferrable(
        unopened,
        same -> {
          Ephemeral<Record> handler = connection.handler(type);
          Record opened = handler.open((Record) Decoder.planned(shape, planned, config), operation);
          Value value = settle(shape, planned, opened, operation);
          if (value == null) {
            // The host does not close what failed to open.
            handler.close(AuthorCode.result(opened, "open"), operation);
            return null;
          }
          Bytes number = Bytes.utf8(Long.toString(issued.incrementAndGet()));
          leases.put(number, new Lease(handler, shape, value, opened, operation.savePrivate()));
          return new Results.Opened(value, number, operation.renewal());
        });
  }

  Results.Renewed renew(Bytes number, Operation operation) throws Exception {
    Lease lease = leases.get(number);
    if (lease == null) {
      throw new ProviderException("Cannot renew", "The ephemeral resource is not open.");
    }
    resume(lease, operation);
    lease.handler().renew(lease.opened(), operation);
    PrivateState notes = operation.savePrivate();
    leases.replace(
        number, new Lease(lease.handler(), lease.shape(), lease.value(), lease.opened(), notes));
    return new Results.Renewed(number, operation.renewal());
  }

  void close(Bytes number, Operation operation) throws Exception {
    Lease lease = leases.remove(number);
    if (lease != null) {
      resume(lease, operation);
      lease.handler().close(lease.opened(), operation);
    }
  }

  private static void resume(Lease lease, Operation operation) {
    operation.secrets().watch(lease.shape(), lease.value());
    operation.loadPrivate(lease.notes());
  }

  private static @Nullable Value settle(
      RecordSchema shape, Value planned, Record result, Operation operation) {
    HandlerResult outcome = HandlerResult.ofPlan(shape, planned, result);
    operation.reportResult(outcome.problems());
    return outcome.problems().isEmpty() ? outcome.value() : null;
  }
}
