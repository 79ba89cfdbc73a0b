package dev.tenon.client.internal.address;

import java.util.ArrayList;
import java.util.List;

/** A module as configured, without instance keys: {@code module.a.module.b}; "" for the root. */
public record ModulePath(List<String> calls) {
  public static final ModulePath ROOT = new ModulePath(List.of());

  public ModulePath {
    calls = List.copyOf(calls);
  }

  public boolean isRoot() {
    return calls.isEmpty();
  }

  public ModulePath child(String call) {
    List<String> longer = new ArrayList<>(calls);
    longer.add(call);
    return new ModulePath(longer);
  }

  public ModulePath parent() {
    return new ModulePath(calls.subList(0, calls.size() - 1));
  }

  /** The name of the block that calls this module. */
  public String call() {
    return calls.get(calls.size() - 1);
  }

  public boolean startsWith(ModulePath ancestor) {
    int depth = ancestor.calls.size();
    return depth <= calls.size() && calls.subList(0, depth).equals(ancestor.calls);
  }

  /** What stands before the address of something inside this module. */
  public String prefix() {
    return isRoot() ? "" : this + ".";
  }

  @Override
  public String toString() {
    return isRoot() ? "" : "module." + String.join(".module.", calls);
  }
}
