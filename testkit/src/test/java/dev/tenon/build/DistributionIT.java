package dev.tenon.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.client.internal.workdir.Release;
import dev.tenon.testing.Checkout;
import dev.tenon.testing.Cli;
import dev.tenon.testing.LoopbackSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DistributionIT {
  @TempDir Path home;

  @Test
  void theUnpackedArchiveAppliesWithNoJavaOnTheMachine() throws Exception {
    Path root = Files.createDirectory(home.resolve("my tools:1"));
    Shell.ok(root, "tar -xzf \"$1\"/target/dist/*.tar.gz --strip-components=1", Checkout.root());
    Shell.ok(home, "cp \"$1\"/packaging/training/* .", Checkout.root());
    Cli tenon = Shell.withoutJava(new Cli(root.resolve("bin/tenon"), home), home);

    tenon.ok("init", "-plugin-dir=" + root.resolve("target/plugins"));

    assertThat(tenon.ok("apply", "-auto-approve", "-no-color").out()).contains("5 added");
    assertThat(Shell.find(home.resolve(".cache"), ".jsa")).isNotEmpty();
    assertThatACloudsLibraryIsFoundOffTheClassPath(root, tenon);
  }

  @Test
  void withJava25TheFirstCommandFindsItsCacheInTheArchive() throws IOException {
    Shell.ok(home, "tar -xzf \"$1\"/target/dist/*.tar.gz --strip-components=1", Checkout.root());

    Cli tenon = Shell.withoutJava(new Cli(home.resolve("bin/tenon"), home), home);

    tenon.with("TENON_JAVA_OPTS", "-Xshare:on -Xlog:all=info:file=start.log").ok("version");

    boolean isOlder =
        Files.readString(home.resolve("runtime/release"))
            .matches("(?s).*JAVA_VERSION=\"(1|2[0-4]).*");
    assertThat(Files.exists(home.resolve(".cache/tenon"))).isEqualTo(isOlder);
    assertThat(
            Files.readString(home.resolve("start.log")).contains("Using AOT-linked classes: true"))
        .isNotEqualTo(isOlder);
  }

  private static void assertThatACloudsLibraryIsFoundOffTheClassPath(Path root, Cli tenon)
      throws Exception {
    assertThat(root.resolve("lib")).isDirectoryNotContaining("glob:**/s3-*.jar");
    try (LoopbackSite site = new LoopbackSite()) {
      site.put("/bucket/inner/main.tf", "");
      site.put(
          "/bucket",
          "<ListBucketResult><Contents><Key>inner/main.tf</Key></Contents></ListBucketResult>");
      tenon
          .write(
              "cloud/main.tf",
              "module \"m\" { source = \"s3::" + site.url("/bucket/inner") + "\" }")
          .with("AWS_ACCESS_KEY_ID", "fake")
          .with("AWS_SECRET_ACCESS_KEY", "fake")
          .with("SSL_CERT_FILE", site.certificate().toString())
          .ok("-chdir=cloud", "init");
      assertThat(tenon.directory().resolve("cloud/.terraform/modules/m/main.tf")).exists();
    }
  }

  @Test
  void eachLibraryHasSourcesAndJavadocOfItsPublicPackages() throws IOException {
    for (String module : List.of("proto", "server", "client", "testkit")) {
      assertThat(entries(module, "sources")).anyMatch(name -> name.endsWith(".java"));
      assertThat(entries(module, "javadoc"))
          .anyMatch(name -> name.matches("dev/tenon/.*html"))
          .noneMatch(name -> name.contains("/internal/"));
    }
  }

  @Test
  void theProgramKnowsTheVersionOfItsJar() {
    assertThat(
            Checkout.root()
                .resolve("target/tenon/lib/tenon-client-core-" + Release.VERSION + ".jar"))
        .exists();
  }

  private static List<String> entries(String module, String classifier) throws IOException {
    String jar = Checkout.jar(module, "-" + Release.VERSION + "-" + classifier).toString();
    try (ZipFile zip = new ZipFile(jar)) {
      return zip.stream().map(ZipEntry::getName).toList();
    }
  }
}
