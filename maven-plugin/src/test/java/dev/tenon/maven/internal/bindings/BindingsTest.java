package dev.tenon.maven.internal.bindings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The bindings of {@link AwkwardProvider}, compiled and used. */
class BindingsTest {
  @TempDir static Path folder;
  private static Path executable;

  @BeforeAll
  static void generateAndCompile() throws IOException {
    executable = AwkwardProvider.installIn(folder);
    Path sources = folder.resolve("sources");
    new Generation(executable, Map.of(), "awk", List.of("*"), List.of("awk_th*"))
        .update(new SourceFolder(sources, folder.resolve("stamp")));
    try (InputStream program = BindingsTest.class.getResourceAsStream("Uses.java")) {
      Files.copy(program, sources.resolve("Uses.java"));
    }
    assertThat(compile(files(sources))).isEmpty();
  }

  private static List<Path> files(Path root) throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      return all.filter(Files::isRegularFile).toList();
    }
  }

  /** Returns the errors and warnings. */
  private static String compile(List<Path> sources) {
    Path classes = folder.resolve("classes");
    List<String> words =
        new ArrayList<>(
            List.of(
                "-proc:none",
                "-encoding",
                "US-ASCII",
                "-Xlint:all,-path,-classfile",
                "-Xdoclint:all,-missing",
                "-d",
                classes.toString(),
                "-cp",
                classes + File.pathSeparator + System.getProperty("java.class.path")));
    sources.forEach(file -> words.add(file.toString()));
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    ToolProvider.getSystemJavaCompiler().run(null, said, said, words.toArray(String[]::new));
    return said.toString(UTF_8);
  }

  private static String source(String name) throws IOException {
    return Files.readString(folder.resolve("sources/awk/" + name + ".java"));
  }

  /** Each public method of Uses.java is a test. */
  @TestFactory
  Stream<DynamicTest> inAProgram() throws Exception {
    URLClassLoader loader =
        new URLClassLoader(
            new URL[] {folder.resolve("classes").toUri().toURL()}, getClass().getClassLoader());
    Class<?> type = loader.loadClass("Uses");
    Object uses = type.getConstructor(Path.class).newInstance(executable);
    return Stream.of(type.getMethods())
        .filter(method -> method.getDeclaringClass().equals(type))
        .sorted(comparing(method -> method.getName().equals("aClosedProviderRefusesWork")))
        .map(
            method ->
                DynamicTest.dynamicTest(
                    method.getName(),
                    () -> {
                      try {
                        method.invoke(uses);
                      } catch (InvocationTargetException e) {
                        throw e.getCause();
                      }
                    }));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          awk.thing().planCreate(Thing.builder().name("a"))            | NeedsZone cannot be converted
          awk.thing().planCreate(Thing.builder())                      | NeedsName cannot be converted
          Nest.builder().must(Nest.AList.builder())                    | NeedsKey cannot be converted
          awk.nest().planCreate(Nest.builder())                        | NeedsMust cannot be converted
          Awk.launch(null, AwkSettings.builder())                      | NeedsRegion cannot be converted
          Awk.launch(null)                                             | no suitable method
          awk.nest().planCreate(Thing.builder().name("a").zone("b"))   | cannot be converted to TypedArguments<Nest>
          Thing.builder().name("a").zone("b").id("computed")           | method id(String)
          Thing.builder().name("a").zone("b").size("1")                | no suitable method
          new Thing(null).token()                                      | method token()
          """)
  void aMistakeDoesNotCompile(String statement, String error) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("Wrong.java"),
            "import awk.*; class Wrong { void use(Awk awk) { " + statement + "; } }");
    assertThat(compile(List.of(file))).contains("1 error", error);
  }

  @Test
  void classFilesFitEveryFileSystem() throws IOException {
    List<String> names =
        files(folder.resolve("classes")).stream()
            .map(file -> file.getFileName().toString().toLowerCase(Locale.ROOT))
            .toList();
    assertThat(names)
        .doesNotHaveDuplicates()
        .doesNotContain("con.class")
        .allMatch(name -> name.length() <= 255);
  }

  @Test
  void theThousandBlocksOfARecursiveSchemaAreOneRecordForEachLevel() throws IOException {
    assertThat(source("Tree").lines().filter(line -> line.contains("public record "))).hasSize(10);
  }

  @Test
  void aProvidersTextStaysText() throws IOException {
    assertThat(source("Names"))
        .contains(
            "Ends &#42;/ int x; /&#42; &#92;u002a/ C:&#92;users $L $$ &#60;script&#62;&#38;amp; {&#64;link Nope}",
            "&#64;deprecated &#233;",
            "@Deprecated");
  }

  @Test
  void bindingsUseOnlyThePublicApi() throws IOException {
    for (Path file : files(folder.resolve("sources/awk"))) {
      assertThat(Files.readAllLines(file))
          .filteredOn(line -> line.startsWith("import "))
          .isNotEmpty()
          .allMatch(
              line ->
                  line.matches(
                      "import (java\\..*|dev.tenon.(value|client|client.typed).[A-Z]\\w+;)"));
    }
  }
}
