package dev.tenon.testkit.junit;

import dev.tenon.client.internal.config.Sources;
import dev.tenon.client.internal.hcl.Body;
import dev.tenon.client.internal.hcl.BodyBlock;
import dev.tenon.client.internal.hcl.BodySchema;
import dev.tenon.client.internal.hcl.syntax.Parser;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.proto.internal.diagnostic.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * No core finds a provider's function unless the module requires the provider, so this does that
 * for the modules that do not. It takes an override file, as a module has one list of requirements.
 */
final class FunctionRequirements {
  private static final String FILE = "tenon_testkit_override.tf";

  private FunctionRequirements() {}

  /** For the module in a folder and all below it, but for those that {@code init} has fetched. */
  static void write(Path folder, String name, String source) throws IOException {
    Files.deleteIfExists(folder.resolve(FILE));
    Sources sources = Sources.in(folder);
    List<SourceFile> files =
        sources.list(".").stream()
            .filter(it -> it.matches(".*\\.(tf|tofu)(\\.json)?"))
            .map(sources::read)
            .toList();
    if (files.stream().anyMatch(file -> file.text().contains("provider::" + name + "::"))
        && files.stream().noneMatch(file -> requires(file, name))) {
      Files.writeString(
          folder.resolve(FILE),
          "terraform {\n  required_providers {\n    %s = { source = \"%s\" }\n  }\n}\n"
              .formatted(name, source));
    }
    try (Stream<Path> entries = Files.list(folder)) {
      for (Path entry : entries.toList()) {
        if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS) && !entry.endsWith(".terraform")) {
          write(entry, name, source);
        }
      }
    }
  }

  private static boolean requires(SourceFile file, String name) {
    // The core reports whatever is wrong with the file.
    Diagnostics ignored = new Diagnostics();
    Body body =
        file.name().endsWith(".json") ? Parser.jsonFile(file, ignored) : Parser.file(file, ignored);
    return blocks(body, "terraform", ignored)
        .flatMap(settings -> blocks(settings, "required_providers", ignored))
        .anyMatch(required -> required.justAttributes(ignored).containsKey(name));
  }

  private static Stream<Body> blocks(Body body, String type, Diagnostics problems) {
    return body.partialContent(BodySchema.EMPTY.block(type), problems).blocks().stream()
        .map(BodyBlock::body);
  }
}
