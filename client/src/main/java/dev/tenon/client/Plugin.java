package dev.tenon.client;

import dev.tenon.client.internal.workdir.Release;
import dev.tenon.proto.internal.plugin.Reattachment;
import dev.tenon.proto.internal.provider.Context;
import dev.tenon.proto.internal.provider.Kind;
import dev.tenon.proto.internal.provider.Requests;
import dev.tenon.value.Value;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;

/**
 * A running provider, to use from Java without HCL or a working directory.
 *
 * <pre>{@code
 * try (Plugin tls = Plugin.launch(Path.of("plugins/terraform-provider-tls"))) {
 *   ResourceType keys = tls.configure(Map.of()).resource("tls_private_key");
 *   Instance key = keys.planCreate(Map.of("algorithm", "ED25519")).apply();
 * }
 * }</pre>
 *
 * <p>Arguments are maps or records of {@code String}, {@code Boolean}, {@code Number}, enums,
 * {@code Optional}, arrays, {@code Collection}, {@code Map}, records, {@link Value}, {@link
 * ValueReference} and null; a nested block is a map or record, or a list of them. Calls block, and
 * may be made from several threads at once. A failure is a {@link TenonException}.
 */
public final class Plugin implements AutoCloseable {
  private final PluginLink link;
  private volatile boolean configured;

  private Plugin(PluginLink link) {
    this.link = link;
  }

  /**
   * Starts a provider with the environment variables of this process.
   *
   * @param executable speaks protocol 5 or 6
   * @return the provider, which must be closed
   */
  public static Plugin launch(Path executable) {
    return launch(executable, Map.of());
  }

  /**
   * Starts a provider with more environment variables, such as credentials or {@code TF_LOG}.
   *
   * @param executable speaks protocol 5 or 6
   * @param environment added to those of this process
   * @return the provider, which must be closed
   */
  public static Plugin launch(Path executable, Map<String, String> environment) {
    Map<String, String> all = new HashMap<>(System.getenv());
    all.remove(Reattachment.VARIABLE);
    all.putAll(environment);
    return new Plugin(new PluginLink(executable.toAbsolutePath(), all));
  }

  /**
   * Gives the provider its settings, once, before any resource or data source is used.
   *
   * @param settings the arguments of a {@code provider} block
   * @return this plugin
   */
  public Plugin configure(Map<String, ?> settings) {
    return configureWith(settings);
  }

  /**
   * Like {@link #configure(Map)}.
   *
   * @param settings a record whose component {@code maxRetries} is the argument {@code max_retries}
   * @return this plugin
   */
  public Plugin configure(Record settings) {
    return configureWith(settings);
  }

  private synchronized Plugin configureWith(Object settings) {
    if (configured) {
      throw new IllegalStateException("The plugin is configured already: launch another");
    }
    Value config =
        link.concealed(
            JavaArguments.toKnownConfig(
                "The provider", link.schema().provider().block(), settings));
    link.check(provider -> provider.validateProvider(config));
    link.check(
        provider ->
            provider.configure(
                new Requests.Configure(config, Release.COMPATIBLE_WITH, Context.TENON)));
    configured = true;
    return this;
  }

  /**
   * The names that {@link #resource} takes.
   *
   * @return a sorted copy
   */
  public SortedSet<String> resourceTypes() {
    return link.schema().names(Kind.RESOURCE);
  }

  /**
   * The names that {@link #readData} takes.
   *
   * @return a sorted copy
   */
  public SortedSet<String> dataSources() {
    return link.schema().names(Kind.DATA_SOURCE);
  }

  /**
   * What {@link #configure} takes. Schemas need no settings.
   *
   * @return the schema of a {@code provider} block
   */
  public TypeSchema settingsSchema() {
    return new TypeSchema(link.schema().provider().block());
  }

  /**
   * The arguments and attributes of a resource type.
   *
   * @param type one of {@link #resourceTypes}
   * @return its schema
   */
  public TypeSchema resourceSchema(String type) {
    return new TypeSchema(link.objectsOf(Kind.RESOURCE, type).type().block());
  }

  /**
   * The arguments and attributes of a data source.
   *
   * @param type one of {@link #dataSources}
   * @return its schema
   */
  public TypeSchema dataSourceSchema(String type) {
    return new TypeSchema(link.objectsOf(Kind.DATA_SOURCE, type).type().block());
  }

  /**
   * One of the provider's resource types.
   *
   * @param type such as {@code tls_private_key}
   * @return what plans, reads and imports its objects
   */
  public ResourceType resource(String type) {
    requireConfigured();
    return new ResourceType(link.objectsOf(Kind.RESOURCE, type));
  }

  /**
   * Reads a data source.
   *
   * @param type such as {@code local_file}
   * @param arguments those of its {@code data} block
   * @return an object of all its attributes, with the sensitive ones marked
   */
  public Value readData(String type, Map<String, ?> arguments) {
    return read(type, arguments);
  }

  /**
   * Like {@link #readData(String, Map)}.
   *
   * @param type such as {@code local_file}
   * @param arguments a record of those of its {@code data} block
   * @return an object of all its attributes, with the sensitive ones marked
   */
  public Value readData(String type, Record arguments) {
    return read(type, arguments);
  }

  private Value read(String type, Object arguments) {
    requireConfigured();
    PluginObjects objects = link.objectsOf(Kind.DATA_SOURCE, type);
    Value config =
        objects.validated(JavaArguments.toKnownConfig(type, objects.type().block(), arguments));
    return ValueParts.guarded(objects.run(lifecycle -> lifecycle.readData(config)));
  }

  /**
   * The warnings of the calls that have succeeded, each once.
   *
   * @return an unmodifiable copy
   */
  public List<Problem> warnings() {
    return link.warnings();
  }

  /**
   * Asks the provider, from another thread, to end its calls early with whatever exists by then. A
   * provider may refuse all further work.
   */
  public void interrupt() {
    link.stop();
  }

  /** Ends the provider's process. The objects that it has made stay. */
  @Override
  public void close() {
    link.close();
  }

  private void requireConfigured() {
    if (!configured) {
      throw new IllegalStateException("Call configure first, with an empty map if need be");
    }
  }
}
