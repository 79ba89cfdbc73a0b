package dev.tenon.client.internal.backend;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The step of {@code init} that sets the backend up. With {@code -backend=false}, skip it. */
@SuppressWarnings("DoNotCallSuggester")
public final class BackendInit {
  /**
   * What the command line asks for.
   *
   * @param settings each {@code -backend-config}: {@code name=value}, or a file
   * @param lockTimeout null for {@code -lock=false}
   */
  public record Request(
      List<String> settings,
      boolean reconfigure,
      boolean migrateState,
      boolean forceCopy,
      @Nullable Duration lockTimeout) {}

  /** The user at the other end. */
  public interface Dialogue {
    void say(String line);

    /** The answer; empty if there is nobody to ask. */
    Optional<String> ask(String question);
  }

  private BackendInit() {}

  /** Returns the backend, ready for use. */
  public static Backend run(
      BackendContext context,
      @Nullable DeclaredBackend declared,
      Request request,
      Dialogue dialogue) {
    throw new UnsupportedOperationException();
  }
}
