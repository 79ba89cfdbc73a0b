package dev.tenon.proto.internal.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.function.Consumer;

/** Cuts a stream of bytes into lines. What passes the limit of a line's length is dropped. */
final class Lines extends OutputStream {
  private static final int MAX_LINE_BYTES = 256 << 10;

  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private final Consumer<String> reader;
  private boolean cutShort;

  Lines(Consumer<String> reader) {
    this.reader = reader;
  }

  @Override
  public void write(int one) {
    write(new byte[] {(byte) one});
  }

  @Override
  public void write(byte[] bytes) {
    write(bytes, 0, bytes.length);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    int start = offset;
    for (int i = offset; i < offset + length; i++) {
      if (bytes[i] == '\n') {
        keep(bytes, start, i);
        if (!cutShort) {
          emit();
        }
        cutShort = false;
        start = i + 1;
      }
    }
    keep(bytes, start, offset + length);
  }

  @Override
  public void close() {
    if (line.size() > 0) {
      emit();
    }
  }

  private void keep(byte[] bytes, int from, int to) {
    if (!cutShort) {
      line.write(bytes, from, Math.min(to - from, MAX_LINE_BYTES - line.size()));
      // Its end may never come.
      cutShort = line.size() == MAX_LINE_BYTES;
      if (cutShort) {
        emit();
      }
    }
  }

  private void emit() {
    reader.accept(line.toString(UTF_8).stripTrailing());
    line.reset();
  }
}
