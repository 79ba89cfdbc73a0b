package dev.tenon.client.internal.engine.graph;

import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.address.ModulePath;
import dev.tenon.client.internal.address.ProviderAddress;
import org.jspecify.annotations.Nullable;

/**
 * One thing in the configuration that is evaluated for all instances of its module at once. Like
 * addresses, nodes spell out equals and hashCode, for speed.
 */
public sealed interface Node {
  ModulePath module();

  record Variable(ModulePath module, String name) implements Node {
    @Override
    public String toString() {
      return module.prefix() + "var." + name;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Variable that && module.equals(that.module) && name.equals(that.name);
    }

    @Override
    public int hashCode() {
      return 31 * module.hashCode() + name.hashCode();
    }
  }

  record Local(ModulePath module, String name) implements Node {
    @Override
    public String toString() {
      return module.prefix() + "local." + name;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Local that && module.equals(that.module) && name.equals(that.name);
    }

    @Override
    public int hashCode() {
      return 31 * module.hashCode() + name.hashCode();
    }
  }

  record Output(ModulePath module, String name) implements Node {
    @Override
    public String toString() {
      return module.prefix() + "output." + name;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Output that && module.equals(that.module) && name.equals(that.name);
    }

    @Override
    public int hashCode() {
      return 31 * module.hashCode() + name.hashCode();
    }
  }

  record Check(ModulePath module, String name) implements Node {
    @Override
    public String toString() {
      return module.prefix() + "check." + name;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Check that && module.equals(that.module) && name.equals(that.name);
    }

    @Override
    public int hashCode() {
      return 31 * module.hashCode() + name.hashCode();
    }
  }

  /** A resource of any mode. It has no block if only state or an import names it. */
  record OfResource(ConfigResource address) implements Node {
    @Override
    public ModulePath module() {
      return address.module();
    }

    @Override
    public String toString() {
      return address.toString();
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof OfResource that && address.equals(that.address);
    }

    @Override
    public int hashCode() {
      return address.hashCode();
    }
  }

  /** All that a provider's configuration refers to is ready. The address has no key. */
  record Provider(ProviderAddress address) implements Node {
    @Override
    public ModulePath module() {
      return address.module();
    }

    @Override
    public String toString() {
      return address.toString();
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Provider that && address.equals(that.address);
    }

    @Override
    public int hashCode() {
      return address.hashCode();
    }
  }

  /** Makes the instances of a module. */
  record ModuleStart(ModulePath module) implements Node {
    @Override
    public String toString() {
      return module.toString();
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof ModuleStart that && module.equals(that.module);
    }

    @Override
    public int hashCode() {
      return module.hashCode();
    }
  }

  /** Everything in a module is done. */
  record ModuleEnd(ModulePath module) implements Node {
    @Override
    public String toString() {
      return "all of " + module;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof ModuleEnd that && module.equals(that.module);
    }

    @Override
    public int hashCode() {
      return ~module.hashCode();
    }
  }
}
