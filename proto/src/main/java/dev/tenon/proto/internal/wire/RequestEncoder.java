package dev.tenon.proto.internal.wire;

import static dev.tenon.proto.internal.wire.Payloads.bytes;
import static dev.tenon.proto.internal.wire.Payloads.encode;

import com.google.protobuf.MessageLite;
import dev.tenon.proto.internal.provider.Context;
import dev.tenon.proto.internal.provider.Kind;
import dev.tenon.proto.internal.provider.RawState;
import dev.tenon.proto.internal.provider.RemoteObject;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.value.Type;
import dev.tenon.value.Value;

/** The core's requests as messages. */
record RequestEncoder(Payloads types) {
  MessageLite validateProvider(Value config) {
    return Wire.ValidateProviderRequest.newBuilder()
        .setConfig(encode(config, types.provider()))
        .build();
  }

  MessageLite validate(Requests.Validate request) {
    Wire.DynamicValue config = encode(request.config(), types.type(request.kind(), request.type()));
    Wire.ClientCapabilities capabilities = Extensions.capabilities(request.context());
    Wire.Context.Builder context = Extensions.encode(request.context(), request.expansion());
    if (request.kind() == Kind.RESOURCE) {
      return block(request.type(), config, capabilities, context);
    }
    return Wire.ValidateRequest.newBuilder()
        .setTypeName(request.type())
        .setConfig(config)
        .setContext(context.setClientCapabilities(capabilities))
        .build();
  }

  MessageLite configure(Requests.Configure request) {
    return Wire.ConfigureRequest.newBuilder()
        .setTerraformVersion(request.coreVersion())
        .setConfig(encode(request.config(), types.provider()))
        .setClientCapabilities(Extensions.capabilities(request.context()))
        .build();
  }

  MessageLite upgrade(Requests.Upgrade request) {
    return Wire.UpgradeRequest.newBuilder()
        .setTypeName(request.type())
        .setVersion(request.stored().version())
        .setRawState(Payloads.stored(request.stored()))
        .build();
  }

  MessageLite read(Requests.Read request) {
    RemoteObject prior = request.prior();
    Wire.ReadRequest.Builder out =
        Wire.ReadRequest.newBuilder()
            .setTypeName(request.type())
            .setCurrentState(encode(prior.value(), types.resource(request.type())))
            .setPrivate(bytes(prior.privateData()))
            .setClientCapabilities(Extensions.capabilities(request.context()))
            .setContext(Extensions.encode(request.context()));
    if (prior.identity() != null) {
      out.setCurrentIdentity(types.identity(request.type(), prior.identity()));
    }
    if (takesMeta()) {
      out.setProviderMeta(meta(request.context()));
    }
    return out.build();
  }

  MessageLite plan(Requests.Plan request) {
    RemoteObject prior = request.prior();
    Type type = types.resource(request.type());
    Wire.PlanRequest.Builder out =
        Wire.PlanRequest.newBuilder()
            .setTypeName(request.type())
            .setPriorState(encode(prior.value(), type))
            .setProposedNewState(encode(request.proposed(), type))
            .setConfig(encode(request.config(), type))
            .setPriorPrivate(bytes(prior.privateData()))
            .setClientCapabilities(Extensions.capabilities(request.context()))
            .setContext(Extensions.encode(request.context()));
    if (prior.identity() != null) {
      out.setPriorIdentity(types.identity(request.type(), prior.identity()));
    }
    if (takesMeta()) {
      out.setProviderMeta(meta(request.context()));
    }
    return out.build();
  }

  MessageLite apply(Requests.Apply request) {
    RemoteObject planned = request.planned();
    Type type = types.resource(request.type());
    Wire.ApplyRequest.Builder out =
        Wire.ApplyRequest.newBuilder()
            .setTypeName(request.type())
            .setPriorState(encode(request.prior(), type))
            .setPlannedState(encode(planned.value(), type))
            .setConfig(encode(request.config(), type))
            .setPlannedPrivate(bytes(planned.privateData()))
            .setContext(
                Extensions.encode(request.context())
                    .setClientCapabilities(Extensions.capabilities(request.context())));
    if (planned.identity() != null) {
      out.setPlannedIdentity(types.identity(request.type(), planned.identity()));
    }
    if (takesMeta()) {
      out.setProviderMeta(meta(request.context()));
    }
    return out.build();
  }

  MessageLite importResource(Requests.Import request) {
    Wire.ImportRequest.Builder out =
        Wire.ImportRequest.newBuilder()
            .setTypeName(request.type())
            .setId(request.id())
            .setClientCapabilities(Extensions.capabilities(request.context()))
            .setContext(Extensions.encode(request.context()));
    if (request.identity() != null) {
      out.setIdentity(types.identity(request.type(), request.identity()));
    }
    return out.build();
  }

  MessageLite move(Requests.Move request) {
    Wire.MoveRequest.Builder out =
        Wire.MoveRequest.newBuilder()
            .setSourceProviderAddress(request.sourceProvider())
            .setSourceTypeName(request.sourceType())
            .setSourceSchemaVersion(request.source().version())
            .setSourceState(Payloads.stored(request.source()))
            .setSourcePrivate(bytes(request.sourcePrivate()))
            .setTargetTypeName(request.targetType());
    RawState identity = request.sourceIdentity();
    if (identity != null) {
      out.setSourceIdentity(Payloads.stored(identity))
          .setSourceIdentitySchemaVersion(identity.version());
    }
    return out.build();
  }

  MessageLite generate(Requests.Generate request) {
    return Wire.GenerateRequest.newBuilder()
        .setTypeName(request.type())
        .setState(encode(request.state(), types.resource(request.type())))
        .build();
  }

  MessageLite readData(Requests.Evaluate request) {
    Wire.ReadDataRequest.Builder out =
        Wire.ReadDataRequest.newBuilder()
            .setTypeName(request.type())
            .setConfig(encode(request.config(), types.type(Kind.DATA_SOURCE, request.type())))
            .setClientCapabilities(Extensions.capabilities(request.context()))
            .setContext(Extensions.encode(request.context()));
    if (takesMeta()) {
      out.setProviderMeta(meta(request.context()));
    }
    return out.build();
  }

  MessageLite evaluate(Kind kind, Requests.Evaluate request) {
    return block(
        request.type(),
        encode(request.config(), types.type(kind, request.type())),
        Extensions.capabilities(request.context()),
        Extensions.encode(request.context()));
  }

  MessageLite lease(Requests.Lease request) {
    return Wire.LeaseRequest.newBuilder()
        .setTypeName(request.type())
        .setPrivate(bytes(request.privateData()))
        .build();
  }

  MessageLite call(Requests.Call request) {
    Wire.CallRequest.Builder out = Wire.CallRequest.newBuilder().setName(request.function());
    for (int i = 0; i < request.arguments().size(); i++) {
      out.addArguments(encode(request.arguments().get(i), types.argument(request.function(), i)));
    }
    return out.build();
  }

  MessageLite search(Requests.Search request) {
    return Wire.ListRequest.newBuilder()
        .setTypeName(request.type())
        .setConfig(encode(request.config(), types.type(Kind.LIST, request.type())))
        .setIncludeResourceObject(request.includeObjects())
        .setLimit(request.limit())
        .build();
  }

  private static MessageLite block(
      String type,
      Wire.DynamicValue config,
      Wire.ClientCapabilities capabilities,
      Wire.Context.Builder context) {
    return Wire.BlockRequest.newBuilder()
        .setTypeName(type)
        .setConfig(config)
        .setClientCapabilities(capabilities)
        .setContext(context)
        .build();
  }

  private boolean takesMeta() {
    return types.schema().providerMeta() != null;
  }

  private Wire.DynamicValue meta(Context context) {
    Type type = types.providerMeta();
    return encode(
        context.providerMeta() == null ? Value.nullOf(type) : context.providerMeta(), type);
  }
}
