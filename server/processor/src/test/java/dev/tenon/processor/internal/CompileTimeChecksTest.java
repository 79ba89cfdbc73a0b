package dev.tenon.processor.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompileTimeChecksTest {
  @TempDir Path folder;
  @TempDir Path other;

  /** One resource a line, each with a mistake. */
  private static final List<String> WRONG =
      """
      @ExactlyOneOf({"tier", "diskGB"}) @ExactlyOneOf({"tier", "x"}) record R(Optional<String> tier, Optional<Integer> diskGb) {}
      record R(Thread worker) {}
      record R(Shared.Box<? super int[]> box) {}
      record R(Optional<R> next) {}
      record R(int count) {}
      record R(String aB, @Name("a_b") String other) {}
      record R(Optional<Computed<String>> id) {}
      record R(Map<Integer, String> names) {}
      record R(@Default("many") int size) {}
      record R(@Default("GOLD") Shared.Tier tier) {}
      record R(@Default("0") @Range(min = 1) long size) {}
      record R(@Default("[{\\"number\\": 0}, {\\"number\\": 2}]") Set<Shared.Port> ports) {}
      record R(@Block String text) {}
      record R(@WriteOnly String token) {}
      record R(@Matches("(") String name) {}
      record R(@Check(Shared.Even.class) String name) {}
      record R(@Check(Shared.Needy.class) String name) {}
      record R(@ConflictsWith("b") @ConflictsWith("c") Optional<String> a, Optional<String> b) {}
      record R(@ChangesOnUpdate("sise") Computed<String> etag, int size) {}
      @Timeouts(create = "soon") record R() {}
      @Version(-1) record R() {}
      record R(List<Value> values) {}
      record R(@Inline @Block Shared.Source source, String zip) {}
      record R(@Default("{\\"zip\\": {}}") Shared.Source source) {}
      record R(@Env("A") UUID id, SortedSet<Shared.Port> ports, @IgnoreCase byte[] data) {}
      """
          .lines()
          .toList();

  private static final String SHARED =
      """
      class Shared {
        record None() {}
        record Box<T>(T content) {}
        sealed interface Source {}
        @Name("zip") record Archive(String path) implements Source {}
        enum Tier { GOLD { @Override public String toString() { return "g"; } }, @Name("Tin") TIN }
        record Port(@Range(min = 1) int number, @Default("Tin") Tier tier) {}
        record Cidr(java.net.InetAddress address, int bits) {}
        static class Even implements Validator<Integer> {
          public void validate(Integer value, Findings findings) {}
        }
        static class Needy implements Validator<String> {
          Needy(int limit) {}
          public void validate(String value, Findings findings) {}
        }
        static Provider.Builder<None> start() { return Provider.named("acme", None.class, s -> s); }
      }
      """;

  private static String provider(String expression) {
    return "class Acme implements Callable<Object> { public Object call() { return "
        + expression
        + "; } }";
  }

  private static Compilation allWrong(Path folder) throws Exception {
    StringBuilder records = new StringBuilder("class Records { ");
    StringBuilder calls = new StringBuilder("Provider.named(\"acme\", Shared.None.class, s -> s)");
    for (int line = 1; line <= WRONG.size(); line++) {
      records.append(WRONG.get(line - 1).replaceAll("\\bR\\b", "R" + line)).append('\n');
      calls.append(".resource(\"r%1$d\", Records.R%1$d.class, c -> null)".formatted(line));
    }
    return new Compilation(folder)
        .with("Shared", SHARED)
        .with("Records", records + "}")
        .with("Acme", provider(calls + ".build()"));
  }

  @Test
  void theCompilerSaysWhatBuildSaysAtTheLineOfEachRecord() throws Exception {
    Compilation unchecked = allWrong(other).withoutProcessor();
    List<String> atBuild =
        catchThrowable(() -> unchecked.call("Acme")).getMessage().lines().toList();

    assertThat(allWrong(folder).process())
        .containsExactlyInAnyOrderElementsOf(
            atBuild.stream().map(it -> it.replaceFirst("^R(\\d+)", "Records.java:$1 $0")).toList());
    assertThat(IntStream.rangeClosed(1, WRONG.size()))
        .allMatch(line -> atBuild.stream().anyMatch(it -> it.matches("R" + line + "\\b.*")));
  }

  @Test
  void aRecordIsJudgedByItsUseAndAMistakeStandsAtItsComponent() throws Exception {
    String source =
        """
        class Acme {
          record Settings(String host,
              Computed<String> id) {}
          record Lookup(
              @RequiresReplace String name) {}
          record Join(String... parts) implements ProviderFunction<Thread> {
            public Thread call() { return null; }
          }
          static final String NAME = "look";
          static Provider provider(String given) {
            record Local(int count) {}
            return Provider.named("acme", Settings.class, s -> s)
                .dataSource(NAME, Lookup.class, c -> null)
                .dataSource("look", Local.class, c -> null)
                .dataSource(given, Lookup.class, c -> null)
                .function("join", Join.class)
                .build();
          }
        }
        """;

    assertThat(new Compilation(folder).with("Acme", source).process())
        .map(line -> line.replaceFirst(" is not a type.*", ""))
        .containsExactlyInAnyOrder(
            "Acme.java:3 Settings.id: nothing is computed in a provider's settings.",
            "Acme.java:5 Lookup.name: @RequiresReplace has no meaning in a data source.",
            "Acme.java:6 Join: java.lang.Thread",
            "Acme.java:17 Local.count: the language keeps the name \"count\" for itself.",
            "Acme.java:17 acme_look: the data source is declared twice.");
  }

  private static final String CUSTOM =
      """
      record Net(
          @Default("10.0.0.0/8") @Matches(".*/.*") Shared.Cidr cidr,
          @Default("5") @Range(min = 1) Duration seconds,
          @Default("Au") Shared.Tier tier,
          List<Locale> locales,
          @Default("2") @Check(Shared.Even.class) int size) {}
      """;

  private static final String TYPES =
      """
      .type(Shared.Cidr.class, String.class, text -> new Shared.Cidr(null, 8), Object::toString)
      .type(Duration.class, Long.class, Duration::ofSeconds, Duration::toSeconds)
      .type(Shared.Tier.class, String.class, text -> Shared.Tier.GOLD, Object::toString)
      .type(Locale.class, String.class, Locale::forLanguageTag, Locale::toLanguageTag)
      """;

  @Test
  void customTypesGiveNoFalseErrorInSightOrOutOfIt() throws Exception {
    String net = ".resource(\"net\", Net.class, c -> null).build()";
    String start = "Provider.named(\"acme\", Shared.None.class, s -> s)";
    Compilation compilation = new Compilation(folder).with("Shared", SHARED).with("Net", CUSTOM);
    assertThat(compilation.with("Acme", provider(start + TYPES + net)).process()).isEmpty();
    assertThat(compilation.call("Acme")).isNotNull();

    String types = "class Types { static Provider.Builder<?> all() { return %s; } }";
    compilation.with("Types", types.formatted(start + TYPES)).withoutProcessor();
    assertThat(compilation.with("Acme", provider("Types.all()" + net)).process()).isEmpty();
    assertThat(compilation.call("Acme")).isNotNull();
  }

  @Test
  void aProviderInSeveralPartsIsStillCheckedAndALibrarysMistakeStandsAtTheCall() throws Exception {
    Compilation compilation =
        new Compilation(folder)
            .with("Shared", SHARED)
            .with("Old", "record Old(@Matches(\"(\") String name) {}")
            .withoutProcessor()
            .with("Net", "record Net(Locale locale,\n @WriteOnly Shared.Cidr cidr) {}")
            .with(
                "Acme",
                provider(
                    """
                    Shared.start().resource("net", Net.class, c -> null)
                        .resource("old", Old.class, c -> null)
                    """));

    assertThat(compilation.process())
        .satisfiesExactlyInAnyOrder(
            it -> assertThat(it).startsWith("Net.java:2 Net.cidr: its value is missing"),
            it -> assertThat(it).startsWith("Acme.java:2 Old.name: @Matches has a bad pattern"));
  }

  @Test
  void sourceThatDoesNotCompileGetsOnlyTheCompilersOwnErrors() throws Exception {
    Compilation compilation =
        new Compilation(folder)
            .with("Net", "record Net(Missing a, @Check(Gone.class) String b) {}")
            .with("Acme", provider("Provider.named(\"acme\", Net.class, s -> s).build()"));

    assertThat(compilation.process())
        .isNotEmpty()
        .allMatch(it -> it.contains("cannot find symbol"));
  }
}
