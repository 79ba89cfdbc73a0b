package dev.tenon.client.internal.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;

/** The standard streams of one run, and whether a person is at their other end. */
public record Streams(InputStream in, OutputStream out, OutputStream err, boolean terminal) {
  @SuppressWarnings("SystemConsoleNull") // Console.isTerminal needs Java 22.
  static Streams standard() {
    return new Streams(
        System.in,
        new FileOutputStream(FileDescriptor.out),
        new FileOutputStream(FileDescriptor.err),
        System.console() != null);
  }
}
