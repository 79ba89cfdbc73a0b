package dev.tenon.sdk.internal.binding;

/** What a component's type and annotations say about it. */
public enum MemberTrait {
  REQUIRED,
  /** Users may write it. */
  CONFIGURABLE,
  /** The provider decides it when users have not. One with a default is not. */
  COMPUTED,
  /** Computed, and promised not to be null. */
  NEVER_NULL,
  SENSITIVE,
  BLOCK,
  /** One of the records of a sealed interface. */
  ALTERNATIVE,
  KEY,
  IDENTITY,
  REPLACES,
  CHANGES_ON_UPDATE,
  WRITE_ONLY,
  MAY_GO_UNSTORED,
  /** An argument that only the planned record is given. */
  PLANNED_ONLY,
  /** Different values of it can mean the same. */
  SPELLINGS
}
