package dev.tenon.maven.internal;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.maven.plugin.MojoFailureException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnrunTestsTest {
  @TempDir Path target;

  /** This class's own file stands for a compiled test. */
  private void compile(String name) throws IOException {
    try (InputStream own = getClass().getResourceAsStream("UnrunTestsTest.class")) {
      Files.copy(
          own, Files.createDirectories(target.resolve("classes/acme")).resolve(name + ".class"));
    }
  }

  private void report(int tests) throws IOException {
    Files.writeString(
        target.resolve("TEST-acme.NoteTest.xml"),
        "<testsuite name=\"n\" tests=\"" + tests + "\"/>");
  }

  private void check(String surefire) throws IOException, MojoFailureException {
    UnrunTests.refuse(surefire, target.resolve("classes"), target);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.12.4", "2.22.2", "3.0.0-M3"})
  void anOldSurefireMustHaveRunATest(String surefire) throws IOException {
    compile("NoteTest");
    assertThatThrownBy(() -> check(surefire)).hasMessageContainingAll(surefire, "acme.NoteTest");
    report(0);
    assertThatThrownBy(() -> check(surefire)).hasMessageContaining("did not run");
    report(2);
    assertThatNoException().isThrownBy(() -> check(surefire));
  }

  @Test
  void aProjectWithNoTestsForSurefireShips() throws IOException {
    assertThatNoException().isThrownBy(() -> check("2.12.4"));
    compile("NoteIT");
    assertThatNoException().isThrownBy(() -> check("2.12.4"));
  }

  @Test
  void whatANewSurefireLeavesOutIsMeant() throws IOException {
    compile("NoteTest");
    assertThatNoException().isThrownBy(() -> check("3.2.5"));
  }
}
