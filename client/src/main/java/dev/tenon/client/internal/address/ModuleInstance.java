package dev.tenon.client.internal.address;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** One instance of a module: {@code module.a[0].module.b["x"]}; "" for the root. */
public record ModuleInstance(List<Step> steps) implements Comparable<ModuleInstance> {
  public static final ModuleInstance ROOT = new ModuleInstance(List.of());

  public record Step(String call, InstanceKey key) {}

  public ModuleInstance {
    steps = List.copyOf(steps);
  }

  public boolean isRoot() {
    return steps.isEmpty();
  }

  public ModuleInstance child(String call, InstanceKey key) {
    List<Step> longer = new ArrayList<>(steps);
    longer.add(new Step(call, key));
    return new ModuleInstance(longer);
  }

  public ModuleInstance parent() {
    return new ModuleInstance(steps.subList(0, steps.size() - 1));
  }

  public Step last() {
    return steps.get(steps.size() - 1);
  }

  public ModulePath path() {
    String[] calls = new String[steps.size()];
    Arrays.setAll(calls, i -> steps.get(i).call());
    return new ModulePath(List.of(calls));
  }

  public boolean startsWith(ModuleInstance ancestor) {
    int depth = ancestor.steps.size();
    return depth <= steps.size() && steps.subList(0, depth).equals(ancestor.steps);
  }

  /** What stands before the address of something inside this module. */
  public String prefix() {
    return isRoot() ? "" : this + ".";
  }

  /** Shallower modules come first, as they do in OpenTofu's plans. */
  @Override
  public int compareTo(ModuleInstance other) {
    int order = steps.size() - other.steps.size();
    for (int i = 0; order == 0 && i < steps.size(); i++) {
      order = steps.get(i).call().compareTo(other.steps.get(i).call());
      if (order == 0) {
        order = steps.get(i).key().compareTo(other.steps.get(i).key());
      }
    }
    return order;
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(".");
    steps.forEach(step -> text.add("module." + step.call() + step.key()));
    return text.toString();
  }
}
