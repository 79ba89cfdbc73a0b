package dev.tenon.client.internal.state;

import dev.tenon.client.internal.address.Addresses;
import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.address.ModuleInstance;
import dev.tenon.client.internal.address.ProviderAddress;
import java.util.HashMap;
import java.util.Map;

/** Parses each address of one document once, since most of them recur in every object. */
final class ParsedAddresses {
  private final Map<String, ProviderAddress> providers = new HashMap<>();
  private final Map<String, ConfigResource> blocks = new HashMap<>();
  private final Map<String, ModuleInstance> modules = new HashMap<>();

  ProviderAddress provider(String text) {
    return providers.computeIfAbsent(text, Addresses::providerAddress);
  }

  ConfigResource block(String text) {
    return blocks.computeIfAbsent(text, written -> Addresses.resourceInstance(written).config());
  }

  ModuleInstance module(String text) {
    return modules.computeIfAbsent(text, Addresses::moduleInstance);
  }
}
