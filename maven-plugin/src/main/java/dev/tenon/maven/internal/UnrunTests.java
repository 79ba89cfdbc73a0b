package dev.tenon.maven.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.artifact.versioning.ComparableVersion;
import org.apache.maven.plugin.MojoFailureException;

/**
 * An old Surefire, such as Maven 3.8's own, passes over JUnit Jupiter's tests and reports success.
 */
final class UnrunTests {
  /**
   * From here on Surefire finds JUnit's engine by itself, and so a test that is left out is meant.
   */
  private static final ComparableVersion SELF_SUFFICIENT = new ComparableVersion("3.0.0-M4");

  private static final Pattern JUPITER_TEST =
      Pattern.compile("Lorg/junit/jupiter/(api|params)/\\w*Test\\w*;");
  private static final Pattern SUREFIRES_OWN =
      Pattern.compile("Test[^$]*|[^$]*(Test|Tests|TestCase)(\\$.*)?");
  private static final Pattern SOME_RAN = Pattern.compile("<testsuite [^>]*\\btests=\"[1-9]");

  private UnrunTests() {}

  static void refuse(String surefire, Path testClasses, Path reports)
      throws IOException, MojoFailureException {
    if (new ComparableVersion(surefire).compareTo(SELF_SUFFICIENT) >= 0
        || !Files.isDirectory(testClasses)) {
      return;
    }
    List<String> tests = jupiterTestsIn(testClasses);
    for (String test : tests) {
      if (holds(reports.resolve("TEST-" + test + ".xml"), SOME_RAN)) {
        return;
      }
    }
    if (!tests.isEmpty()) {
      throw new MojoFailureException(
          """
          The tests did not run: maven-surefire-plugin %s passed over %s. Add this to the plugins in pom.xml, \
          or ship untested with -DskipTests:
          <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.6.1</version></plugin>"""
              .formatted(surefire, tests.get(0)));
    }
  }

  private static List<String> jupiterTestsIn(Path classes) throws IOException {
    List<String> tests = new ArrayList<>();
    try (Stream<Path> files = Files.walk(classes)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".class")).sorted().toList()) {
        if (SUREFIRES_OWN.matcher(MoreFiles.getNameWithoutExtension(file)).matches()
            && holds(file, JUPITER_TEST)) {
          tests.add(
              classes.relativize(file).toString().replaceFirst("\\.class$", "").replace('/', '.'));
        }
      }
    }
    return tests;
  }

  private static boolean holds(Path file, Pattern pattern) throws IOException {
    return Files.isRegularFile(file) && pattern.matcher(Files.readString(file, ISO_8859_1)).find();
  }
}
