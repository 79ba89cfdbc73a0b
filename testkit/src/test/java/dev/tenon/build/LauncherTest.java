package dev.tenon.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.testing.Checkout;
import dev.tenon.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher's own logic, in a checkout whose Maven and Java are scripts that keep a log. */
class LauncherTest {
  private static final String MAVEN =
      """
      echo build >>builds; echo chatter
      [ ! -e broken ] || { echo 'cannot find symbol'; exit 1; }
      mkdir -p target/plugins target/tenon/lib
      cp packaging/launch.sh target/tenon/lib
      touch target/tenon/lib/classes.list target/tenon/lib/a.jar
      sleep 0.1; touch target/tenon/built""";
  private static final String JAVA =
      """
      case $* in
        --describe-module*) echo "java.base@${VERSION:-17.0.1}" ;;
        *-Xshare:dump*) echo "$* $(tr '\\n' , <wanted)" >>"$JAVA_HOME/dumps"; echo classes >unfinished; exec ${DUMP:-true} ;;
        *) printf '%s\\n' "pid $$" "$@" ;;
      esac""";

  @TempDir Path scratch;
  private Path checkout;
  private Cli tenon;

  @BeforeEach
  void makeCheckout() throws IOException {
    checkout = Files.createDirectory(scratch.resolve("my checkout é"));
    Shell.ok(
        checkout,
        "cp -R \"$1/bin\" \"$1/packaging\" .; mkdir -p client/src/main; touch client/src/main/A.java",
        Checkout.root());
    Shell.script(checkout.resolve("mvnw"), MAVEN);
    Shell.script(scratch.resolve("bin/java"), JAVA);
    tenon = new Cli(checkout.resolve("bin/tenon"), scratch).with("JAVA_HOME", scratch.toString());
  }

  @Test
  void buildsOnFirstUseOnlyAndKeepsThatOffStdout() throws IOException {
    Cli.Result first = tenon.ok("version");
    assertThat(first.err()).contains("Building Tenon");
    assertThat(first.out()).startsWith("pid ").doesNotContain("chatter");
    assertThat(tenon.ok("version").err()).isEmpty();
    assertThat(builds()).hasSize(1);
  }

  @Test
  void buildsAgainWhenASourceChangesOrGoes() throws IOException {
    tenon.ok();
    Files.writeString(checkout.resolve("client/src/main/A.java"), "class A {}");
    tenon.ok();
    Files.delete(checkout.resolve("client/src/main/A.java"));
    tenon.ok();
    assertThat(builds()).hasSize(3);
  }

  @Test
  void aSourceDatedInTheFutureDoesNotBuildForEver() throws IOException {
    Files.setLastModifiedTime(
        checkout.resolve("client/src/main/A.java"), FileTime.from(Instant.now().plusSeconds(3600)));
    tenon.ok();
    tenon.ok();
    assertThat(builds()).hasSize(1);
  }

  @Test
  void simultaneousStartsShareOneBuild() throws IOException, InterruptedException {
    List<Process> starts = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      starts.add(tenon.command().redirectOutput(ProcessBuilder.Redirect.DISCARD).start());
    }
    for (Process start : starts) {
      assertThat(start.waitFor()).isZero();
    }
    assertThat(builds()).hasSize(1);
  }

  @Test
  void takesOverTheLockOfABuildThatWasKilled() throws IOException {
    Shell.ok(checkout, "mkdir target; ln -s $$ target/build.lock");
    tenon.ok();
    assertThat(builds()).hasSize(1);
  }

  @Test
  void aFailedBuildShowsItsOutputAndRunsNothing() throws IOException {
    Files.createFile(checkout.resolve("broken"));
    Cli.Result result = tenon.run("apply");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("cannot find symbol", "target/build.log");
  }

  @Test
  void becomesJavaThroughLinksAndPassesArgumentsUntouched() throws IOException {
    Files.createSymbolicLink(scratch.resolve("relative"), scratch.relativize(tenon.program()));
    Path link = Files.createSymbolicLink(scratch.resolve("bin/tenon"), scratch.resolve("relative"));
    Process process =
        new Cli(link, scratch, tenon.environment()).command("a b", "*", "", "$HOME").start();
    assertThat(process.inputReader(UTF_8).lines().toList())
        .startsWith("pid " + process.pid())
        .endsWith("dev.tenon.client.internal.cli.Main", "a b", "*", "", "$HOME");
  }

  @Test
  void makesTheClassArchiveOnceAndAgainWhenItIsDamagedOrStale() throws IOException {
    assertThat(tenon.ok().out()).contains("SharedArchiveFile");
    tenon.ok();
    assertThat(dumps()).hasSize(1);
    Shell.ok(
        checkout, "for a in target/class-archives/*/*.jsa; do chmod u+w $a; echo rot >$a; done");
    tenon.ok();
    assertThat(dumps()).hasSize(2);
    Files.writeString(checkout.resolve("target/tenon/lib/a.jar"), "other classes");
    assertThat(tenon.ok().out()).contains("SharedArchiveFile");
    assertThat(dumps()).hasSize(3);
  }

  @Test
  void eachJavaIsGivenOnlyWhatItCanArchive() throws IOException {
    tenon.ok();
    Path lib = checkout.resolve("target/tenon/lib");
    Files.writeString(lib.resolve("classes.list"), "A\n@cp A 1\n# spare\nB\n");
    tenon.ok();
    Files.writeString(lib.resolve("a.jar"), "other");
    tenon.with("VERSION", "25.0.3").ok();
    Files.writeString(lib.resolve("a.jar"), "yet another");
    Files.writeString(lib.resolve("classes-25.list"), "C\n");
    tenon.with("VERSION", "25").ok();

    assertThat(dumps().get(1)).doesNotContain("AOTClassLinking").endsWith(" A,# spare,B,");
    assertThat(dumps().get(2)).contains("AOTClassLinking").endsWith(" A,@cp A 1,");
    assertThat(dumps().get(3)).endsWith(" C,");
  }

  @Test
  void runsWithoutAnArchiveThatCouldNotBeFinishedAndDoesNotRetryAtOnce() throws IOException {
    assertThat(tenon.with("DUMP", "false").ok().out())
        .contains("Main")
        .doesNotContain("SharedArchiveFile");
    tenon.ok();
    assertThat(dumps()).hasSize(1);
  }

  @Test
  void givesUpOnAnArchiveThatTakesTooLong() throws IOException {
    Path script = tenon.program();
    Files.writeString(script, Files.readString(script).replaceFirst("patience=\\d+", "patience=1"));
    assertThat(tenon.with("DUMP", "sleep 600").ok().out())
        .contains("Main")
        .doesNotContain("SharedArchiveFile");
  }

  @Test
  void namesAJavaThatIsTooOld() {
    Cli.Result result = tenon.with("VERSION", "11.0.2").run();
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("older than Java 17");
  }

  private List<String> builds() throws IOException {
    return Files.readAllLines(checkout.resolve("builds"));
  }

  private List<String> dumps() throws IOException {
    return Files.readAllLines(scratch.resolve("dumps"));
  }
}
