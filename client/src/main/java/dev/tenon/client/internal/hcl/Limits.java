package dev.tenon.client.internal.hcl;

/** The sizes past which input is refused, so that no file can exhaust the stack or the heap. */
public final class Limits {
  /** Brackets, blocks, templates and unary operators inside one another. */
  public static final int MAX_NESTING = 256;

  /** Bytes in one file. */
  public static final int MAX_FILE_BYTES = 64 << 20;

  /** Collections inside one another in a value. The codecs allow more, for the schema's levels. */
  public static final int MAX_DEPTH = 400;

  /** The {@code weight} of a value, which a few locals that repeat each other can make vast. */
  public static final int MAX_WEIGHT = 50_000_000;

  /** Characters in one string. */
  public static final int MAX_STRING_LENGTH = 64 << 20;

  /** Elements in the result of one function. */
  public static final int MAX_ELEMENTS = 2_000_000;

  /** The weight of what one expression has newly made and still holds. */
  public static final int MAX_HELD = 3_000_000;

  /** Turns that the loops of one expression may take, whether they yield an element or not. */
  public static final int MAX_TURNS = 10_000_000;

  /** Blocks that the dynamic blocks of one object may yield. */
  public static final int MAX_BLOCKS = 200_000;

  private Limits() {}
}
