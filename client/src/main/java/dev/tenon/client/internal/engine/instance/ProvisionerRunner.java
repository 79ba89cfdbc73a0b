package dev.tenon.client.internal.engine.instance;

import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.config.ProvisionerBlock;
import dev.tenon.client.internal.engine.eval.GoneValues;
import dev.tenon.client.internal.engine.eval.InstanceScope;
import dev.tenon.client.internal.engine.eval.Reevaluation;
import dev.tenon.client.internal.engine.schedule.EventLoop;
import dev.tenon.client.internal.engine.schedule.Interruption;
import dev.tenon.client.internal.engine.secrets.KnownSecrets;
import dev.tenon.client.internal.hcl.Body;
import dev.tenon.client.internal.hcl.Scope;
import dev.tenon.client.internal.hcl.decode.BlockDecoder;
import dev.tenon.client.internal.hcl.decode.Dormant;
import dev.tenon.client.internal.machine.Done;
import dev.tenon.client.internal.machine.Futures;
import dev.tenon.client.internal.plan.Progress;
import dev.tenon.client.internal.provisioner.ConnectionArguments;
import dev.tenon.client.internal.provisioner.ProvisionerKind;
import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.value.Value;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/** Runs provisioners. Each {@code scope} has the object as {@code self}. */
public record ProvisionerRunner(
    Workplace place,
    Interruption interruption,
    EventLoop loop,
    Reevaluation reevaluation,
    KnownSecrets secrets,
    Progress progress,
    Diagnostics diagnostics) {
  private static final Set<String> CALL_FAILURES =
      Set.of("Error in function call", "Invalid function argument");
  private static final Diagnostic CANCELLED =
      Diagnostic.error(
          "Provisioner interrupted", "Its command was stopped before it had finished.");

  /** {@code connection} is a null value if there is none, or the provisioner needs none. */
  private record Evaluated(Value config, Value connection) {}

  /** Runs them in order. */
  public CompletableFuture<Done> run(
      List<ProvisionerBlock> provisioners, ObjectAddress address, InstanceScope scope) {
    return Futures.inTurn(
        provisioners,
        one ->
            evaluate(one, address, scope, UnaryOperator.identity())
                .thenApply(arguments -> vetted(one, arguments, address))
                .thenCompose(arguments -> run(one, arguments, address)));
  }

  /** Fails if the arguments of one have errors, whether or not it will ever run. */
  public CompletableFuture<Done> validate(
      List<ProvisionerBlock> provisioners, ObjectAddress address, InstanceScope scope) {
    return Futures.inTurn(
        provisioners,
        one -> evaluate(one, address, scope, UnaryOperator.identity()).thenApply(ok -> Done.DONE));
  }

  /**
   * Fails if one that is planned could not run. A call that fails only warns, as it may read a
   * file, such as a key, that the apply has yet to write.
   */
  public CompletableFuture<Done> check(
      List<ProvisionerBlock> provisioners, ObjectAddress address, InstanceScope scope) {
    UnaryOperator<Diagnostic> lenient =
        found ->
            CALL_FAILURES.contains(found.summary()) ? Dormant.PROVISIONER.excuse(found) : found;
    return Futures.inTurn(
        provisioners,
        one ->
            evaluate(one, address, scope, lenient)
                .thenApply(arguments -> vetted(one, arguments, address))
                .thenApply(arguments -> Done.DONE));
  }

  private CompletableFuture<Evaluated> evaluate(
      ProvisionerBlock provisioner,
      ObjectAddress address,
      InstanceScope scope,
      UnaryOperator<Diagnostic> judge) {
    return reevaluation.settled(
        () -> {
          Diagnostics found = new Diagnostics();
          ProvisionerKind kind = provisioner.kind();
          Scope shown = scope.toProvision(address.instance().config());
          Value config = BlockDecoder.decode(provisioner.body(), kind.schema(), shown, found);
          kind.check(config).forEach(error -> found.add(error.at(provisioner.range())));
          Body written = provisioner.connection();
          Value connection =
              written == null
                  ? ConnectionArguments.NONE
                  : BlockDecoder.decode(written, ConnectionArguments.SCHEMA, shown, found);
          diagnostics.addUnlessErrors(found.list().stream().map(judge).toList());
          Evaluated arguments =
              new Evaluated(config, kind.isRemote() ? connection : ConnectionArguments.NONE);
          refuseGone(provisioner, arguments.config(), address);
          refuseGone(provisioner, arguments.connection(), address);
          return arguments;
        });
  }

  private static void refuseGone(
      ProvisionerBlock provisioner, Value needed, ObjectAddress address) {
    GoneValues.refuse(
        needed,
        "A provisioner of " + address,
        provisioner.range(),
        gone ->
            provisioner.atDestroy()
                ? "A destroy-time provisioner sees only what is stored. Have it do without."
                : GoneValues.howToRenew(gone));
  }

  /** What Tenon cannot do is refused here, where {@code on_failure} does not hide it. */
  private Evaluated vetted(
      ProvisionerBlock provisioner, Evaluated arguments, ObjectAddress address) {
    diagnostics.addUnlessErrors(
        provisioner.kind().vet(arguments.connection()).stream()
            .map(found -> found.at(provisioner.range()).about(address))
            .toList());
    return arguments;
  }

  private CompletableFuture<Done> run(
      ProvisionerBlock provisioner, Evaluated arguments, ObjectAddress address) {
    UnaryOperator<Diagnostic> placed = error -> error.at(provisioner.range()).about(address);
    if (!arguments.config().isWhollyKnown() || !arguments.connection().isWhollyKnown()) {
      throw placed
          .apply(
              Diagnostic.error(
                  "Provisioner has unknown arguments",
                  "They depend on an object that this run leaves out."))
          .exception();
    }
    String name = provisioner.kind().label();
    progress.provisioning(address, name);
    CompletableFuture<List<Diagnostic>> command =
        provisioner
            .kind()
            .start(
                arguments.config(),
                arguments.connection(),
                place,
                line ->
                    loop.later(
                        () -> progress.provisionerOutput(address, name, secrets.scrub(line))));
    Futures.onEnd(command, interruption.onRequest(() -> command.cancel(true)));
    return loop.adopt(command.exceptionally(failure -> List.of(CANCELLED)))
        .thenApply(
            errors -> {
              progress.provisioned(address, name, errors.isEmpty());
              if (!provisioner.continuesOnFailure() || errors.contains(CANCELLED)) {
                diagnostics.addUnlessErrors(errors.stream().map(placed).toList());
              }
              return Done.DONE;
            });
  }
}
