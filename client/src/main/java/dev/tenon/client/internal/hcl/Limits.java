package dev.tenon.client.internal.hcl;

/** The sizes past which input is refused, so that no file can exhaust the stack or the heap. */
public final class Limits {
  /** Brackets, blocks, templates and unary operators inside one another. */
  public static final int MAX_NESTING = 256;

  /** Bytes in one file. */
  public static final int MAX_FILE_BYTES = 64 << 20;

  /** Characters that the templates of one expression may make. */
  public static final int MAX_STRING_LENGTH = 64 << 20;

  /** Elements that the loops of one expression may yield. */
  public static final int MAX_ELEMENTS = 2_000_000;

  /** Turns that the loops of one expression may take, whether they yield an element or not. */
  public static final int MAX_TURNS = 30_000_000;

  /** Blocks that the dynamic blocks of one object may yield. */
  public static final int MAX_BLOCKS = 200_000;

  private Limits() {}
}
