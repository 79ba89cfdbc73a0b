package dev.tenon.client.internal.state;

/** State format 4. */
@SuppressWarnings("DoNotCallSuggester")
public final class StateFile {
  private StateFile() {}

  /**
   * Reads a whole state.
   *
   * @param source where the bytes are from, for errors
   * @throws DiagnosticException if they are empty, damaged or of another format
   */
  public static State read(byte[] bytes, String source) {
    throw new UnsupportedOperationException();
  }

  /** The bytes that OpenTofu would write. */
  public static byte[] write(State state) {
    throw new UnsupportedOperationException();
  }
}
