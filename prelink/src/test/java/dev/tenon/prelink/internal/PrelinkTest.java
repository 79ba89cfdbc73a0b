package dev.tenon.prelink.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrelinkTest {
  private static final String DECLARATIONS =
      """
      private long base = 40;
      private Character letter() { return 'a'; }
      private long plus(long more) { return base + more; }
      private static String both(double a, Object b) { return a + "," + b; }
      private record Hidden(String name) { private Hidden() { this("made"); } }
      record Empty() {}
      record All(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t) {
        static All with(double d, String t) { return new All(true, (byte) -1, 'c', (short) 2, 3, 1L << 40, 5f, d, t); }
      }
      interface Greeter {
        private String word() { return "hello"; }
        default Supplier<String> later() { return () -> word() + "!"; }
      }
      static class Twice {
        final Supplier<String> shared = () -> "in each constructor";
        Twice() {}
        Twice(int other) {}
      }
      class Inner { LongSupplier outer() { return () -> plus(1); } }
      static class Child extends ArrayList<String> { Supplier<String> text() { return super::toString; } }
      static String thrown(Runnable work) {
        try { work.run(); return "nothing"; } catch (RuntimeException e) { return e.getClass().getName(); }
      }
      """;

  @TempDir Path folder;

  @Test
  void lambdasGiveWhatTheJvmGives() throws Exception {
    assertSameResults(
        "((LongUnaryOperator) this::plus).applyAsLong(2)",
        "((IntToLongFunction) this::plus).applyAsLong(-41)",
        "((Function<Integer, Long>) this::plus).apply(3)",
        "((BiFunction<Float, Integer, String>) Sample::both).apply(1.5f, 2)",
        "((ToDoubleFunction<String>) String::length).applyAsDouble(\"four\")",
        "((Predicate<Optional<Boolean>>) Optional::get).test(Optional.of(true))",
        "((Function<List<?>, Object>) List::size).apply(List.of(1))",
        "((Function<Greeter, Boolean>) Objects::isNull).apply(null)",
        "((Supplier<Hidden>) Hidden::new).get().name()",
        "((IntFunction<long[]>) long[]::new).apply(3).length",
        "((Function<String, List<String>>) Arrays::asList).apply(\"one\")",
        "new Greeter() {}.later().get()",
        "new Inner().outer().getAsLong()",
        "new Twice().shared.get() + new Twice(1).shared.get()",
        "new Child().text().get()",
        "((DoubleFunction<LongFunction<Object>>) d -> j -> d * j + base).apply(0.5).apply(4)",
        "thrown(() -> ((LongConsumer) this::plus).accept(1))",
        "thrown(() -> ((Function<Long, Long>) this::plus).apply(null))",
        "thrown(() -> ((Function) (Function<String, Object>) Objects::toString).apply(1))");

    assertThat(classFiles().values()).noneMatch(bytes -> bytes.contains("LambdaMetafactory"));
  }

  @Test
  void rareLambdasAreLeftToTheJvm() throws Exception {
    assertSameResults(
        "java.io.Serializable.class.isInstance((Runnable & java.io.Serializable) () -> {})",
        "((Function<Character, Long>) this::plus).apply('a')",
        "((IntSupplier) this::letter).getAsInt()");

    assertThat(classFiles()).doesNotContainKey("Sample$$Fn1.class");
  }

  @Test
  void recordsCompareAndHashAsTheJvmHasIt() throws Exception {
    assertSameResults(
        "All.with(1, \"a\").equals(All.with(1, new String(\"a\")))",
        "All.with(1, \"a\").equals(All.with(1, \"b\"))",
        "All.with(1, null).equals(All.with(1, null))",
        "All.with(1, null).equals(All.with(1, \"a\"))",
        "All.with(0.0, null).equals(All.with(-0.0, null))",
        "All.with(Double.NaN, null).equals(All.with(Double.NaN, null))",
        "All.with(1, null).equals(null)",
        "All.with(1, null).equals(new Empty())",
        "new Empty().equals(new Empty())",
        "new Empty().hashCode()",
        "All.with(1, \"a\").hashCode()",
        "All.with(-0.0, null).hashCode()",
        "All.with(1, \"a\").toString()");

    assertThat(classFiles().get("Sample$All.class")).contains("java/util/Objects");
  }

  @Test
  void aSecondRunChangesNothing() throws Exception {
    compile("(Runnable) () -> {}");
    prelink();
    Map<String, String> first = classFiles();

    prelink();

    assertThat(classFiles()).containsKey("Sample$$Fn1.class").isEqualTo(first);
  }

  @Test
  void theClassOfALambdaGoesWithIt() throws Exception {
    compile("(Runnable) () -> {}");
    prelink();

    compile("1");
    prelink();

    assertThat(classFiles()).containsKey("Sample.class").doesNotContainKey("Sample$$Fn1.class");
  }

  private void assertSameResults(String... expressions) throws Exception {
    compile(expressions);
    List<?> expected = results();
    prelink();
    assertThat(results()).hasSize(expressions.length).isEqualTo(expected);
  }

  private void compile(String... expressions) throws IOException {
    Path source = folder.resolve("Sample.java");
    Files.writeString(
        source,
        """
        import java.util.*;
        import java.util.function.*;
        @SuppressWarnings("unchecked")
        public class Sample implements java.util.concurrent.Callable<Object> {
          %s
          public Object call() { return List.of(%s); }
        }
        """
            .formatted(DECLARATIONS, String.join(",\n", expressions)));
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, source.toString()))
        .isZero();
  }

  private void prelink() throws IOException {
    Prelink.main(new String[] {folder.toString()});
  }

  private List<?> results() throws Exception {
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      Object sample = loader.loadClass("Sample").getConstructor().newInstance();
      return (List<?>) ((Callable<?>) sample).call();
    }
  }

  private Map<String, String> classFiles() throws IOException {
    Map<String, String> contents = new TreeMap<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
        contents.put(file.getFileName().toString(), Files.readString(file, ISO_8859_1));
      }
    }
    return contents;
  }
}
