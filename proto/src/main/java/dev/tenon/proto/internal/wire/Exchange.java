package dev.tenon.proto.internal.wire;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Calls as encoded messages: what lies between {@link RemoteProvider} and {@link ServedProvider}.
 * Wrap one to see or change the bytes.
 */
@FunctionalInterface
public interface Exchange {
  /**
   * Makes a call without blocking.
   *
   * @return completes after the last reply. Fails with {@code UnsupportedOperationException} if the
   *     other end has no such call, and else with a {@code DiagnosticException}.
   */
  CompletableFuture<Void> call(Rpc rpc, byte[] request, Consumer<byte[]> replies);

  /** Makes a call that has one reply. */
  default CompletableFuture<byte[]> call(Rpc rpc, byte[] request) {
    List<byte[]> replies = new ArrayList<>(1);
    return call(rpc, request, replies::add)
        .thenApply(
            done -> {
              if (replies.size() != 1) {
                throw new BadMessage("it came " + replies.size() + " times");
              }
              return replies.get(0);
            });
  }
}
