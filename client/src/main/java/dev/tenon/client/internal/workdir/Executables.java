package dev.tenon.client.internal.workdir;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** What can be told of a program from its file. */
public final class Executables {
  private Executables() {}

  /**
   * Whether it is no machine code, so that its content says nothing of the program that it runs.
   */
  public static boolean isScript(Path executable) throws IOException {
    try (InputStream in = Files.newInputStream(executable)) {
      int first = in.read();
      return first != 0x7f && first < 0xc0; // ELF and Mach-O
    }
  }
}
