package dev.tenon.client.internal.hcl;

import com.google.common.collect.Sets;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Notes what a loop asks of the scope around it, to tell whether a later run would repeat it. */
final class LoopInputs implements ForwardingScope {
  record Lookup(Traversal traversal, @Nullable Projection projection, Resolved found) {}

  private final Scope outer;
  private final Set<Traversal> seen = Sets.newIdentityHashSet();
  private final List<Lookup> lookups = new ArrayList<>();
  private final Map<String, Function> functions = new HashMap<>();
  private boolean isRepeatable = true;

  LoopInputs(Scope outer) {
    this.outer = outer;
  }

  @Override
  public Scope outer() {
    return outer;
  }

  /** What the loop has asked. It holds no scope, which would keep a whole walk in memory. */
  record Asked(List<Lookup> lookups, Map<String, Function> functions) {
    /**
     * Whether the loop would be given the same by another scope. It asks in the loop's order and
     * stops at a difference, so it asks nothing that the loop would not.
     */
    @SuppressWarnings("ReferenceEquality")
    boolean isSameIn(Scope other) {
      try {
        return lookups.stream().allMatch(lookup -> LoopInputs.isSameIn(other, lookup))
            && functions.keySet().stream()
                .allMatch(name -> other.function(name) == functions.get(name));
      } catch (DiagnosticException forTheLoopToReport) {
        return false;
      }
    }
  }

  /** Null if the same questions could get other answers. */
  @Nullable Asked asked() {
    return isRepeatable ? new Asked(lookups, functions) : null;
  }

  private static boolean isSameIn(Scope other, Lookup lookup) {
    Resolved now = ask(other, lookup.traversal(), lookup.projection());
    return now.steps() == lookup.found().steps()
        && Memo.isSame(now.value(), lookup.found().value());
  }

  private static Resolved ask(Scope scope, Traversal traversal, @Nullable Projection projection) {
    return projection == null ? scope.resolve(traversal) : scope.resolve(traversal, projection);
  }

  private Resolved noted(Traversal traversal, @Nullable Projection projection) {
    boolean was = isRepeatable;
    isRepeatable = false;
    Resolved found = ask(outer, traversal, projection);
    isRepeatable = was;
    if (seen.add(traversal)) {
      lookups.add(new Lookup(traversal, projection, found));
    }
    return found;
  }

  @Override
  public Resolved resolve(Traversal traversal) {
    return noted(traversal, null);
  }

  @Override
  public Resolved resolve(Traversal traversal, Projection projection) {
    return noted(traversal, projection);
  }

  @Override
  public @Nullable Function function(String name) {
    boolean was = isRepeatable;
    isRepeatable = false;
    Function found = outer.function(name);
    if (found instanceof Function.Pure) {
      isRepeatable = was;
      functions.put(name, found);
    }
    return found;
  }

  @Override
  public @Nullable Scope withSecretsMarked() {
    return outer.withSecretsMarked();
  }
}
