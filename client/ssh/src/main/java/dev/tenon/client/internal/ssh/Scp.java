package dev.tenon.client.internal.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.io.ByteStreams;
import dev.tenon.client.internal.provisioner.LineSplitter;
import dev.tenon.proto.internal.text.Quoting;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.sshd.client.channel.ChannelExec;
import org.jspecify.annotations.Nullable;

/**
 * Sends files to the host's {@code scp}. The library's client would give it other arguments and
 * modes than OpenTofu does, and so put other files there.
 */
final class Scp {
  static final String FILE_MODE = "0644";
  private static final int NOT_FOUND = 127;
  private static final int LONGEST_COMPLAINT = 1000;

  private final InputStream answers;
  private final OutputStream out;

  private interface Transfer {
    void over(Scp scp) throws IOException;
  }

  private Scp(ChannelExec channel) {
    this.answers = channel.getInvertedOut();
    this.out = channel.getInvertedIn();
  }

  static void upload(RemoteHost host, byte[] content, String destination, String mode)
      throws IOException, InterruptedException {
    upload(host, new ByteArrayInputStream(content), content.length, destination, mode);
  }

  static void uploadFile(RemoteHost host, Path source, String destination)
      throws IOException, InterruptedException {
    try (InputStream content = Files.newInputStream(source)) {
      upload(host, content, Files.size(source), destination, FILE_MODE);
    }
  }

  /** With {@code itself}, the directory arrives inside the destination, and not just its files. */
  static void uploadDirectory(RemoteHost host, Path source, boolean itself, String destination)
      throws IOException, InterruptedException {
    send(host, "-rt", host.platform().path(destination), scp -> scp.directory(source, itself));
  }

  private static void upload(
      RemoteHost host, InputStream content, long size, String destination, String mode)
      throws IOException, InterruptedException {
    String path = host.platform().path(destination);
    // Without its last slash, unless it is a root such as "/" or "C:/".
    String folder = path.substring(0, path.lastIndexOf('/') + 1).replaceFirst("(?<=[^:/])/+$", "");
    String trimmed = CharMatcher.is('/').trimTrailingFrom(path);
    String name = trimmed.substring(trimmed.lastIndexOf('/') + 1);
    send(host, "-t", folder, scp -> scp.file(name, mode, content, size));
  }

  private static void send(RemoteHost host, String options, String target, Transfer transfer)
      throws IOException, InterruptedException {
    AtomicReference<String> lastError = new AtomicReference<>("");
    ChannelExec channel =
        host.start(
            "scp " + options + " " + host.platform().word(target),
            new LineSplitter(lastError::set));
    Scp scp = new Scp(channel);
    boolean isWhole = true;
    try {
      scp.awaitConsent();
      transfer.over(scp);
    } catch (EOFException e) {
      isWhole = false;
    }
    Ending ending = Ending.of(channel);
    if (Objects.equals(ending.status(), NOT_FOUND)) {
      throw new IOException("the host has no scp program");
    }
    if (!isWhole || !ending.succeeded()) {
      throw new IOException(
          ("scp " + ending.describe() + (isWhole ? "" : " too early") + ". " + lastError.get())
              .replaceFirst("\\. $", ""));
    }
  }

  private void directory(Path root, boolean itself) throws IOException {
    Files.walkFileTree(
        root,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes unused)
              throws IOException {
            if (itself || !folder.equals(root)) {
              say("D0755 0 " + folder.getFileName());
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes about)
              throws IOException {
            if (!about.isRegularFile()) {
              throw new IOException(file + " is neither a file nor a link to one");
            }
            try (InputStream content = Files.newInputStream(file)) {
              file(file.getFileName().toString(), FILE_MODE, content, about.size());
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException failure)
              throws IOException {
            throw failure instanceof FileSystemLoopException
                ? new IOException(file + " is a link to a directory that holds it")
                : failure;
          }

          @Override
          public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException failure)
              throws IOException {
            if (failure != null) {
              throw failure;
            }
            if (itself || !folder.equals(root)) {
              say("E");
            }
            return FileVisitResult.CONTINUE;
          }
        });
  }

  private void file(String name, String mode, InputStream content, long size) throws IOException {
    say("C" + mode + " " + size + " " + name);
    if (ByteStreams.limit(content, size).transferTo(out) < size) {
      throw new IOException(name + " shrank while it was sent");
    }
    out.write(0);
    out.flush();
    awaitConsent();
  }

  private void say(String line) throws IOException {
    if (line.contains("\n")) {
      throw new IOException("scp cannot send a name that holds a line break");
    }
    out.write((line + "\n").getBytes(UTF_8));
    out.flush();
    awaitConsent();
  }

  private void awaitConsent() throws IOException {
    int answer = answers.read();
    if (answer < 0) {
      throw new EOFException();
    }
    if (answer == 0) {
      return;
    }
    boolean isComplaint = answer <= 2;
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    int next = isComplaint ? answers.read() : answer;
    for (; next >= 0 && next != '\n' && line.size() < LONGEST_COMPLAINT; next = answers.read()) {
      line.write(next);
    }
    String said = line.toString(UTF_8).strip();
    throw new IOException(
        isComplaint
            ? said
            : "the host's shell printed this in place of scp's answer: " + Quoting.quote(said));
  }
}
