package dev.tenon.proto.internal.schema;

/** The shape of a resource, data source or provider configuration, and the shape's version. */
public record Schema(long version, Block block) {
  public static final Schema EMPTY = new Schema(0, Block.EMPTY);
}
