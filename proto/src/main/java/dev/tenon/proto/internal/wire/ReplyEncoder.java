package dev.tenon.proto.internal.wire;

import static dev.tenon.proto.internal.wire.Payloads.bytes;
import static dev.tenon.proto.internal.wire.Payloads.encode;
import static java.util.stream.Collectors.joining;

import com.google.protobuf.MessageLite;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.provider.Kind;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Reply;
import dev.tenon.proto.internal.provider.Results;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.util.List;

/**
 * A provider's replies as messages.
 *
 * @param name of the type or function that the call was about
 */
record ReplyEncoder(Payloads types, String name) {
  /** A reply to any call that says only what went wrong, or that nothing did. */
  static MessageLite report(Rpc rpc, List<Diagnostic> diagnostics) {
    List<Wire.Diagnostic> all = Reports.encode(diagnostics);
    return switch (rpc) {
      case METADATA,
          IDENTITY_SCHEMAS,
          FUNCTIONS,
          VALIDATE_PROVIDER,
          UPGRADE_STATE,
          UPGRADE_IDENTITY,
          READ,
          IMPORT,
          MOVE,
          GENERATE_CONFIG,
          READ_DATA ->
          // All of these have their diagnostics in field 2.
          Wire.ValueResponse.newBuilder().addAllDiagnostics(all).build();
      case VALIDATE_RESOURCE,
          VALIDATE_DATA,
          VALIDATE_EPHEMERAL,
          VALIDATE_LIST,
          VALIDATE_ACTION,
          CONFIGURE,
          OPEN,
          RENEW,
          CLOSE,
          PLAN_ACTION ->
          Wire.DiagnosticsResponse.newBuilder().addAllDiagnostics(all).build();
      case SCHEMA -> Wire.SchemaResponse.newBuilder().addAllDiagnostics(all).build();
      case PLAN -> Wire.PlanResponse.newBuilder().addAllDiagnostics(all).build();
      case APPLY -> Wire.ApplyResponse.newBuilder().addAllDiagnostics(all).build();
      case LIST -> Wire.ListEvent.newBuilder().addAllDiagnostic(all).build();
      case INVOKE_ACTION ->
          Wire.ActionEvent.newBuilder()
              .setCompleted(Wire.DiagnosticsResponse.newBuilder().addAllDiagnostics(all))
              .build();
      case CALL_FUNCTION -> functionError(diagnostics);
      case STOP -> Wire.StopResponse.newBuilder().setError(errorText(diagnostics)).build();
    };
  }

  MessageLite state(Value state, Reply<?> reply) {
    return Wire.ValueResponse.newBuilder()
        .setValue(resource(state))
        .addAllDiagnostics(diagnostics(reply))
        .build();
  }

  MessageLite identity(Value identity, Reply<?> reply) {
    return Wire.UpgradeIdentityResponse.newBuilder()
        .setUpgradedIdentity(types.identity(name, identity))
        .addAllDiagnostics(diagnostics(reply))
        .build();
  }

  MessageLite read(RemoteObject object, Reply<?> reply) {
    Wire.ReadResponse.Builder out =
        Wire.ReadResponse.newBuilder()
            .setNewState(resource(object.value()))
            .setPrivate(bytes(object.privateData()))
            .addAllDiagnostics(diagnostics(reply));
    if (object.identity() != null) {
      out.setNewIdentity(types.identity(name, object.identity()));
    }
    return out.build();
  }

  MessageLite plan(Results.Planned planned, Reply<?> reply) {
    RemoteObject object = planned.object();
    Wire.PlanResponse.Builder out =
        Wire.PlanResponse.newBuilder()
            .setPlannedState(resource(object.value()))
            .setPlannedPrivate(bytes(object.privateData()))
            .setLegacyTypeSystem(planned.legacy())
            .addAllDiagnostics(diagnostics(reply));
    for (Path path : planned.requiresReplace()) {
      out.addRequiresReplace(Reports.path(path));
    }
    if (object.identity() != null) {
      out.setPlannedIdentity(types.identity(name, object.identity()));
    }
    return out.build();
  }

  MessageLite apply(Results.Applied applied, Reply<?> reply) {
    RemoteObject object = applied.object();
    Wire.ApplyResponse.Builder out =
        Wire.ApplyResponse.newBuilder()
            .setNewState(resource(object.value()))
            .setPrivate(bytes(object.privateData()))
            .setLegacyTypeSystem(applied.legacy())
            .addAllDiagnostics(diagnostics(reply));
    try {
      if (object.identity() != null) {
        out.setNewIdentity(types.identity(name, object.identity()));
      }
    } catch (ValueException | DiagnosticException problem) {
      // The object exists, so it must reach the state even without its identity.
      out.addAllDiagnostics(Reports.encode(Failures.ofServing(Rpc.APPLY, problem)));
    }
    return out.build();
  }

  MessageLite imported(List<Results.Imported> found, Reply<?> reply) {
    Wire.ImportResponse.Builder out =
        Wire.ImportResponse.newBuilder().addAllDiagnostics(diagnostics(reply));
    for (Results.Imported one : found) {
      RemoteObject object = one.object();
      Wire.ImportResponse.Imported.Builder next =
          Wire.ImportResponse.Imported.newBuilder()
              .setTypeName(one.type())
              .setState(encode(object.value(), types.resource(one.type())))
              .setPrivate(bytes(object.privateData()));
      if (object.identity() != null) {
        next.setIdentity(types.identity(one.type(), object.identity()));
      }
      out.addImportedResources(next);
    }
    return out.build();
  }

  MessageLite moved(RemoteObject object, Reply<?> reply) {
    Wire.MoveResponse.Builder out =
        Wire.MoveResponse.newBuilder()
            .setTargetState(resource(object.value()))
            .setTargetPrivate(bytes(object.privateData()))
            .addAllDiagnostics(diagnostics(reply));
    if (object.identity() != null) {
      out.setTargetIdentity(types.identity(name, object.identity()));
    }
    return out.build();
  }

  MessageLite data(Value state, Reply<?> reply) {
    return Wire.ReadDataResponse.newBuilder()
        .setState(encode(state, types.type(Kind.DATA_SOURCE, name)))
        .addAllDiagnostics(diagnostics(reply))
        .build();
  }

  MessageLite opened(Results.Opened opened, Reply<?> reply) {
    Wire.OpenResponse.Builder out =
        Wire.OpenResponse.newBuilder()
            .setResult(encode(opened.value(), types.type(Kind.EPHEMERAL, name)))
            .setPrivate(bytes(opened.privateData()))
            .addAllDiagnostics(diagnostics(reply));
    if (opened.renewAt() != null) {
      out.setRenewAt(Payloads.time(opened.renewAt()));
    }
    return out.build();
  }

  MessageLite renewed(Results.Renewed renewed, Reply<?> reply) {
    Wire.RenewResponse.Builder out =
        Wire.RenewResponse.newBuilder()
            .setPrivate(bytes(renewed.privateData()))
            .addAllDiagnostics(diagnostics(reply));
    if (renewed.renewAt() != null) {
      out.setRenewAt(Payloads.time(renewed.renewAt()));
    }
    return out.build();
  }

  MessageLite returned(Value result, Reply<?> reply) {
    return reply.hasErrors()
        ? functionError(reply.diagnostics())
        : Wire.CallResponse.newBuilder()
            .setResult(encode(result, types.function(name).returns()))
            .build();
  }

  MessageLite found(Results.Found found, Reply<?> reply) {
    Wire.ListEvent.Builder out =
        Wire.ListEvent.newBuilder()
            .setDisplayName(found.displayName())
            .addAllDiagnostic(diagnostics(reply));
    if (found.identity() != null) {
      out.setIdentity(types.identity(name, found.identity()));
    }
    if (found.value() != null) {
      out.setResourceObject(resource(found.value()));
    }
    return out.build();
  }

  static MessageLite progress(String message) {
    return Wire.ActionEvent.newBuilder()
        .setProgress(Wire.ActionEvent.Progress.newBuilder().setMessage(message))
        .build();
  }

  /** The field that defers a call, to be appended to the rest of its reply. */
  static MessageLite deferral(Rpc rpc, Reply.Deferral reason) {
    Wire.Deferred deferred = Reports.deferral(reason);
    return switch (rpc) {
      case READ -> Wire.ReadResponse.newBuilder().setDeferred(deferred).build();
      case PLAN -> Wire.PlanResponse.newBuilder().setDeferred(deferred).build();
      case IMPORT -> Wire.ImportResponse.newBuilder().setDeferred(deferred).build();
      case READ_DATA -> Wire.ReadDataResponse.newBuilder().setDeferred(deferred).build();
      case OPEN -> Wire.OpenResponse.newBuilder().setDeferred(deferred).build();
      case PLAN_ACTION -> Wire.PlanActionResponse.newBuilder().setDeferred(deferred).build();
      default -> throw new BadMessage("this call cannot be deferred");
    };
  }

  private static MessageLite functionError(List<Diagnostic> diagnostics) {
    Wire.CallResponse.Error.Builder error =
        Wire.CallResponse.Error.newBuilder().setText(errorText(diagnostics));
    for (Diagnostic diagnostic : diagnostics) {
      Path path = diagnostic.path();
      if (diagnostic.isError()
          && path != null
          && !path.isRoot()
          && path.steps().get(0) instanceof Path.Index argument) {
        error.setFunctionArgument(argument.index());
        break;
      }
    }
    return Wire.CallResponse.newBuilder().setError(error).build();
  }

  private static String errorText(List<Diagnostic> diagnostics) {
    return diagnostics.stream()
        .filter(Diagnostic::isError)
        .map(error -> error.detail().isEmpty() ? error.summary() : error.detail())
        .collect(joining("\n"));
  }

  private Wire.DynamicValue resource(Value value) {
    return encode(value, types.resource(name));
  }

  private static List<Wire.Diagnostic> diagnostics(Reply<?> reply) {
    return Reports.encode(reply.diagnostics());
  }
}
