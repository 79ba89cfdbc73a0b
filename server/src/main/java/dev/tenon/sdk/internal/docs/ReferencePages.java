package dev.tenon.sdk.internal.docs;

import static java.util.stream.Collectors.joining;

import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.schema.Docs;
import dev.tenon.proto.internal.text.Quoting;
import dev.tenon.sdk.internal.binding.Member;
import dev.tenon.sdk.internal.binding.Schemas;
import dev.tenon.sdk.internal.declaration.DeclaredType;
import dev.tenon.sdk.internal.declaration.FunctionType;
import dev.tenon.sdk.internal.declaration.ProviderDefinition;
import dev.tenon.sdk.internal.declaration.ResourceType;
import dev.tenon.value.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** One page for the provider, and one for each of its parts. */
public final class ReferencePages {
  private final ProviderDefinition definition;
  private final Path folder;
  private final Path examples;

  /** Examples are taken from the folder {@code examples} beside {@code folder}. */
  public ReferencePages(ProviderDefinition definition, Path folder) {
    this.definition = definition;
    this.folder = folder;
    examples = folder.toAbsolutePath().normalize().resolveSibling("examples");
  }

  public void write() throws IOException {
    DeclaredType<?> settings = definition.settings();
    save(
        folder.resolve("index.md"),
        head(settings.name() + " Provider", settings.shape().block().docs())
            + example("provider/provider.tf")
            + SchemaText.of(settings.shape(), settings.shape().block()));
    for (ResourceType type : definition.resources().values()) {
      page(type.declared(), "Resource", imports(type));
    }
    pages(definition.dataSources().values(), "Data Source");
    pages(definition.ephemerals().values(), "Ephemeral Resource");
    pages(definition.lists().values(), "List Resource");
    pages(definition.actions().values(), "Action");
    for (Map.Entry<String, FunctionType> function : definition.functions().entrySet()) {
      functionPage(function.getKey(), function.getValue());
    }
  }

  private void pages(Collection<? extends DeclaredType<?>> parts, String kind) throws IOException {
    for (DeclaredType<?> part : parts) {
      page(part, kind, "");
    }
  }

  private void page(DeclaredType<?> part, String kind, String end) throws IOException {
    Block block = part.schema().block();
    String slug = kind.toLowerCase(Locale.ROOT).replace(' ', '-');
    String prefix = definition.name() + "_";
    String name =
        part.name().startsWith(prefix) ? part.name().substring(prefix.length()) : part.name();
    String extension = slug.equals("list-resource") ? ".tfquery.hcl" : ".tf";
    save(
        folder.resolve(slug + "s").resolve(name + ".md"),
        head(part.name() + " (" + kind + ")", block.docs())
            + example(slug + "s/" + part.name() + "/" + slug + extension)
            + SchemaText.of(part.shape(), block)
            + end);
  }

  private String imports(ResourceType type) throws IOException {
    String text = fenced("resources/" + type.name() + "/import.sh", "shell");
    if (type.identities().exist()) {
      List<String> names = type.identities().members().stream().map(Member::name).toList();
      text +=
          "\nThe `identity` of an `import` block has " + DeclarationSentences.code(names) + ".\n";
    }
    return text.isEmpty() ? "" : "\n## Import\n" + text;
  }

  private void functionPage(String name, FunctionType function) throws IOException {
    StringJoiner parameters = new StringJoiner(", ");
    StringBuilder arguments = new StringBuilder();
    for (Member member : function.parameters().members()) {
      Type type = member.codec().type();
      String written =
          member.component().isVariadic()
              ? ((Type.CollectionOf) type).element() + "..."
              : type.toString();
      parameters.add(member.name() + " " + written);
      String notes =
          Schemas.docs(member.component()).description()
              + " "
              + DeclarationSentences.on(member, function.parameters());
      arguments
          .append(("1. `" + member.name() + "` (" + written + ") " + notes.strip()).strip())
          .append('\n');
    }
    save(
        folder.resolve("functions").resolve(name + ".md"),
        head(name + " (Function)", function.signature().docs())
            + example("functions/" + name + "/function.tf")
            + "\n## Signature\n\n```text\n%s(%s) %s\n```\n"
                .formatted(name, parameters, function.result().type())
            + (arguments.isEmpty() ? "" : "\n## Arguments\n\n" + arguments));
  }

  private static String head(String title, Docs docs) {
    String summary = docs.description().strip().split("\\R\\s*\\R", 2)[0].replaceAll("\\s+", " ");
    return "---\npage_title: %s\ndescription: %s\n---\n\n# %s\n"
            .formatted(Quoting.quote(title), Quoting.quote(summary), title)
        + (docs.deprecated() ? "\n~> **Deprecated.** " + docs.deprecationMessage() + "\n" : "")
        + (docs.description().isBlank() ? "" : "\n" + docs.description().strip() + "\n");
  }

  private String example(String file) throws IOException {
    String text = fenced(file, "terraform");
    return text.isEmpty() ? "" : "\n## Example Usage\n" + text;
  }

  private String fenced(String file, String language) throws IOException {
    Path example = examples.resolve(file);
    if (!Files.exists(example)) {
      return "";
    }
    String text = Files.readString(example).replace("\uFEFF", "").lines().collect(joining("\n"));
    return "\n```" + language + "\n" + text.strip() + "\n```\n";
  }

  private static void save(Path page, String text) throws IOException {
    Files.createDirectories(page.toAbsolutePath().getParent());
    Files.writeString(page, text);
  }
}
