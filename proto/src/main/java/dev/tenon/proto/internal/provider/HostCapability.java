package dev.tenon.proto.internal.provider;

/** What a core announces that it understands. The last three are Tenon's extensions. */
public enum HostCapability {
  DEFERRAL,
  WRITE_ONLY,
  EXPANSION,
  SET_KEYS,
  NO_STORE
}
