package dev.tenon.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.client.internal.workdir.Release;
import dev.tenon.testing.Checkout;
import dev.tenon.testing.Cli;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Maven outside the checkout, with a repository that has this build's artifacts. */
record OutsideMaven(Path repository) {
  /** The repository shares the user's downloads, but nothing of Tenon is installed among them. */
  static OutsideMaven in(Path scratch) {
    Shell.ok(
        scratch,
        """
        mkdir -p repository/dev/tenon; cd repository
        for group in "$3"/*; do [ "${group##*/}" = dev ] || ln -s "$group" .; done
        for pom in "$1/pom.xml" "$1"/*/pom.xml "$1"/client/*/pom.xml "$1"/server/*/pom.xml; do
          module=$(sed -n 's|^  <artifactId>tenon-\\(.*\\)</artifactId>|\\1|p' "$pom")
          folder=${pom%/*} name=tenon-$module-$2 target=dev/tenon/tenon-$module/$2
          mkdir -p $target
          cp "$folder/pom.xml" $target/$name.pom
          for jar in $name.jar $name-tests.jar; do
            [ ! -f "$folder/target/$jar" ] || cp "$folder/target/$jar" $target
          done
        done""",
        Checkout.root(),
        Release.VERSION,
        System.getProperty("localRepository", System.getProperty("user.home") + "/.m2/repository"));
    return new OutsideMaven(scratch.resolve("repository"));
  }

  Cli.Result run(Path project, String... arguments) {
    Stream<String> usual =
        Stream.of("--batch-mode", "--no-transfer-progress", "-Dmaven.repo.local=" + repository);
    return new Cli(Checkout.root().resolve("mvnw"), project)
        .with("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
        .run(Stream.concat(usual, Stream.of(arguments)).toArray(String[]::new));
  }

  /** Returns the output of a build that must succeed. */
  String ok(Path project, String... arguments) {
    Cli.Result result = run(project, arguments);
    assertThat(result.status()).as("%s%s", result.out(), result.err()).isZero();
    return result.out();
  }

  /** Takes the links away, which JUnit would warn of as it deletes the folder. */
  void unlink() {
    Shell.ok(repository, "find . -type l -exec rm {} +");
  }
}
