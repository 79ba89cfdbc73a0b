package dev.tenon.client.internal.render.diff;

import dev.tenon.client.internal.render.diff.Diff.Edit;
import dev.tenon.client.internal.render.diff.Diff.Part;
import dev.tenon.client.internal.render.diff.Diff.Shape;
import dev.tenon.proto.internal.schema.Attribute;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.value.Value;
import java.util.List;
import java.util.Set;

/**
 * Providers on the legacy type system cannot tell null from empty. When one member of a set
 * changes, they plan the others anew with either, and that is no change to them.
 */
final class LegacyPadding {
  private LegacyPadding() {}

  /** Their SDK gives every resource an {@code id} that is both optional and computed. */
  static boolean appliesTo(Block resource) {
    Attribute id = resource.attributes().get("id");
    return id != null && id.optional() && id.computed();
  }

  /** A set that changes in nothing else stays as it is, since it may be the reason for the plan. */
  static Diff drop(Diff diff) {
    if (!isOpen(diff)) {
      return diff;
    }
    if (diff.value().isSet()) {
      Diff quiet = withoutPadding(diff);
      return quiet.changes() ? quiet : diff;
    }
    return diff.withParts(
        diff.parts().stream()
            .map(part -> new Part(part.name(), drop(part.diff()), part.pinned()))
            .toList());
  }

  private static Diff withoutPadding(Diff diff) {
    if (!isOpen(diff)) {
      return diff;
    }
    boolean hasAttributes = diff.shape() == Shape.BLOCK || diff.shape() == Shape.OBJECT;
    List<Part> parts =
        diff.parts().stream()
            .filter(part -> !hasAttributes || !isPadding(part.diff()))
            .map(part -> new Part(part.name(), withoutPadding(part.diff()), part.pinned()))
            .toList();
    return parts.stream().anyMatch(part -> part.diff().changes())
        ? diff.withParts(parts)
        : new Diff(diff.shape(), Edit.KEEP, diff.before(), diff.after(), parts, Set.of());
  }

  private static boolean isOpen(Diff diff) {
    return diff.edit() == Edit.UPDATE
        && switch (diff.shape()) {
          case BLOCK, BLOCKS, OBJECT, MAP, LIST, SET -> true;
          default -> false;
        };
  }

  private static boolean isPadding(Diff diff) {
    boolean empty =
        switch (diff.shape()) {
          case SCALAR -> diff.value().equals(Value.of(""));
          case MAP, LIST, SET -> diff.parts().isEmpty();
          default -> false;
        };
    return empty && (diff.edit() == Edit.ADD || diff.edit() == Edit.REMOVE);
  }
}
