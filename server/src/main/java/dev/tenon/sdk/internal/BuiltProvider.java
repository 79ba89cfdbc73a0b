package dev.tenon.sdk.internal;

import dev.tenon.proto.internal.plugin.PluginServer;
import dev.tenon.proto.internal.provider.ProviderService;
import dev.tenon.sdk.Provider;
import dev.tenon.sdk.internal.declaration.Definition;
import dev.tenon.sdk.internal.service.SdkService;

/** A provider whose declarations have been checked. */
public final class BuiltProvider implements Provider {
  private final Definition definition;

  BuiltProvider(Definition definition) {
    this.definition = definition;
  }

  /** A new, unconfigured instance of a provider, to be served or called in this process. */
  public static ProviderService serviceOf(Provider provider) {
    return new SdkService(((BuiltProvider) provider).definition);
  }

  @Override
  public String name() {
    return definition.name();
  }

  @Override
  public void serve(String... args) {
    PluginServer.serve(() -> new SdkService(definition));
  }
}
