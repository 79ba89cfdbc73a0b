package dev.tenon.maven.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.client.internal.install.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JdkModulesTest {
  @TempDir static Path scratch;

  @BeforeAll
  static void compileABase() throws Exception {
    Path source = Files.writeString(scratch.resolve("module-info.java"), "module base {}");
    JdkTools.run(
        "javac",
        List.of("-proc:none", "-d", scratch.resolve("classes").toString(), source.toString()));
  }

  private static Path jdk(String name, String inner, String target) throws Exception {
    Path base =
        Files.createDirectories(scratch.resolve(name).resolve(inner)).resolve("java.base.jmod");
    JdkTools.run(
        "jmod",
        List.of(
            "create",
            "--class-path",
            scratch.resolve("classes").toString(),
            "--target-platform",
            target,
            base.toString()));
    return scratch.resolve(name);
  }

  @ParameterizedTest
  @CsvSource({
    "jmods, linux-aarch64, linux_arm64",
    "jmods, linux-amd64, linux_amd64",
    "Contents/Home/jmods, macos-aarch64, darwin_arm64",
    "'', macos-amd64, darwin_amd64"
  })
  void aJdkSaysItsPlatformAndThisMachinesComesFirst(String inner, String target, String platform)
      throws Exception {
    Path jdk = jdk("my " + target, inner, target);

    List<JdkModules> found = JdkModules.of(List.of(jdk));

    assertThat(found).contains(new JdkModules(platform, jdk.resolve(inner)));
    assertThat(found.get(0).platform()).isEqualTo(Platform.current());
    assertThat(found).extracting(JdkModules::platform).doesNotHaveDuplicates();
  }

  @Test
  void windowsIsRefusedByName() throws Exception {
    String platform =
        JdkModules.of(List.of(jdk("windows", "jmods", "windows-amd64"))).get(1).platform();

    assertThatThrownBy(() -> Shipment.of("example.com/acme/widget", "1.0.0", platform))
        .hasMessageContaining("Windows");
  }

  @Test
  void twoJdksForOnePlatformAreRefused() throws Exception {
    List<Path> both = List.of(jdk("one", "", "macos-aarch64"), jdk("two", "", "macos-aarch64"));

    assertThatThrownBy(() -> JdkModules.of(both)).hasMessageContainingAll("Both", "darwin_arm64");
  }

  @ParameterizedTest
  @ValueSource(ints = {11, 99})
  void anotherVersionOfJavaIsNamed(int java) throws IOException {
    Path jdk = Files.createDirectory(scratch.resolve("java" + java));
    try (ZipOutputStream out =
        new ZipOutputStream(Files.newOutputStream(jdk.resolve("java.base.jmod")))) {
      out.putNextEntry(new ZipEntry("classes/module-info.class"));
      out.write(new byte[] {0, 0, 0, 0, 0, 0, 0, (byte) (44 + java)});
    }

    assertThatThrownBy(() -> JdkModules.of(List.of(jdk)))
        .hasMessageContainingAll("of Java " + java, "runs on Java " + Runtime.version().feature());
  }

  @Test
  void whatIsNoJdkIsRefused() throws IOException {
    Path folder = Files.createDirectory(scratch.resolve("other"));
    assertThatThrownBy(() -> JdkModules.of(List.of(folder)))
        .hasMessageContaining("has no java.base.jmod");
    Files.writeString(folder.resolve("java.base.jmod"), "half a download");
    assertThatThrownBy(() -> JdkModules.of(List.of(folder)))
        .hasMessageContaining("is not a module of a JDK");
  }
}
