package dev.tenon.client.internal.config;

import dev.tenon.proto.internal.diagnostic.SourceFile;
import dev.tenon.value.TextOrder;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Files that are held in memory, by path. */
record SnapshotSources(Map<String, String> texts) implements Sources {
  @Override
  public List<String> list(String directory) {
    String prefix = directory.equals(".") ? "" : directory + "/";
    return texts.keySet().stream()
        .filter(path -> path.startsWith(prefix) && path.indexOf('/', prefix.length()) < 0)
        .map(path -> path.substring(prefix.length()))
        .sorted(TextOrder.BY_CODE_POINT)
        .toList();
  }

  @Override
  public SourceFile read(String path) {
    return new SourceFile(path, Objects.requireNonNull(texts.get(path), path));
  }
}
