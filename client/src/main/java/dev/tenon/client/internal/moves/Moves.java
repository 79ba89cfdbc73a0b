package dev.tenon.client.internal.moves;

import dev.tenon.client.internal.address.ModuleInstance;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.config.Configuration;
import dev.tenon.client.internal.config.ModuleConfig;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The {@code moved} blocks of a configuration, and the moves that it implies. */
public final class Moves {
  private final Configuration configuration;
  private final List<Move> written;

  /**
   * @param origins by its new address, the stored one of each instance that moves
   * @param warnings about objects that stay, because their new address is taken
   */
  public record Result(Map<ResourceInstance, ResourceInstance> origins, List<Diagnostic> warnings) {
    /** Whether the instance now at this address had another type, so its provider must convert. */
    public boolean changesType(ResourceInstance address) {
      ResourceInstance origin = origins.getOrDefault(address, address);
      return !origin.resource().type().equals(address.resource().type());
    }
  }

  private Moves(Configuration configuration, List<Move> written) {
    this.configuration = configuration;
    this.written = written;
  }

  public static Moves of(Configuration configuration) {
    List<Move> written = new ArrayList<>();
    for (ModuleConfig module : configuration.modules().values()) {
      module.moved().forEach(block -> written.add(Move.of(module.path(), block)));
    }
    return new Moves(configuration, List.copyOf(written));
  }

  /**
   * Works out where the instances in a state belong. Deposed objects go with their instance.
   *
   * @throws DiagnosticException if the moves form a cycle
   */
  public Result apply(Collection<ResourceInstance> stored) {
    List<Move> all = new ArrayList<>(written);
    all.addAll(new ImpliedMoves(configuration, written).of(stored));
    if (all.isEmpty()) {
      return new Result(Map.of(), List.of());
    }
    Placement placement = new Placement(stored);
    MoveOrder.sort(all).forEach(placement::make);
    Diagnostic warning =
        Diagnostic.warning(
            "Unresolved resource instance address changes",
            "The state already has objects at these new addresses:\n  - "
                + String.join("\n  - ", placement.blocked())
                + "\n\nWhat could not move keeps its old address, and is destroyed unless that is"
                + " still configured. To keep it, use \"tenon state mv\" or \"tenon state rm\".");
    return new Result(
        placement.origins(), placement.blocked().isEmpty() ? List.of() : List.of(warning));
  }

  /**
   * The errors of the {@code moved} blocks, given all the instances that the configuration has. The
   * root module need not be among the modules.
   */
  public List<Diagnostic> validate(Set<ResourceInstance> resources, Set<ModuleInstance> modules) {
    return written.isEmpty()
        ? List.of()
        : new MoveChecks(configuration, resources, modules).check(written);
  }
}
