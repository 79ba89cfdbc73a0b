package dev.tenon.client.internal.provisioner;

import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.value.Value;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * What a remote provisioner is to do. All arguments are known, and keep their marks.
 *
 * @param connection a value of {@link ConnectionArguments#SCHEMA}
 * @param lines gets each line to print, on any thread
 */
public record RemoteJob(
    Value config,
    Value connection,
    Workplace place,
    Consumer<String> lines,
    BooleanSupplier isCancelled) {
  /** To be called before each step, as a library may swallow the thread's interrupt. */
  public void stopIfCancelled() throws InterruptedException {
    if (isCancelled.getAsBoolean()) {
      throw new InterruptedException();
    }
  }
}
