package dev.tenon.client.internal.hcl;

import dev.tenon.proto.internal.diagnostic.SourceRange;
import java.util.List;

/**
 * A block as it is written.
 *
 * @param header the type and the labels, which is where a diagnostic about the block points
 */
public record BodyBlock(
    String type,
    List<String> labels,
    Body body,
    SourceRange header,
    List<SourceRange> labelRanges) {
  public BodyBlock {
    labels = List.copyOf(labels);
    labelRanges = List.copyOf(labelRanges);
  }
}
