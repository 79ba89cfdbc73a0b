package dev.tenon.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.client.internal.workdir.Release;
import dev.tenon.testing.Checkout;
import dev.tenon.testing.Cli;
import dev.tenon.testing.LoopbackSite;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The libraries in programs that know nothing of Tenon's BOM, with the versions that Maven picks.
 */
class HostProgramsIT {
  private static final String SECRET = "swordfish";
  private static final String POM =
      """
      <project>
        <modelVersion>4.0.0</modelVersion>%s
        <groupId>com.example</groupId><artifactId>%s</artifactId><version>1</version>
        %s
      </project>""";
  private static final String SPRING_BOOT =
      """
      <parent>
        <groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent</artifactId>
        <version>3.5.6</version><relativePath/>
      </parent>""";
  private static final String PROGRAM =
      """
      package app;

      import dev.tenon.client.*;
      import java.net.*;
      import java.nio.file.Path;
      import java.util.*;

      public class App {
        public static void main(String[] args) throws Exception {
          if (args.length > 2) {
            Class.forName(args[2]).getMethod("run", Class.class, String[].class)
                .invoke(null, App.class, new String[] {"--logging.level.root=TRACE"});
          }
          // A program's own proxy, which the protocol's connection must not ask for.
          ProxySelector.setDefault(new ProxySelector() {
            public List<Proxy> select(URI url) { throw new IllegalStateException("proxied " + url); }
            public void connectFailed(URI url, SocketAddress proxy, java.io.IOException failure) {}
          });
          Directory directory = Directory.at(Path.of("."));
          try (Plugin lab = Plugin.launch(Path.of(args[1]))) {
            lab.configure(Map.of()).resource("lab_noop")
                .planCreate(Map.of("triggers", Map.of("password", "%s"))).apply();
            directory.init(Path.of(args[0]));
            try (DirectoryPlan plan = directory.plan()) {
              System.out.println(plan.apply().get("greeting").asString());
            }
          } catch (TenonException e) {
            System.out.println(e.getMessage());
          }
        }
      }"""
          .formatted(SECRET);
  private static final String CONFIGURATION =
      """
      terraform {
        required_providers {
          lab = { source = "example.com/tenon/lab" }
        }
        backend "http" { address = "%s" }
      }
      resource "lab_noop" "a" { triggers = { password = sensitive("%s") } }
      output "greeting" { value = "applied" }
      """;

  @TempDir static Path projects;
  @TempDir Path work;

  @BeforeAll
  static void resolve() throws IOException {
    OutsideMaven maven = OutsideMaven.in(projects);
    String testkit = dependency("dev.tenon", "tenon-testkit", Release.VERSION);
    String starter = dependency("org.springframework.boot", "spring-boot-starter", "3.5.6");
    new Cli(projects, projects)
        .write(
            "pom.xml",
            POM.formatted(
                "",
                "all",
                "<packaging>pom</packaging><modules><module>plain</module><module>boot</module></modules>"))
        .write(
            "plain/pom.xml",
            POM.formatted("", "plain", "<dependencies>" + testkit + "</dependencies>"))
        .write(
            "boot/pom.xml",
            POM.formatted(
                SPRING_BOOT, "boot", "<dependencies>" + testkit + starter + "</dependencies>"))
        .write(
            "module-info.java",
            "open module app { requires tenon.client.core; requires tenon.proto; }")
        .write("app/App.java", PROGRAM);
    maven.ok(
        projects,
        "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath",
        "-Dmdep.outputFile=jars");
    assertThat(
            ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(
                    System.out,
                    System.err,
                    "-proc:none",
                    "-p",
                    path(jars("plain")),
                    "-d",
                    projects.resolve("classes").toString(),
                    projects.resolve("module-info.java").toString(),
                    projects.resolve("app/App.java").toString()))
        .isZero();
  }

  @AfterAll
  static void unlink() {
    new OutsideMaven(projects.resolve("repository")).unlink();
  }

  private static String dependency(String group, String artifact, String version) {
    return "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></dependency>"
        .formatted(group, artifact, version);
  }

  private static List<Path> jars(String project) throws IOException {
    return Stream.of(Files.readString(projects.resolve(project + "/jars")).split(":"))
        .map(Path::of)
        .toList();
  }

  private static String path(List<Path> jars) {
    return Stream.concat(Stream.of(projects.resolve("classes")), jars.stream())
        .map(Path::toString)
        .collect(joining(":"));
  }

  /** Runs the program against the lab provider, with its state behind an HTTP backend. */
  private Cli.Result run(List<String> launch, String... more) throws Exception {
    try (LoopbackSite backend =
        new LoopbackSite(
            exchange -> {
              exchange.getRequestBody().readAllBytes();
              exchange.sendResponseHeaders(
                  exchange.getRequestMethod().equals("GET") ? 404 : 200, -1);
              exchange.close();
            })) {
      List<String> words =
          new ArrayList<>(
              List.of("-XX:TieredStopAtLevel=1", "-Dsun.misc.unsafe.memory.access=allow"));
      words.addAll(launch);
      words.add(Checkout.plugins().toString());
      words.add(Shell.find(Checkout.plugins(), "terraform-provider-lab").get(0).toString());
      words.addAll(List.of(more));
      return new Cli(Path.of(System.getProperty("java.home"), "bin", "java"), work)
          .write("main.tf", CONFIGURATION.formatted(backend.url("/state"), SECRET))
          .with("SSL_CERT_FILE", backend.certificate().toString())
          .ok(words.toArray(String[]::new));
    }
  }

  @Test
  void onTheModulePathNothingIsOpenedAndNothingIsPrinted() throws Exception {
    Cli.Result result =
        run(
            List.of(
                "-p",
                path(jars("plain")),
                "--add-modules",
                "ALL-MODULE-PATH,ALL-DEFAULT",
                "-m",
                "app/app.App"));

    assertThat(result.out() + result.err()).isEqualTo("applied\n");
  }

  @Test
  void aModuleKeepsItsNameWhenItsJarDoesNot() throws IOException {
    for (Path jar : jars("plain")) {
      String name = jar.getFileName().toString();
      if (name.startsWith("tenon-")) {
        Path renamed = Files.copy(jar, work.resolve("000-" + name));
        assertThat(ModuleFinder.of(renamed).find(name.replaceFirst("-\\d.*", "").replace('-', '.')))
            .as(name)
            .isPresent();
      }
    }
  }

  @Test
  void noLoggerAndNothingOfTheCommandLineIsForcedOnAProgram() throws IOException {
    assertThat(jars("plain"))
        .map(jar -> jar.getFileName().toString())
        .anyMatch(name -> name.startsWith("tenon-client-core"))
        .noneMatch(name -> name.contains("logback") || name.contains("jline"));
  }

  @Test
  void springBootRunsItWithItsOwnVersionsAndSeesNoSecretInItsLog() throws Exception {
    assertThat(path(jars("boot"))).contains("netty-transport-4.1.").doesNotContain("-4.2.2");

    Cli.Result result =
        run(
            List.of("-cp", path(jars("boot")), "app.App"),
            "org.springframework.boot.SpringApplication");

    assertThat(result.out() + result.err())
        .contains("\napplied\n", "io.netty.")
        .doesNotContain(SECRET, HexFormat.of().formatHex(SECRET.getBytes(UTF_8)));
  }

  @Test
  void springBootsVersionsHaveAllThatTenonUses() throws Exception {
    MissingMembers missing = new MissingMembers(jars("boot"));
    List<String> found = new ArrayList<>();
    for (Path jar : jars("boot")) {
      if (jar.getFileName().toString().matches("(tenon|grpc-netty)-.*")) {
        found.addAll(missing.of(jar));
      }
    }

    assertThat(found).anyMatch(member -> member.startsWith("org.jline."));
    assertThat(found).filteredOn(member -> !member.startsWith("org.jline.")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"netty-codec-http2, io.netty.handler.codec.http2", "msgpack, org.msgpack"})
  void aMissingLibraryIsNamedAndNotBlamedOnTheProvider(String library, String names)
      throws Exception {
    List<Path> others =
        jars("plain").stream()
            .filter(jar -> !jar.getFileName().toString().startsWith(library))
            .toList();

    assertThat(run(List.of("-cp", path(others), "app.App")).out())
        .contains("Tenon cannot load a class", names)
        .doesNotContainIgnoringCase("provider returned");
  }
}
