package dev.tenon.build;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import dev.tenon.testing.Checkout;
import dev.tenon.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MavenWrapperTest {
  @TempDir Path home;
  private Path release;
  private Cli wrapper;

  @BeforeEach
  void publishAMaven() throws IOException {
    Shell.ok(home, "cp -R \"$1/mvnw\" \"$1/.mvn\" .", Checkout.root());
    String version = Shell.ok(home, "sed -n 's/^version=//p' mvnw").out().strip();
    String name = "apache-maven-" + version;
    release =
        home.resolve(
            "repository/org/apache/maven/apache-maven/" + version + "/" + name + "-bin.tar.gz");
    Files.createDirectories(release.getParent());
    Shell.script(home.resolve(name + "/bin/mvn"), "echo \"Maven ran $*\"");
    Shell.ok(home, "tar -czf \"$1\" $2", release, name);
    wrapper =
        Shell.withoutJava(new Cli(home.resolve("mvnw"), home), home, "mktemp", "tar", "gzip")
            .with("JAVA_HOME", System.getProperty("java.home"))
            .with("MAVEN_USER_HOME", "")
            .with("MVNW_REPOURL", home.resolve("repository").toUri().toString());
  }

  @Test
  void fetchesThePinnedReleaseOnce() throws IOException {
    Path script = wrapper.program();
    String pin = "sha512=" + Hashing.sha512().hashBytes(Files.readAllBytes(release));
    Files.writeString(script, Files.readString(script).replaceFirst("sha512=\\w+", pin));
    assertThat(wrapper.ok("verify").out()).isEqualTo("Maven ran verify\n");
    Files.delete(release);
    assertThat(wrapper.ok("clean").out()).isEqualTo("Maven ran clean\n");
  }

  @Test
  void refusesAnyOtherDownload() {
    Cli.Result result = wrapper.run("verify");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("not the one that mvnw pins");
    assertThat(home.resolve(".m2/wrapper")).isEmptyDirectory();
  }
}
