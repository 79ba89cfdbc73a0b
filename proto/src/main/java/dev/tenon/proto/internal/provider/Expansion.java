package dev.tenon.proto.internal.provider;

/** How many instances a block has, those of its enclosing modules included. */
public record Expansion(Certainty certainty, long count) {
  /** The core does not say, so it is a stock core. */
  public static final Expansion ABSENT = new Expansion(Certainty.ABSENT, 0);

  public static final Expansion UNKNOWN = new Expansion(Certainty.UNKNOWN, 0);

  public enum Certainty {
    ABSENT,
    KNOWN,
    UNKNOWN
  }

  public static Expansion known(long count) {
    return new Expansion(Certainty.KNOWN, count);
  }

  /** Whether there is certain to be an instance. */
  public boolean hasInstances() {
    return certainty == Certainty.KNOWN && count > 0;
  }

  /** Whether there is certain to be none. */
  public boolean isEmpty() {
    return certainty == Certainty.KNOWN && count == 0;
  }
}
