package dev.tenon.processor.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GeneratedBuildersTest {
  @TempDir Path folder;

  private static final String ROLE =
      """
      public record Role(
          @RequiresReplace String name,
          int limit,
          Optional<String> comment,
          Optional<Sensitive<String>> password,
          @WriteOnly Sensitive<String> token,
          OptionalComputed<List<String>> aliases,
          Set<String> groups,
          Computed<Optional<Long>> oid,
          Computed<String> id) implements RoleBuilder.With {}
      """;

  private Object evaluate(Compilation compilation, String expression) throws Exception {
    String use = "class Use implements Callable<Object> { public Object call() { return %s; } }";
    assertThat(compilation.with("Use", use.formatted(expression)).process()).isEmpty();
    return compilation.call("Use");
  }

  private Object evaluate(String expression) throws Exception {
    return evaluate(new Compilation(folder).with("Role", ROLE), expression);
  }

  @Test
  void whatIsOmittedIsEmptyUnchangedOrWithheld() throws Exception {
    String both =
        """
        List.of(
            new RoleBuilder().name("app").limit(0).build(),
            new Role("app", 0, Optional.empty(), Optional.empty(), Sensitive.withheld(),
                OptionalComputed.unchanged(), Set.of(), Computed.unchanged(), Computed.unchanged()))
        """;
    List<?> roles = (List<?>) evaluate(both);

    assertThat(roles.get(0)).isEqualTo(roles.get(1));
  }

  @Test
  void valuesNeedNoWrappersAndNullIsEmpty() throws Exception {
    String both =
        """
        List.of(
            new RoleBuilder().name("app").limit(1).comment("old").password("pw").token("t").build()
                .withComment((String) null).withAliases(List.of("a")).withOid(7L).withId("x"),
            new Role("app", 1, Optional.empty(), Optional.of(Sensitive.of("pw")), Sensitive.of("t"),
                OptionalComputed.of(List.of("a")), Set.of(), Computed.of(Optional.of(7L)),
                Computed.of("x")))
        """;
    List<?> roles = (List<?>) evaluate(both);

    assertThat(roles.get(0)).isEqualTo(roles.get(1));
  }

  @Test
  void everyMissingRequiredComponentIsNamed() {
    assertThatThrownBy(() -> evaluate("new RoleBuilder().id(\"x\").build()"))
        .isInstanceOf(IllegalStateException.class)
        .hasMessage("Role cannot be built without name, limit");
  }

  @Test
  void aDefaultIsGivenIfItCanBeKnownAndIsRequiredIfNot() throws Exception {
    String source =
        """
        class Outer {
          enum Tier { GOLD, PLAIN_TIN }
          record Plan(
              @Default("a\\"$b") String text, @Default("1e3") long size, @Default("true") boolean on,
              @Default("plain_tin") Tier tier, @Default("90m") Duration ttl,
              @Default("1.50") java.math.BigDecimal price, @Default("[]") List<Locale> none,
              @Default("[1]") List<Integer> some, @Default("en") Locale locale) {}
        }
        """;
    Compilation compilation = new Compilation(folder).with("Outer", source);

    assertThat(
            evaluate(
                compilation,
                "new OuterPlanBuilder().some(List.of()).locale(Locale.UK).build().toString()"))
        .hasToString(
            "Plan[text=a\"$b, size=1000, on=true, tier=PLAIN_TIN, ttl=PT1H30M, price=1.5, none=[],"
                + " some=[], locale=en_GB]");
    assertThatThrownBy(() -> evaluate(compilation, "new OuterPlanBuilder().build()"))
        .hasMessage("Plan cannot be built without some, locale");
  }

  @Test
  void awkwardRecordsCompileWithoutWarningsOrAreLeftAlone() throws Exception {
    String source =
        """
        class Odd {
          record Names(String value, int missing, String build, Names original, String java, String with) {}
          record Kinds(Optional<? extends Number> some, Optional<Optional<String>> twice,
              Computed<Object> any, List<int[]> arrays, char letter, String... rest) {}
          record With(Odd.Optional2 other, java.awt.List list, List<String> more) {}
          record Optional2(int size) { Optional2(Integer size) { this(-1); } }
          @Deprecated record Old(int size) {}
          private record Hidden(int size) {}
          record Holder(List<Hidden> hidden) {}
          record Box<T>(T content) {}
          record Handler(String api) implements Action<Names> { public void invoke(Names n, Call c) {} }
          record Taken(int size) {}
        }
        """;
    Compilation compilation =
        new Compilation(folder)
            .with("Odd", source)
            .with("OddTakenBuilder", "class OddTakenBuilder {}");

    assertThat(compilation.process())
        .containsExactly(
            "acme.Odd.Taken gets no builder, as the name acme.OddTakenBuilder is taken.");
    assertThat(List.of("OddNames", "OddKinds", "OddWith", "OddOld"))
        .allMatch(name -> compilation.wrote(name + "Builder"));
    assertThat(List.of("OddHidden", "OddHolder", "OddBox", "OddHandler"))
        .noneMatch(name -> compilation.wrote(name + "Builder"));
    assertThat(evaluate(compilation, "new OddOptional2Builder().size(3).build().size()"))
        .isEqualTo(3);
  }

  @SupportedAnnotationTypes("*")
  static final class WritesLate extends AbstractProcessor {
    private boolean done;

    @Override
    public SourceVersion getSupportedSourceVersion() {
      return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
      if (!done) {
        done = true;
        try (Writer file = processingEnv.getFiler().createSourceFile("acme.Late").openWriter()) {
          file.write("package acme; enum Late { ONE }");
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
      return false;
    }
  }

  @Test
  void aRecordWaitsForATypeThatAnotherProcessorWrites() throws Exception {
    Compilation compilation = new Compilation(folder).with("Early", "record Early(Late late) {}");

    assertThat(compilation.process(new WritesLate())).isEmpty();
    assertThat(compilation.wrote("EarlyBuilder")).isTrue();
  }

  @Test
  void aChangedRecordGetsANewBuilder() throws Exception {
    Compilation compilation = new Compilation(folder);
    compilation.with("Note", "record Note(String text) {}").process();
    compilation.with("Note", "record Note(String title) {}").process();

    assertThat(evaluate(compilation, "new NoteBuilder().title(\"t\").build().toString()"))
        .hasToString("Note[title=t]");
  }
}
