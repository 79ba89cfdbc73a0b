package dev.tenon.client.internal.engine.instance;

import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.config.ProvisionerBlock;
import dev.tenon.client.internal.engine.eval.InstanceScope;
import dev.tenon.client.internal.engine.schedule.Done;
import dev.tenon.client.internal.engine.schedule.EventLoop;
import dev.tenon.client.internal.engine.schedule.Futures;
import dev.tenon.client.internal.hcl.decode.BlockDecoder;
import dev.tenon.client.internal.plan.Progress;
import dev.tenon.client.internal.provisioner.LocalExec;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.value.Value;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Runs the {@code local-exec} provisioners of one object. */
public record Provisioning(Pass pass, ObjectAddress address, InstanceScope scope) {
  private static final String NAME = "local-exec";

  /** Runs those of one time, in order. {@code scope} must have the object as {@code self}. */
  public CompletableFuture<Done> run(List<ProvisionerBlock> provisioners, boolean atDestroy) {
    return Futures.inTurn(
        provisioners.stream().filter(one -> one.atDestroy() == atDestroy).toList(), this::run);
  }

  /** Throws if the arguments have errors, or need a value that is gone. */
  public Value arguments(ProvisionerBlock provisioner) {
    Diagnostics found = new Diagnostics();
    Value config = BlockDecoder.decode(provisioner.body(), LocalExec.SCHEMA, scope, found);
    pass.wiring().report(found.list());
    pass.wiring().gone().refuse(config, "A provisioner of " + address, provisioner.range());
    return config;
  }

  private CompletableFuture<Done> run(ProvisionerBlock provisioner) {
    Value config = arguments(provisioner);
    if (!config.isWhollyKnown()) {
      throw placed(
              Diagnostic.error(
                  "Provisioner has unknown arguments",
                  "They depend on an object that this run leaves out."),
              provisioner)
          .exception();
    }
    Environment environment = pass.environment();
    EventLoop loop = pass.wiring().loop();
    Progress progress = pass.progress();
    progress.provisioning(address, NAME);
    CompletableFuture<List<Diagnostic>> command =
        LocalExec.start(
            config,
            environment.directory(),
            environment.variables(),
            line -> loop.later(() -> progress.provisionerOutput(address, NAME, line)));
    environment.stop().cancelOnInterrupt(command);
    Diagnostic cancelled =
        Diagnostic.error(
            "Provisioner interrupted", "Its command was stopped before it had finished.");
    return loop.adopt(command.exceptionally(failure -> List.of(cancelled)))
        .thenApply(
            errors -> {
              progress.provisioned(address, NAME, errors.isEmpty());
              if (!provisioner.continuesOnFailure() || errors.contains(cancelled)) {
                pass.wiring()
                    .report(errors.stream().map(error -> placed(error, provisioner)).toList());
              }
              return Done.DONE;
            });
  }

  private Diagnostic placed(Diagnostic error, ProvisionerBlock provisioner) {
    return error.at(provisioner.range()).about(address);
  }
}
