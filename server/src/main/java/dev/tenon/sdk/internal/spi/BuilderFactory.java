package dev.tenon.sdk.internal.spi;

/**
 * Starts the declaration of a provider. Its signature cannot name the SDK's public types, since
 * they call it.
 */
public interface BuilderFactory {
  /** Takes a {@code Provider.ConnectorWithCall}, and gives a {@code Provider.Builder}. */
  Object newBuilder(String name, Class<? extends Record> settings, Object connector);

  /**
   * By name, since a {@code ServiceLoader}'s search of the jars would slow every provider's start.
   */
  static BuilderFactory find() {
    try {
      return Class.forName("dev.tenon.sdk.internal.ProviderBuilder$Factory")
          .asSubclass(BuilderFactory.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The SDK was repackaged without some of its classes", e);
    }
  }
}
