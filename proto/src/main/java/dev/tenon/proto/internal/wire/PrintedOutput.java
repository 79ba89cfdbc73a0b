package dev.tenon.proto.internal.wire;

/** One message of the stream in which a Go provider sends what it prints. */
public final class PrintedOutput {
  private PrintedOutput() {}

  public static byte[] of(byte[] message) {
    return BadMessage.parse(SideServices.StdioData.parser(), message).getData().toByteArray();
  }
}
