package dev.tenon.client.internal.state;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the conditions of one block came out.
 *
 * @param objectKind "resource", "output", "check" or "var"
 * @param status "pass", "fail", "error" or "unknown"
 */
public record CheckResult(
    String objectKind,
    String configAddress,
    String status,
    List<Instance> objects,
    Map<String, String> unknownFields) {

  /** The outcome for one instance of the block. */
  public record Instance(
      String address,
      String status,
      List<String> failureMessages,
      Map<String, String> unknownFields) {
    public Instance {
      failureMessages = List.copyOf(failureMessages);
    }

    public Instance(String address, String status, List<String> failureMessages) {
      this(address, status, failureMessages, Map.of());
    }
  }

  public CheckResult {
    objects = objects.stream().sorted(Comparator.comparing(Instance::address)).toList();
  }

  public CheckResult(
      String objectKind, String configAddress, String status, List<Instance> objects) {
    this(objectKind, configAddress, status, objects, Map.of());
  }

  /** OpenTofu writes them in no fixed order. */
  static boolean same(List<CheckResult> some, List<CheckResult> others) {
    return new HashSet<>(some).equals(new HashSet<>(others));
  }

  CheckResult succeeding(@Nullable CheckResult earlier) {
    if (earlier == null) {
      return this;
    }
    Map<String, Map<String, String>> fields = new HashMap<>();
    earlier.objects.forEach(one -> fields.put(one.address(), one.unknownFields()));
    List<Instance> kept = new ArrayList<>();
    for (Instance one : objects) {
      Map<String, String> unknown = fields.getOrDefault(one.address(), one.unknownFields());
      kept.add(new Instance(one.address(), one.status(), one.failureMessages(), unknown));
    }
    return new CheckResult(objectKind, configAddress, status, kept, earlier.unknownFields);
  }
}
