package dev.tenon.processor.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.proto.internal.plugin.PluginServer;
import dev.tenon.sdk.Provider;
import dev.tenon.sdk.internal.BuiltProvider;
import dev.tenon.testing.Cli;
import dev.tenon.testing.Peers;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Records whose annotations are not where javac puts them today. */
class OtherCompilersTest {
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  @TempDir Path folder;

  private static final String KOTLIN =
      """
      import dev.tenon.sdk.*
      import java.util.Optional

      enum class Tier { TIN, @Name("Gold") GOLD }
      sealed interface Source
      @JvmRecord data class Git(val url: String) : Source
      @JvmRecord data class Zip(val path: String) : Source
      @JvmRecord data class Port(@Key val number: Int, @Default("tcp") val protocol: String)
      @JvmRecord data class Settings(@Env("ACME_HOST") val host: String)

      @JvmRecord data class Note(
          @RequiresReplace val name: String,
          @Name("class") @Size(max = 3) val kind: Optional<String>,
          @ConflictsWith("kind") @ConflictsWith("title") val draft: Optional<Boolean>,
          val title: Optional<out String>,
          val nullable: String?,
          val tiers: Map<Tier, List<Tier>>,
          val sources: List<@JvmWildcard Source>,
          @Block val port: Set<Port>,
          val id: Computed<String>)

      class Notes(val host: String) : Resource<Note> {
        override fun create(planned: Note, call: Call) =
            planned.copy(id = Computed.of("$host ${planned.tiers} ${planned.sources} ${planned.port}"))
        override fun read(prior: Note, call: Call) = Optional.of(prior)
        override fun update(prior: Note, planned: Note, call: Call) = planned
        override fun delete(prior: Note, call: Call) {}
        override fun plan(proposal: Proposal<Note>, call: Call) = proposal.requireReplace(Note::kind)
      }

      fun provider(): Provider =
          Provider.named("acme", Settings::class.java) { it.host }
              .resource("note", Note::class.java, ::Notes)
              .build()
      """;

  private static final String NOTE =
      """
      terraform {
        required_providers {
          acme = { source = "example.com/test/acme" }
        }
      }
      resource "acme_note" "n" {
        name = "first"
        class = "abc"
        nullable = "given"
        tiers = { Gold = ["tin"] }
        sources = [{ git = { url = "u" } }]
        port { number = 80 }
      }
      """;

  @Test
  void aProviderInKotlinCompilesWithoutWarningsAndApplies() throws Exception {
    Path tofu = Peers.tofu();
    new Cli(Path.of(System.getProperty("java.home"), "bin", "java"), folder)
        .with("CLASSPATH", CLASS_PATH)
        .write("Acme.kt", KOTLIN)
        .write("options", "-cp \"" + CLASS_PATH + "\"")
        .ok(
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler",
            "@options",
            "-no-stdlib",
            "-no-reflect",
            "-Werror",
            "-jvm-target",
            "17",
            "-d",
            "out",
            "Acme.kt");

    try (URLClassLoader loader = loaderOf(folder.resolve("out"));
        PluginServer server =
            PluginServer.start(
                BuiltProvider.serviceOf(
                    (Provider) loader.loadClass("AcmeKt").getMethod("provider").invoke(null),
                    Map.of("ACME_HOST", "db")))) {
      Cli cli =
          new Cli(tofu, folder)
              .with("TF_REATTACH_PROVIDERS", server.reattachJson("example.com/test/acme"))
              .with("TF_CLI_ARGS", "-no-color");

      assertThat(cli.write("main.tf", NOTE).ok("apply", "-auto-approve").text())
          .contains("[id=db {GOLD=[TIN]} [Git(url=u)] [Port(number=80, protocol=tcp)]]");
      assertThat(cli.write("main.tf", NOTE.replace("first", "second")).ok("plan").text())
          .contains("must be replaced");
      String wrong = NOTE.replace("\"abc\"", "\"abcd\"\ndraft = true");
      assertThat(cli.write("main.tf", wrong).run("plan").text())
          .contains(
              "class must have a length of at most 3",
              "sets \"class\", which conflicts with \"draft\"");
      assertThat(cli.write("main.tf", NOTE.replace("nullable = \"given\"", "")).run("plan").text())
          .contains("The argument \"nullable\" is required");
    }
  }

  @Test
  void annotationsThatSitOnlyOnComponentsAreRead() throws Exception {
    Path annotation =
        Files.writeString(
            folder.resolve("Matches.java"),
            """
            package dev.tenon.sdk;
            import java.lang.annotation.*;
            @Retention(RetentionPolicy.RUNTIME) @Target(ElementType.RECORD_COMPONENT)
            public @interface Matches { String value(); }
            """);
    Path record =
        Files.writeString(
            folder.resolve("Old.java"), "record Old(@dev.tenon.sdk.Matches(\"(\") String name) {}");
    ToolProvider.getSystemJavaCompiler()
        .run(
            null,
            null,
            null,
            "-proc:none",
            "-d",
            folder.toString(),
            annotation.toString(),
            record.toString());

    try (URLClassLoader loader = loaderOf(folder)) {
      Class<? extends Record> old = loader.loadClass("Old").asSubclass(Record.class);
      assertThat(old.getDeclaredField("name").getAnnotations()).isEmpty();
      assertThatThrownBy(Provider.named("acme", old, settings -> settings)::build)
          .hasMessageStartingWith("Old.name: @Matches has a bad pattern");
    }
  }

  private URLClassLoader loaderOf(Path classes) throws IOException {
    return new URLClassLoader(new URL[] {classes.toUri().toURL()}, getClass().getClassLoader());
  }
}
