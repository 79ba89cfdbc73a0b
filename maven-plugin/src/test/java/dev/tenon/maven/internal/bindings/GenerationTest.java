package dev.tenon.maven.internal.bindings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.client.internal.workdir.Folders;
import dev.tenon.testing.Peers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GenerationTest {
  @TempDir Path folder;

  private String generate(Path executable, String packageName, String... resources)
      throws IOException {
    return new Generation(executable, Map.of(), packageName, List.of(resources), List.of())
        .update(new SourceFolder(folder.resolve("with space"), folder.resolve("stamp")));
  }

  @Test
  void itIsSkippedUntilSomethingChangesAndLeavesNothingStale() throws IOException {
    Path random = Peers.provider("random");
    Path sources = folder.resolve("with space/a");
    assertThat(generate(random, "a", "random_pet", "random_string")).contains("resource types: 2");
    assertThat(Folders.names(sources))
        .containsExactly("Pet.java", "Random.java", "RandomSettings.java", "StringResource.java");
    assertThat(generate(random, "a", "random_pet", "random_string")).contains("up to date");

    Files.setLastModifiedTime(sources.resolve("Pet.java"), FileTime.fromMillis(0));
    Files.writeString(sources.resolve("Random.java"), "damaged");
    assertThat(generate(random, "a", "random_pet", "random_string")).contains("Generated");
    assertThat(sources.resolve("Random.java")).content().contains("class Random");
    assertThat(Files.getLastModifiedTime(sources.resolve("Pet.java")).toMillis()).isZero();

    generate(random, "a", "random_pet");
    assertThat(Folders.names(sources))
        .containsExactly("Pet.java", "Random.java", "RandomSettings.java");
    generate(random, "b", "random_pet");
    assertThat(Folders.names(sources)).isEmpty();
  }

  @Test
  void aScriptIsAlwaysAskedAndSeesOnlyTheVariablesThatItIsGiven() throws IOException {
    Path seen = folder.resolve("seen");
    Path script =
        Files.writeString(
            folder.resolve("provider"),
            "#!/bin/sh\necho \"$GIVEN,$TENON_PEERS\" >>'%s'\nexec '%s'\n"
                .formatted(seen, Peers.provider("random")));
    script.toFile().setExecutable(true);
    Generation generation =
        new Generation(script, Map.of("GIVEN", "yes"), "a", List.of("random_id"), List.of());
    SourceFolder sources = new SourceFolder(folder.resolve("sources"), folder.resolve("stamp"));
    generation.update(sources);
    generation.update(sources);
    assertThat(Files.readAllLines(seen)).containsExactly("yes,", "yes,");
  }

  @Test
  void mistakesAreExplained() {
    Path random = Peers.provider("random");
    for (String type : List.of("random_pasword", "password")) {
      assertThatThrownBy(() -> generate(random, "a", type))
          .hasMessageContaining(
              "no resource type named \"" + type + "\". Did you mean \"random_password\"?");
    }
    assertThatThrownBy(() -> generate(random, "a", "tls_*")).hasMessageContaining("\"tls_*\"");
    assertThatThrownBy(() -> generate(random, "a")).hasMessageContaining("<resources>");
    assertThatThrownBy(() -> generate(random, "../a", "*")).hasMessageContaining("Java package");
    assertThatThrownBy(() -> generate(folder, "a", "*")).hasMessageContaining("is not a file");
  }
}
