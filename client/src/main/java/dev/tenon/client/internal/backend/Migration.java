package dev.tenon.client.internal.backend;

import dev.tenon.client.internal.state.State;
import dev.tenon.client.internal.state.StatePaths;
import dev.tenon.client.internal.state.StateStore;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Copies states from one backend to another, with their lineages and serials. */
final class Migration {
  private final BackendContext context;
  private final BackendInit.Request request;
  private final BackendInit.Dialogue dialogue;

  Migration(BackendContext context, BackendInit.Request request, BackendInit.Dialogue dialogue) {
    this.context = context;
    this.request = request;
    this.dialogue = dialogue;
  }

  /** A copied file becomes its own backup, so that nobody takes it for the current state. */
  void adoptLocalState(Backend destination) {
    Backend local = Backend.local(context);
    for (String workspace : copy(local, destination)) {
      Path file = local.fileOf(workspace).orElseThrow();
      try {
        Files.move(
            file,
            file.resolveSibling(file.getFileName() + ".backup"),
            StandardCopyOption.ATOMIC_MOVE);
      } catch (IOException e) {
        throw StateStore.failure("Failed to put the copied state aside", file.toString(), e);
      }
    }
  }

  /** Returns the source's workspaces that were copied. The source keeps them. */
  List<String> copy(Backend source, Backend destination) {
    boolean keepsNames = destination.supportsNamedWorkspaces();
    List<String> workspaces = source.workspaces();
    if (!keepsNames && workspaces.size() > 1) {
      workspaces = List.of(Backend.selectedWorkspace(context));
      dialogue.say(
          "The %s backend has no workspaces, so only the selected one, \"%s\", can be copied."
              .formatted(destination.type(), workspaces.get(0)));
    }
    List<String> copied = new ArrayList<>();
    for (String workspace : workspaces) {
      String target = keepsNames ? workspace : Backend.DEFAULT_WORKSPACE;
      if (!isEmptied(source, workspace) && copy(source, workspace, destination, target)) {
        copied.add(workspace);
      }
    }
    return copied;
  }

  private boolean copy(Backend source, String workspace, Backend destination, String target) {
    try (StateStore from = source.store(workspace, StatePaths.DEFAULT);
        StateStore to = destination.store(target, StatePaths.DEFAULT)) {
      boolean isDefault = target.equals(Backend.DEFAULT_WORKSPACE);
      if (from.isSameAs(to) || (isDefault && from.read().isEmpty())) {
        return false;
      }
      lock(from);
      State state = from.read();
      if (isEmptied(destination, target)) {
        Files.delete(destination.fileOf(target).orElseThrow());
      }
      // Two addresses may name one state, whose lock we would then wait for in vain.
      if (state.exists() && state.equals(to.read())) {
        return false;
      }
      lock(to);
      State existing = to.read();
      if (state.isEmpty()) {
        to.write(existing);
        return false;
      }
      if (!isWanted(from, to, existing)) {
        return false;
      }
      to.overwrite(state);
      dialogue.say("Copied the state from %s to %s.".formatted(from.location(), to.location()));
      return true;
    } catch (IOException e) {
      throw StateStore.failure("Failed to copy the state", workspace, e);
    }
  }

  private void lock(StateStore store) {
    Duration timeout = request.lockTimeout();
    if (timeout != null) {
      store.lock("migration", timeout);
    }
  }

  /** OpenTofu leaves an empty file where it has taken a state from. */
  private static boolean isEmptied(Backend backend, String workspace) {
    return backend
        .fileOf(workspace)
        .filter(file -> Files.exists(file) && file.toFile().length() == 0)
        .isPresent();
  }

  private boolean isWanted(StateStore from, StateStore to, State existing) {
    if (request.forceCopy()) {
      return true;
    }
    String question =
        "Do you want to copy the state from %s to %s?\n  %s Enter \"yes\" to copy, or \"no\" to use the destination as it is."
            .formatted(
                from.location(),
                to.location(),
                existing.isEmpty()
                    ? "Nothing is there yet."
                    : "That OVERWRITES a state with %d objects."
                        .formatted(existing.objects().size()));
    String answer = dialogue.ask(question).map(String::strip).orElse("");
    if (!answer.equals("yes") && !answer.equals("no")) {
      throw Diagnostic.error(
              "State migration needs approval",
              "There is a state in %s. Answer \"yes\" or \"no\", or give -force-copy to copy it to %s without asking."
                  .formatted(from.location(), to.location()))
          .exception();
    }
    return answer.equals("yes");
  }
}
