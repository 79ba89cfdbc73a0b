package dev.tenon.client.internal.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.proto.internal.secrets.Redactor;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Path;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Takes out of an older state what a newer one no longer stores. Where it cannot tell which object
 * became which, it takes out too much rather than too little.
 */
final class Scrub {
  private final State next;
  private final Map<ConfigResource, Set<Path>> byBlock = new HashMap<>();
  private final Map<String, Set<Path>> byType = new HashMap<>();
  private final Map<String, Set<Path>> byId = new HashMap<>();
  private final Redactor secrets = new Redactor();
  private @Nullable Set<String> stillStored;

  Scrub(State next) {
    this.next = next;
    next.objects()
        .forEach(
            (address, object) -> {
              for (Path path : object.unstoredPaths()) {
                ResourceInstance instance = address.instance();
                byBlock.computeIfAbsent(instance.config(), key -> new HashSet<>()).add(path);
                byType
                    .computeIfAbsent(instance.resource().type(), key -> new HashSet<>())
                    .add(path);
                object
                    .attributes()
                    .id()
                    .ifPresent(id -> byId.computeIfAbsent(id, key -> new HashSet<>()).add(path));
              }
            });
  }

  /** Whether an object has a path unstored that was not so at its address before. */
  static boolean isNeeded(State previous, State next) {
    for (Map.Entry<ObjectAddress, StoredObject> entry : next.objects().entrySet()) {
      List<Path> paths = entry.getValue().unstoredPaths();
      if (!paths.isEmpty()) {
        StoredObject before = previous.objects().get(entry.getKey());
        if (before == null || !new HashSet<>(before.unstoredPaths()).containsAll(paths)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether the older state holds a value that the newer has stopped storing. */
  static boolean changes(State older, State next) {
    return isNeeded(older, next) && !new Scrub(next).apply(older).equals(older);
  }

  State apply(State older) {
    Map<ObjectAddress, StoredObject> objects = new TreeMap<>(older.objects());
    objects.replaceAll((address, object) -> blank(object, pathsFor(address, object)));
    if (secrets.isEmpty()) {
      return older.withObjects(objects);
    }
    objects.replaceAll((address, object) -> isKept(address, object) ? object : blankCopies(object));
    Map<String, StoredOutput> outputs = new HashMap<>(older.outputs());
    outputs.values().removeIf(output -> holdsCopy(output.value()));
    return older.withObjects(objects).withOutputs(outputs);
  }

  private boolean isKept(ObjectAddress address, StoredObject object) {
    return object.equals(next.objects().get(address));
  }

  private Set<Path> pathsFor(ObjectAddress address, StoredObject object) {
    Set<Path> paths = new HashSet<>();
    if (!isKept(address, object)) {
      paths.addAll(byBlock.getOrDefault(address.instance().config(), Set.of()));
      StoredObject successor = next.objects().get(address);
      Optional<String> id = object.attributes().id();
      if (successor == null || id.isEmpty() || !id.equals(successor.attributes().id())) {
        paths.addAll(byType.getOrDefault(address.instance().resource().type(), Set.of()));
        id.ifPresent(known -> paths.addAll(byId.getOrDefault(known, Set.of())));
      }
    }
    return paths;
  }

  private StoredObject blank(StoredObject object, Set<Path> paths) {
    if (paths.isEmpty()) {
      return object;
    }
    Object tree = object.attributes().tree();
    Set<Path> unstored = new HashSet<>(object.unstoredPaths());
    for (Path path : paths) {
      Object blanked =
          object.attributes().flat() == null ? blank(tree, path.steps()) : blankFlat(tree, path);
      if (!blanked.equals(tree)) {
        unstored.add(path);
        tree = blanked;
      }
    }
    return rebuilt(object, tree, unstored);
  }

  /** An index stands for every element, since a list may have shifted. */
  private Object blank(Object tree, List<Path.Step> steps) {
    if (steps.isEmpty()) {
      JsonTree.forEachString(
          isTyped(tree)
              ? JsonTree.map(tree, (name, part) -> name.equals("type") ? "" : part)
              : tree,
          secrets::add);
      return JsonTree.NULL;
    }
    String wanted = Parts.nameOf(steps.get(0));
    List<Path.Step> rest = steps.subList(1, steps.size());
    return JsonTree.map(
        tree,
        (name, part) -> {
          Object inside = isTyped(tree) && name.equals("value") ? blank(part, steps) : part;
          return tree instanceof List<?> || name.equals(wanted) ? blank(inside, rest) : inside;
        });
  }

  /** Whether it may be the wrapping of a value whose type the schema leaves open. */
  private static boolean isTyped(Object tree) {
    return tree instanceof Map<?, ?> fields && fields.keySet().equals(Set.of("value", "type"));
  }

  private Object blankFlat(Object flat, Path path) {
    String prefix = Parts.nameOf(path.steps().get(0)) + ".";
    return JsonTree.map(
        flat, (name, part) -> (name + ".").startsWith(prefix) ? blank(part, List.of()) : part);
  }

  private StoredObject blankCopies(StoredObject object) {
    StoredObject blanked =
        rebuilt(object, blankCopies(object.attributes().tree()), object.unstoredPaths());
    return secrets.occursIn(new String(object.privateData(), UTF_8))
        ? blanked.withPrivateData(new byte[0])
        : blanked;
  }

  private Object blankCopies(Object tree) {
    return tree instanceof String text && isCopy(text)
        ? JsonTree.NULL
        : JsonTree.map(tree, (name, part) -> blankCopies(part));
  }

  private boolean holdsCopy(Value value) {
    if (value.hasEntries() || value.hasElements()) {
      return Parts.of(value).stream().anyMatch(this::holdsCopy);
    }
    return value.isPresent() && value.type().equals(Type.STRING) && isCopy(value.asString());
  }

  /** Text that the newer state holds too is no secret, and may be an object's ID. */
  private boolean isCopy(String text) {
    if (!secrets.occursIn(text)) {
      return false;
    }
    if (stillStored == null) {
      Set<String> texts = new HashSet<>();
      next.objects()
          .values()
          .forEach(object -> JsonTree.forEachString(object.attributes().tree(), texts::add));
      stillStored = texts;
    }
    return !stillStored.contains(text);
  }

  private static StoredObject rebuilt(StoredObject object, Object tree, Collection<Path> unstored) {
    Map<String, String> flat = null;
    if (object.attributes().flat() != null) {
      flat = new LinkedHashMap<>();
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) tree).entrySet()) {
        if (entry.getValue() instanceof String text) {
          flat.put(entry.getKey().toString(), text);
        }
      }
    }
    String json = flat == null ? JsonTree.print(tree) : "";
    return object.withAttributes(
        new StoredAttributes(
            object.schemaVersion(), json, flat, object.sensitivePaths(), unstored));
  }
}
