package dev.tenon.client.internal.provisioner;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.function.Consumer;

/** Cuts a command's output into lines. A progress bar ends each with a carriage return alone. */
public final class LineSplitter extends OutputStream {
  private static final int LONGEST_LINE = 64 << 10;

  private final Consumer<String> lines;
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private boolean afterReturn;

  public LineSplitter(Consumer<String> lines) {
    this.lines = lines;
  }

  @Override
  public synchronized void write(int next) {
    if (next != '\n' && next != '\r') {
      boolean isInsideCharacter = (next & 0xc0) == 0x80;
      if (line.size() >= LONGEST_LINE + (isInsideCharacter ? 3 : 0)) {
        emit();
      }
      line.write(next);
    } else if (!afterReturn) {
      emit();
    }
    afterReturn = next == '\r';
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) {
    for (int i = offset; i < offset + length; i++) {
      write(bytes[i]);
    }
  }

  @Override
  public synchronized void close() {
    if (line.size() > 0) {
      emit();
    }
  }

  private void emit() {
    lines.accept(line.toString(UTF_8));
    line.reset();
  }
}
