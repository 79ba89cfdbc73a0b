package dev.tenon.proto.internal.provider;

/** What a provider announces that it understands. The last three are Tenon's extensions. */
public enum ProviderCapability {
  PLAN_DESTROY,
  SCHEMA_OPTIONAL,
  MOVE_STATE,
  GENERATE_CONFIG,
  /**
   * It judges constraints by the number of instances, so it may be asked about a block with none.
   */
  EXPANSION,
  SET_KEYS,
  /** It opts attributes in to {@code no_store}, so one that it has not flagged is refused. */
  NO_STORE
}
