package dev.tenon.client.internal.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.proto.internal.codec.JsonCodec;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.proto.internal.schema.Schema;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.proto.internal.values.Parts;
import dev.tenon.value.Mark;
import dev.tenon.value.Path;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An object's attributes as state holds them. Other packages cannot make one but through {@link
 * StoredObject#of}, so nothing reaches state past its marks.
 */
public final class StoredAttributes {
  /** Stands for every member of a set, since a member is known only by its value. */
  public static final Path.Step ANY_MEMBER = new Path.Member(Value.unknown(Type.DYNAMIC));

  private final long schemaVersion;
  private final String json;
  private final @Nullable Map<String, String> flat;
  private final List<Path> sensitivePaths;
  private final List<Path> unstoredPaths;

  StoredAttributes(
      long schemaVersion,
      String json,
      @Nullable Map<String, String> flat,
      Collection<Path> sensitivePaths,
      Collection<Path> unstoredPaths) {
    this.schemaVersion = schemaVersion;
    this.json = json;
    this.flat = flat;
    this.sensitivePaths = ordered(sensitivePaths);
    this.unstoredPaths = ordered(unstoredPaths);
  }

  static StoredAttributes of(Value marked, Schema schema) {
    Value value = storable(marked);
    if (!value.hasEntries()) {
      throw new IllegalArgumentException("only a present object that may be stored goes in state");
    }
    Set<Path> unstored = new HashSet<>();
    Marks.paths(value, Marks::isUnstored).forEach(path -> unstored.add(withoutMembers(path)));
    return new StoredAttributes(
        schema.version(),
        encode(Marks.strip(value), schema.block().type()),
        null,
        Marks.paths(Marks.hoistOutOfSets(value), Marks::isSensitive),
        unstored);
  }

  private static String encode(Value value, Type type) {
    return new String(JsonOutput.bytes(json -> JsonCodec.write(value, type, json)), UTF_8);
  }

  /** The value with null, still marked, in place of each part that no file may hold. */
  static Value storable(Value value) {
    return Parts.unknownAsNull(
        Marks.nullify(value, mark -> Marks.isUnstored(mark) || Marks.isEphemeral(mark)));
  }

  private static Path withoutMembers(Path path) {
    return new Path(
        path.steps().stream()
            .map(step -> step instanceof Path.Member ? ANY_MEMBER : step)
            .toList());
  }

  private static List<Path> ordered(Collection<Path> paths) {
    return paths.size() < 2
        ? List.copyOf(paths)
        : paths.stream().sorted(Comparator.comparing(Path::toString)).toList();
  }

  public long schemaVersion() {
    return schemaVersion;
  }

  /** Compact JSON text, or "" if the attributes are {@link #flat}. */
  public String json() {
    return json;
  }

  /** The form that Terraform 0.11 wrote, which only the provider can read; otherwise null. */
  public @Nullable Map<String, String> flat() {
    return flat;
  }

  /** The {@code id} attribute, if it is text. */
  public Optional<String> id() {
    return tree() instanceof Map<?, ?> fields && fields.get("id") instanceof String id
        ? Optional.of(id)
        : Optional.empty();
  }

  Object tree() {
    return flat == null ? JsonTree.parse(json) : flat;
  }

  List<Path> sensitivePaths() {
    return sensitivePaths;
  }

  List<Path> unstoredPaths() {
    return unstoredPaths;
  }

  Value decode(Block block, ResourceInstance address) {
    String problem = "they are in the form of Terraform 0.11";
    try {
      if (flat == null) {
        return JsonCodec.decodeDroppingExtras(json.getBytes(UTF_8), block.type());
      }
    } catch (ValueException e) {
      problem = (e.path().isRoot() ? "" : "at " + e.path() + ", ") + e.getMessage();
    }
    throw Diagnostic.error(
            "State does not fit the provider's schema",
            "The stored attributes of %s cannot be read: %s. \"tenon apply -refresh-only\" has the provider upgrade them."
                .formatted(address, problem))
        .exception();
  }

  Value mark(Value value, ResourceInstance address) {
    Value marked = Marks.at(value, sensitivePaths, Mark.SENSITIVE);
    for (Path path : unstoredPaths) {
      marked = markGaps(marked, path.steps(), new Mark.Unstored(address + "." + path), false);
    }
    return marked;
  }

  /** Inside a set only the nulls are marked: the path does not say which members it means. */
  private static Value markGaps(Value value, List<Path.Step> steps, Mark mark, boolean inSet) {
    if (steps.isEmpty()) {
      return inSet && !value.isNull() ? value : value.mark(mark);
    }
    Path.Step first = steps.get(0);
    List<Path.Step> rest = steps.subList(1, steps.size());
    return first instanceof Path.Member
        ? Parts.map(value, (step, member) -> markGaps(member, rest, mark, true))
        : Parts.update(value, Path.ROOT.then(first), part -> markGaps(part, rest, mark, inSet));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StoredAttributes that
        && schemaVersion == that.schemaVersion
        && json.equals(that.json)
        && Objects.equals(flat, that.flat)
        && sensitivePaths.equals(that.sensitivePaths)
        && unstoredPaths.equals(that.unstoredPaths);
  }

  @Override
  public int hashCode() {
    return json.hashCode();
  }
}
