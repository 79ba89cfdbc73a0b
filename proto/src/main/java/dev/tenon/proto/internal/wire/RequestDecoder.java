package dev.tenon.proto.internal.wire;

import static dev.tenon.proto.internal.wire.BadMessage.parse;
import static dev.tenon.proto.internal.wire.Payloads.bytes;
import static dev.tenon.proto.internal.wire.Payloads.decode;

import com.google.protobuf.ByteString;
import dev.tenon.proto.internal.provider.Context;
import dev.tenon.proto.internal.provider.Kind;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.ArrayList;
import java.util.List;

/** The core's requests from messages. */
record RequestDecoder(Payloads types, ByteString message) {
  Value validateProvider() {
    return decode(
        parse(Wire.ValidateProviderRequest.parser(), message).getConfig(), types.provider());
  }

  Requests.Validate validate(Kind kind) {
    if (kind == Kind.RESOURCE) {
      Wire.BlockRequest in = parse(Wire.BlockRequest.parser(), message);
      return validate(
          kind, in.getTypeName(), in.getConfig(), in.getClientCapabilities(), in.getContext());
    }
    Wire.ValidateRequest in = parse(Wire.ValidateRequest.parser(), message);
    Wire.Context context = in.getContext();
    return validate(
        kind, in.getTypeName(), in.getConfig(), context.getClientCapabilities(), context);
  }

  private Requests.Validate validate(
      Kind kind,
      String type,
      Wire.DynamicValue config,
      Wire.ClientCapabilities capabilities,
      Wire.Context context) {
    return new Requests.Validate(
        kind,
        type,
        decode(config, types.type(kind, type)),
        Extensions.expansion(context),
        Extensions.decode(capabilities, context));
  }

  Requests.Configure configure() {
    Wire.ConfigureRequest in = parse(Wire.ConfigureRequest.parser(), message);
    return new Requests.Configure(
        decode(in.getConfig(), types.provider()),
        in.getTerraformVersion(),
        Extensions.decode(in.getClientCapabilities(), Wire.Context.getDefaultInstance()));
  }

  Requests.Upgrade upgrade() {
    Wire.UpgradeRequest in = parse(Wire.UpgradeRequest.parser(), message);
    return new Requests.Upgrade(
        resource(in.getTypeName()), Payloads.stored(in.getVersion(), in.getRawState()));
  }

  Requests.Read read() {
    Wire.ReadRequest in = parse(Wire.ReadRequest.parser(), message);
    return new Requests.Read(
        in.getTypeName(),
        types.object(
            in.getTypeName(), in.getCurrentState(), in.getPrivate(), in.getCurrentIdentity()),
        context(in.getClientCapabilities(), in.getContext(), in.getProviderMeta()));
  }

  Requests.Plan plan() {
    Wire.PlanRequest in = parse(Wire.PlanRequest.parser(), message);
    Type type = types.resource(in.getTypeName());
    return new Requests.Plan(
        in.getTypeName(),
        types.object(
            in.getTypeName(), in.getPriorState(), in.getPriorPrivate(), in.getPriorIdentity()),
        decode(in.getProposedNewState(), type),
        decode(in.getConfig(), type),
        context(in.getClientCapabilities(), in.getContext(), in.getProviderMeta()));
  }

  Requests.Apply apply() {
    Wire.ApplyRequest in = parse(Wire.ApplyRequest.parser(), message);
    Type type = types.resource(in.getTypeName());
    if (!in.hasPlannedState()) {
      throw new BadMessage("it has no planned state, which must not be taken for a deletion");
    }
    return new Requests.Apply(
        in.getTypeName(),
        decode(in.getPriorState(), type),
        types.object(
            in.getTypeName(),
            in.getPlannedState(),
            in.getPlannedPrivate(),
            in.getPlannedIdentity()),
        decode(in.getConfig(), type),
        context(in.getContext().getClientCapabilities(), in.getContext(), in.getProviderMeta()));
  }

  Requests.Import importResource() {
    Wire.ImportRequest in = parse(Wire.ImportRequest.parser(), message);
    return new Requests.Import(
        resource(in.getTypeName()),
        in.getId(),
        types.identity(in.getTypeName(), in.getIdentity()),
        Extensions.decode(in.getClientCapabilities(), in.getContext()));
  }

  Requests.Move move() {
    Wire.MoveRequest in = parse(Wire.MoveRequest.parser(), message);
    return new Requests.Move(
        in.getSourceProviderAddress(),
        in.getSourceTypeName(),
        Payloads.stored(in.getSourceSchemaVersion(), in.getSourceState()),
        bytes(in.getSourcePrivate()),
        in.getSourceIdentity().getJson().isEmpty()
            ? null
            : Payloads.stored(in.getSourceIdentitySchemaVersion(), in.getSourceIdentity()),
        resource(in.getTargetTypeName()));
  }

  Requests.Generate generate() {
    Wire.GenerateRequest in = parse(Wire.GenerateRequest.parser(), message);
    return new Requests.Generate(
        in.getTypeName(), decode(in.getState(), types.resource(in.getTypeName())));
  }

  Requests.Evaluate readData() {
    Wire.ReadDataRequest in = parse(Wire.ReadDataRequest.parser(), message);
    return new Requests.Evaluate(
        in.getTypeName(),
        decode(in.getConfig(), types.type(Kind.DATA_SOURCE, in.getTypeName())),
        context(in.getClientCapabilities(), in.getContext(), in.getProviderMeta()));
  }

  Requests.Evaluate evaluate(Kind kind) {
    Wire.BlockRequest in = parse(Wire.BlockRequest.parser(), message);
    return new Requests.Evaluate(
        in.getTypeName(),
        decode(in.getConfig(), types.type(kind, in.getTypeName())),
        Extensions.decode(in.getClientCapabilities(), in.getContext()));
  }

  Requests.Lease lease() {
    Wire.LeaseRequest in = parse(Wire.LeaseRequest.parser(), message);
    types.schema().require(Kind.EPHEMERAL, in.getTypeName());
    return new Requests.Lease(in.getTypeName(), bytes(in.getPrivate()));
  }

  Requests.Call call() {
    Wire.CallRequest in = parse(Wire.CallRequest.parser(), message);
    int needed = types.function(in.getName()).parameters().size();
    if (in.getArgumentsCount() < needed) {
      throw new BadMessage("it has " + in.getArgumentsCount() + " of " + needed + " arguments");
    }
    List<Value> arguments = new ArrayList<>();
    for (Wire.DynamicValue argument : in.getArgumentsList()) {
      arguments.add(decode(argument, types.argument(in.getName(), arguments.size())));
    }
    return new Requests.Call(in.getName(), arguments);
  }

  Requests.Search search() {
    Wire.ListRequest in = parse(Wire.ListRequest.parser(), message);
    return new Requests.Search(
        in.getTypeName(),
        decode(in.getConfig(), types.type(Kind.LIST, in.getTypeName())),
        in.getIncludeResourceObject(),
        in.getLimit());
  }

  /** The name, if there is such a type. */
  private String resource(String name) {
    types.schema().require(Kind.RESOURCE, name);
    return name;
  }

  private Context context(
      Wire.ClientCapabilities capabilities, Wire.Context extension, Wire.DynamicValue meta) {
    Context context = Extensions.decode(capabilities, extension);
    if (types.schema().providerMeta() == null) {
      return context;
    }
    Value block = decode(meta, types.providerMeta());
    return block.isNull() ? context : context.withProviderMeta(block);
  }
}
