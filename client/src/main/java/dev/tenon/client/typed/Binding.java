package dev.tenon.client.typed;

import dev.tenon.client.Plugin;
import dev.tenon.client.ValueReference;
import dev.tenon.value.Path;
import dev.tenon.value.Value;
import java.util.function.Function;

/**
 * For generated code: ties a record to a type of a provider. Each use first checks that the running
 * provider has all the attributes that the record knows, with the same types.
 *
 * @param <T> the record
 */
public final class Binding<T> {
  private final String type;
  private final Decoder<T> decoder;
  private final Signature signature;

  /**
   * The signature is a JSON array of objects, of which the first is the type itself. Each gives its
   * members' types as words: any of {@code list}, {@code set} and {@code map}, and last {@code
   * string}, {@code number}, {@code bool}, {@code dynamic}, {@code tuple} or an object's index.
   *
   * @param type its name, or {@code provider} for the settings
   * @param signature in pieces, since a constant has a limit of length
   */
  public Binding(String type, Function<Attribute<Value>, T> record, String... signature) {
    this.type = type;
    this.decoder = Decoder.object(record);
    this.signature = new Signature(type, String.join("", signature));
  }

  /** Gives the provider its settings, or closes it and throws. */
  public Plugin configure(Plugin plugin, TypedArguments<T> settings) {
    try {
      signature.require(plugin.settingsSchema());
      return plugin.configure(settings.toMap());
    } catch (RuntimeException | Error failure) {
      plugin.close();
      throw failure;
    }
  }

  /** The resource type of this name. */
  public TypedResource<T> resource(Plugin plugin) {
    signature.require(plugin.resourceSchema(type));
    return new TypedResource<>(plugin.resource(type), this);
  }

  /** Reads the data source of this name. */
  public T read(Plugin plugin, TypedArguments<T> arguments) {
    signature.require(plugin.dataSourceSchema(type));
    return record(plugin.readData(type, arguments.toMap()));
  }

  T record(Value object) {
    return record(object, () -> object);
  }

  T record(Value object, ValueReference latest) {
    return new Attribute<>(object, latest, Path.of(type), decoder).get();
  }
}
