package dev.tenon.client.internal.moves;

import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.address.ModulePath;
import dev.tenon.client.internal.address.Target;
import dev.tenon.client.internal.config.MovedBlock;

/** One {@code moved} block in its place in the tree, or a move that the configuration implies. */
record Move(ModulePath module, MovedBlock block, Endpoint from, Endpoint to) {
  static Move of(ModulePath module, MovedBlock block) {
    boolean whole = !hasLastKey(block.from()) && !hasLastKey(block.to());
    return new Move(
        module,
        block,
        Endpoint.of(module, block.from(), whole),
        Endpoint.of(module, block.to(), whole));
  }

  /** Whether it moves all the instances of a block, each keeping its key. */
  boolean isWhole() {
    return from.lastKey().isEmpty();
  }

  boolean changesOnlyKeys() {
    return from.names().equals(to.names());
  }

  private static boolean hasLastKey(Target target) {
    InstanceKey key = target.resource() == null ? target.module().last().key() : target.key();
    return !key.equals(InstanceKey.NONE);
  }
}
