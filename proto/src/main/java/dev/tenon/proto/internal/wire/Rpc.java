package dev.tenon.proto.internal.wire;

import dev.tenon.proto.internal.provider.Kind;

/** The calls of the provider protocol. */
public enum Rpc {
  METADATA("GetMetadata"),
  SCHEMA("GetProviderSchema", "GetSchema"),
  IDENTITY_SCHEMAS("GetResourceIdentitySchemas"),
  FUNCTIONS("GetFunctions"),
  VALIDATE_PROVIDER("ValidateProviderConfig", "PrepareProviderConfig"),
  VALIDATE_RESOURCE("ValidateResourceConfig", "ValidateResourceTypeConfig"),
  VALIDATE_DATA("ValidateDataResourceConfig", "ValidateDataSourceConfig"),
  VALIDATE_EPHEMERAL("ValidateEphemeralResourceConfig"),
  VALIDATE_LIST("ValidateListResourceConfig"),
  VALIDATE_ACTION("ValidateActionConfig"),
  CONFIGURE("ConfigureProvider", "Configure"),
  UPGRADE_STATE("UpgradeResourceState"),
  UPGRADE_IDENTITY("UpgradeResourceIdentity"),
  READ("ReadResource"),
  PLAN("PlanResourceChange"),
  APPLY("ApplyResourceChange"),
  IMPORT("ImportResourceState"),
  MOVE("MoveResourceState"),
  GENERATE_CONFIG("GenerateResourceConfig"),
  READ_DATA("ReadDataSource"),
  OPEN("OpenEphemeralResource"),
  RENEW("RenewEphemeralResource"),
  CLOSE("CloseEphemeralResource"),
  CALL_FUNCTION("CallFunction"),
  LIST("ListResource"),
  PLAN_ACTION("PlanAction"),
  INVOKE_ACTION("InvokeAction"),
  STOP("StopProvider", "Stop");

  private final String nameIn6;
  private final String nameIn5;

  Rpc(String name) {
    this(name, name);
  }

  Rpc(String nameIn6, String nameIn5) {
    this.nameIn6 = nameIn6;
    this.nameIn5 = nameIn5;
  }

  public static Rpc validating(Kind kind) {
    return switch (kind) {
      case RESOURCE -> VALIDATE_RESOURCE;
      case DATA_SOURCE -> VALIDATE_DATA;
      case EPHEMERAL -> VALIDATE_EPHEMERAL;
      case LIST -> VALIDATE_LIST;
      case ACTION -> VALIDATE_ACTION;
    };
  }

  /** The full gRPC name. */
  public String method(int protocol) {
    return protocol == 5 ? "tfplugin5.Provider/" + nameIn5 : "tfplugin6.Provider/" + nameIn6;
  }

  /** Whether it has any number of replies, where the others have one. */
  public boolean streams() {
    return this == LIST || this == INVOKE_ACTION;
  }

  @Override
  public String toString() {
    return nameIn6;
  }
}
