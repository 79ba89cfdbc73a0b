package dev.tenon.client.internal.functions;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.tenon.client.internal.workdir.FileStamp;
import dev.tenon.proto.internal.values.Marks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A file is read once in a walk, but never is an answer given that a new reading would not. */
class FileMemoTest {
  private static final String LARGE = "x".repeat(5000);

  @TempDir Path directory;

  private final FileMemo<String> memo = new FileMemo<>(String::length);
  private int reads;

  private Path write(String name, String content) throws IOException {
    Path file = directory.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, content);
  }

  private void awaitSettled() throws IOException {
    try (Stream<Path> all = Files.walk(directory)) {
      for (Path path : all.filter(Files::exists).toList()) {
        while (!FileStamp.of(path).isSettled()) {
          Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(5));
        }
      }
    }
  }

  private String read(Path file) throws IOException {
    return memo.of(
        List.of(file),
        sources -> {
          sources.accept(file);
          reads++;
          return Files.readString(file);
        });
  }

  @Test
  void onlyALargeFileIsRemembered() throws IOException {
    Path large = write("large", LARGE);
    Path small = write("small", "x");
    awaitSettled();

    assertThat(List.of(read(large), read(large), read(large))).containsOnly(LARGE);
    assertThat(reads).isEqualTo(1);
    assertThat(List.of(read(small), read(small))).containsOnly("x");
    assertThat(reads).isEqualTo(3);
  }

  @Test
  void whatIsHeldIsBounded() throws IOException {
    Path huge = write("huge", "x".repeat(17 << 20));
    Path large = write("large", LARGE);
    awaitSettled();

    for (Path file : List.of(huge, huge, large, huge)) {
      read(file);
    }

    assertThat(reads).isEqualTo(3);
  }

  @Test
  void writesInQuickSuccessionAreEachSeen() throws IOException {
    for (int i = 100; i < 300; i++) {
      assertThat(read(write("large", i + LARGE))).startsWith(i + "x");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "file(\"link\")",
        "filebase64(\"link\")",
        "filesha256(\"link\")",
        "templatefile(\"link\", {})",
        "templatestring(\"$${templatefile(p, {})}\", {p = \"link\"})"
      })
  void everyChangeToAFileIsSeen(String call) throws IOException {
    Path first = write("first", "a" + LARGE);
    Path second = write("second", "b" + LARGE);
    Path link = Files.createSymbolicLink(directory.resolve("link"), first);
    FileTime time = Files.getLastModifiedTime(first);

    assertEachIsSeen(
        call,
        () -> Files.setLastModifiedTime(write("first", "c" + LARGE), time),
        () -> Files.move(write("new", "d" + LARGE), first, StandardCopyOption.ATOMIC_MOVE),
        () -> {
          Files.delete(link);
          Files.createSymbolicLink(link, second);
        },
        () -> Files.delete(second));
  }

  @ParameterizedTest
  @ValueSource(strings = {"**", "*/in/*.txt", "{a,b,c}/in/*"})
  void everyChangeToATreeIsSeen(String pattern) throws IOException {
    Path target = write("elsewhere/target", LARGE);
    Path link = directory.resolve("tree/a/in/link.txt");

    assertEachIsSeen(
        "fileset(\"tree\", \"" + pattern + "\")",
        () -> write("tree/a/in/1.txt", ""),
        () -> write("tree/a/in/2.txt", ""),
        () -> write("tree/b/in/1.txt", ""),
        () -> Files.move(directory.resolve("tree/b"), directory.resolve("tree/c")),
        () -> Files.delete(directory.resolve("tree/c/in/1.txt")),
        () -> Files.createSymbolicLink(link, target),
        () -> Files.delete(target),
        () -> write("elsewhere/target", ""));
  }

  private interface Change {
    void make() throws IOException;
  }

  private void assertEachIsSeen(String call, Change... changes) throws IOException {
    Workbench walk = Workbench.planning(directory);
    for (Change change : changes) {
      awaitSettled();
      String before = walk.outcome(call);
      change.make();
      assertThat(walk.outcome(call))
          .isNotEqualTo(before)
          .isEqualTo(Workbench.planning(directory).outcome(call));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"file(%s)", "templatefile(%s, {})", "fileset(\".\", %s)"})
  void aPathIsNotedOnceItIsNoSecret(String call) throws IOException {
    FunctionContext context = FunctionContext.forPlan(directory, Instant.EPOCH);
    Workbench walk = new Workbench(context);
    write("large", LARGE);
    awaitSettled();

    assertThat(Marks.isSecret(walk.evaluate(call.formatted("sensitive(\"large\")")))).isTrue();
    assertThat(context.reads().findings()).isEmpty();
    assertThat(Marks.isSecret(walk.evaluate(call.formatted("\"large\"")))).isFalse();
    assertThat(context.reads().findings()).hasSize(1);
  }
}
