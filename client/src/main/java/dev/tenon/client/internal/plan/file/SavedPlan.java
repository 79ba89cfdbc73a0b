package dev.tenon.client.internal.plan.file;

import dev.tenon.client.internal.address.ModulePath;
import dev.tenon.client.internal.config.Sources;
import dev.tenon.value.Value;
import java.nio.file.Path;
import java.util.Map;

/** A plan in a file. */
@SuppressWarnings("DoNotCallSuggester")
public final class SavedPlan {
  private SavedPlan() {}

  public static boolean isPlanFile(Path file) {
    throw new UnsupportedOperationException();
  }

  public static SavedPlan read(Path file) {
    throw new UnsupportedOperationException();
  }

  public Map<String, String> notes() {
    throw new UnsupportedOperationException();
  }

  public Sources sources() {
    throw new UnsupportedOperationException();
  }

  public Sources sourcesToApply(Sources disk) {
    throw new UnsupportedOperationException();
  }

  public String moduleDirectory(ModulePath path) {
    throw new UnsupportedOperationException();
  }

  public Map<String, Value> variables() {
    throw new UnsupportedOperationException();
  }
}
