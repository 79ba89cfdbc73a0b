package dev.tenon.client.internal.engine.schedule;

import dev.tenon.client.internal.machine.Futures;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Lets a number of pieces of work run at once, in the order in which they came. */
final class Slots {
  private final EventLoop loop;
  private final Deque<Runnable> waiting = new ArrayDeque<>();
  private int free;

  Slots(EventLoop loop, int count) {
    this.loop = loop;
    this.free = count;
  }

  /** The work must not throw. */
  <T> CompletableFuture<T> run(Supplier<CompletableFuture<T>> work) {
    CompletableFuture<T> result = new CompletableFuture<>();
    Runnable start =
        () -> {
          CompletableFuture<T> running = work.get();
          Futures.onEnd(
              running,
              () -> {
                Futures.forward(running, result);
                passOn();
              });
        };
    if (free > 0) {
      free--;
      loop.later(start);
    } else {
      waiting.add(start);
    }
    return result;
  }

  private void passOn() {
    if (waiting.isEmpty()) {
      free++;
    } else {
      loop.later(waiting.remove());
    }
  }
}
