package dev.tenon.maven.internal.bindings;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.tenon.client.Plugin;
import dev.tenon.client.TypeSchema;
import dev.tenon.client.typed.TypedArguments;
import dev.tenon.client.typed.TypedResource;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The source files of one provider: its own class, its settings, and one for each listed type. */
final class ProviderFiles {
  private static final Pattern BEYOND_ASCII = Pattern.compile("[^\\n -~]");

  private final Plugin plugin;
  private final String packageName;
  private final String prefix;
  private final NameScope classes = NameScope.ofClasses();
  private final NameScope methods = NameScope.ofMethods("close", "launch", "plugin");
  private final Map<Path, String> files = new HashMap<>();

  ProviderFiles(Plugin plugin, String packageName) {
    this.plugin = plugin;
    this.packageName = packageName;
    this.prefix = commonestPrefix(plugin);
  }

  /** A schema does not hold the provider's name, but its types start with it. */
  private static String commonestPrefix(Plugin plugin) {
    return Stream.concat(plugin.resourceTypes().stream(), plugin.dataSources().stream())
        .collect(groupingBy(type -> type.split("_", -1)[0], TreeMap::new, counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.comparingByValue())
        .orElseThrow()
        .getKey();
  }

  /** Every type gets its names, so that they do not depend on which others are listed. */
  Map<Path, String> write(Set<String> resources, Set<String> dataSources) {
    ClassName name = className(prefix, "Provider");
    ClassName settings = className(prefix + "_settings", "");
    add(
        RecordClasses.write(
            "provider", plugin.settingsSchema(), settings, "The provider's settings.", false));
    TypeSpec.Builder provider = providerClass(name, settings);
    for (String type : plugin.resourceTypes()) {
      ClassName record = className(unprefixed(type), "Resource");
      String method = methods.takeMethod(unprefixed(type));
      if (resources.contains(type)) {
        provider.addMethod(
            typeMethod(method, type, "resource type", plugin.resourceSchema(type), record)
                .returns(ParameterizedTypeName.get(ClassName.get(TypedResource.class), record))
                .addStatement("return $T.BINDING.resource(plugin)", record)
                .build());
      }
    }
    for (String type : plugin.dataSources()) {
      ClassName record = className(unprefixed(type) + "_data", "Source");
      String method = methods.takeMethod("read_" + unprefixed(type));
      if (dataSources.contains(type)) {
        provider.addMethod(
            typeMethod(method, type, "data source", plugin.dataSourceSchema(type), record)
                .addParameter(argumentsOf(record), "arguments")
                .returns(record)
                .addStatement("return $T.BINDING.read(plugin, arguments)", record)
                .build());
      }
    }
    add(provider.build());
    return files;
  }

  /** Writes the type's file, and begins the provider's method for it. */
  private MethodSpec.Builder typeMethod(
      String method, String type, String noun, TypeSchema schema, ClassName record) {
    String summary = "The " + noun + " <code>" + JavadocText.escape(type) + "</code>.";
    add(RecordClasses.write(type, schema, record, summary, true));
    return JavadocText.method(method, summary, schema.deprecation());
  }

  private String unprefixed(String type) {
    return type.startsWith(prefix + "_") ? type.substring(prefix.length() + 1) : type;
  }

  private ClassName className(String words, String suffixOnClash) {
    String name = NameScope.pascalCase(words);
    return ClassName.get(packageName, classes.take(name, name + suffixOnClash));
  }

  private TypeSpec.Builder providerClass(ClassName name, ClassName settings) {
    TypeSpec.Builder provider =
        TypeSpec.classBuilder(name)
            .addModifiers(PUBLIC, FINAL)
            .addJavadoc("The running provider, with its settings. It must be closed.\n")
            .addSuperinterface(AutoCloseable.class)
            .addField(Plugin.class, "plugin", PRIVATE, FINAL)
            .addMethod(
                MethodSpec.constructorBuilder()
                    .addModifiers(PRIVATE)
                    .addParameter(Plugin.class, "plugin")
                    .addStatement("this.plugin = plugin")
                    .build());
    if (plugin.settingsSchema().members().values().stream()
        .noneMatch(TypeSchema.Member::isRequired)) {
      provider.addMethod(
          launch(name, "with no settings")
              .addStatement("return launch(executable, $T.builder())", settings)
              .build());
    }
    return provider
        .addMethod(
            launch(name, "and gives it its settings")
                .addParameter(argumentsOf(settings), "settings")
                .addStatement("return launch(executable, $T.of(), settings)", Map.class)
                .build())
        .addMethod(
            launch(name, "with more environment variables, and gives it its settings")
                .addParameter(
                    ParameterizedTypeName.get(Map.class, String.class, String.class), "environment")
                .addParameter(argumentsOf(settings), "settings")
                .addStatement(
                    "return new $T($T.BINDING.configure($T.launch(executable, environment), settings))",
                    name,
                    settings,
                    Plugin.class)
                .build())
        .addMethod(
            JavadocText.method(
                    "plugin",
                    "For warnings, interrupts and the types without bindings.",
                    Optional.empty())
                .returns(Plugin.class)
                .addStatement("return plugin")
                .build())
        .addMethod(
            JavadocText.method(
                    "close", "Ends the provider's process. Its objects stay.", Optional.empty())
                .addAnnotation(Override.class)
                .addStatement("plugin.close()")
                .build());
  }

  private static MethodSpec.Builder launch(ClassName provider, String how) {
    return JavadocText.method("launch", "Starts the provider " + how + ".", Optional.empty())
        .addModifiers(STATIC)
        .returns(provider)
        .addParameter(Path.class, "executable");
  }

  private static TypeName argumentsOf(ClassName record) {
    return ParameterizedTypeName.get(ClassName.get(TypedArguments.class), record);
  }

  /** In ASCII, which compiles the same whatever encoding the project has. */
  private void add(TypeSpec type) {
    String source =
        JavaFile.builder(packageName, type)
            .addFileComment("Generated by Tenon from the provider's schema. Changes will be lost.")
            .build()
            .toString();
    files.put(
        Path.of(packageName.replace('.', '/'), type.name() + ".java"),
        BEYOND_ASCII
            .matcher(source)
            .replaceAll(
                found ->
                    found.group().chars().mapToObj("\\\\u%04x"::formatted).collect(joining())));
  }
}
