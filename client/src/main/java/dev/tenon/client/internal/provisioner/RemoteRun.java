package dev.tenon.client.internal.provisioner;

import dev.tenon.client.internal.workdir.FileProblems;
import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.secrets.Redactor;
import dev.tenon.proto.internal.text.Quoting;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Value;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Runs a remote provisioner on a thread of its own, and keeps secrets out of what it says. */
final class RemoteRun {
  /** A script that has a terminal uses colours and moves the cursor. */
  private static final Pattern TERMINAL_CODE =
      Pattern.compile("\\e(\\[[0-?]*+[ -/]*+[@-~]|\\(B|[78])");

  private final RemoteProvisioner provisioner;
  private final Value config;
  private final Value connection;
  private final Workplace place;
  private final Consumer<String> lines;
  private final boolean isSecret;
  private final Redactor secrets = new Redactor();
  private final AtomicBoolean hasGivenNotice = new AtomicBoolean();
  private final CompletableFuture<List<Diagnostic>> result = new CompletableFuture<>();

  RemoteRun(
      RemoteProvisioner provisioner,
      Value config,
      Value connection,
      Workplace place,
      Consumer<String> lines) {
    this.provisioner = provisioner;
    this.config = config;
    this.connection = connection;
    this.place = place;
    this.lines = lines;
    this.isSecret = Marks.holdsSecret(config);
    Redactor.forEachSecretText(config, secrets::add);
    Redactor.forEachSecretText(connection, secrets::add);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The stage only has a side effect.
  CompletableFuture<List<Diagnostic>> start() {
    if (connection.isNull()) {
      fail("It needs a connection block, of its own or in its resource.");
      return result;
    }
    Thread worker = new Thread(this::work, provisioner.type());
    worker.setDaemon(true);
    worker.setUncaughtExceptionHandler((thread, fault) -> fail("It failed with " + fault + "."));
    worker.start();
    result.whenComplete((errors, cancellation) -> worker.interrupt());
    return result;
  }

  private void work() {
    try {
      provisioner.run(new RemoteJob(config, connection, place, this::show, result::isCancelled));
      result.complete(List.of());
    } catch (IOException e) {
      fail(FileProblems.describe(e));
    } catch (InterruptedException e) {
      result.cancel(false);
    }
  }

  private void show(String line) {
    String plain = TERMINAL_CODE.matcher(line).replaceAll("").stripTrailing();
    if (plain.isEmpty() || result.isDone()) {
      return;
    }
    if (!isSecret) {
      lines.accept(Quoting.printable(secrets.scrub(plain)));
    } else if (!hasGivenNotice.getAndSet(true)) {
      lines.accept(HiddenOutput.notice(config));
    }
  }

  private void fail(String detail) {
    result.complete(
        List.of(
            Diagnostic.error(
                provisioner.type() + " provisioner error",
                Quoting.printable(secrets.scrub(detail)))));
  }
}
