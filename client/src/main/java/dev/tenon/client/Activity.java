package dev.tenon.client;

import dev.tenon.client.internal.render.ProgressEvent;
import dev.tenon.proto.internal.text.Quoting;
import java.time.Duration;
import java.util.Optional;

/**
 * One step in the work on one object of a {@link Directory}. It holds no sensitive value.
 *
 * @see Directory#withProgress
 */
public final class Activity {
  /** What is being done to the object. Later releases may add more. */
  public enum Work {
    /** A plan asks what a stored object is like now. */
    REFRESH,
    /** A plan finds an object to import, or an apply records it. */
    IMPORT,
    /** A data source is read. */
    READ,
    /** An ephemeral resource is opened. */
    OPEN,
    /** An ephemeral resource is renewed. */
    RENEW,
    /** An ephemeral resource is closed. */
    CLOSE,
    /** An object is made. A replacement is this and a {@link #DELETE}. */
    CREATE,
    /** An object is changed in place. */
    UPDATE,
    /** An object is destroyed. */
    DELETE,
    /** An object is dropped from the state. */
    FORGET
  }

  /** How far the work has come. */
  public enum Stage {
    /** It begins. */
    STARTED,
    /** It goes on. This is told every ten seconds. */
    RUNNING,
    /** It has succeeded. */
    FINISHED,
    /** It has failed, and the call will throw. */
    FAILED
  }

  private final ProgressEvent event;
  private final Stage stage;

  private Activity(ProgressEvent event, Stage stage) {
    this.event = event;
    this.stage = stage;
  }

  static Optional<Activity> of(ProgressEvent event) {
    Stage stage =
        switch (event.kind()) {
          case STARTED -> Stage.STARTED;
          case RUNNING -> Stage.RUNNING;
          case FINISHED, IMPORTED -> Stage.FINISHED;
          case FAILED -> Stage.FAILED;
          case PROVISIONING, PROVISIONER_OUTPUT, PROVISIONED, PROVISIONER_FAILED, TALLY -> null;
        };
    return stage == null ? Optional.empty() : Optional.of(new Activity(event, stage));
  }

  /** The object, as {@link DirectoryPlan#actions} names it. */
  public String address() {
    return String.valueOf(event.address());
  }

  /** What is being done. */
  public Work work() {
    return switch (event.work()) {
      case REFRESH -> Work.REFRESH;
      case IMPORT -> Work.IMPORT;
      case READ -> Work.READ;
      case OPEN -> Work.OPEN;
      case RENEW -> Work.RENEW;
      case CLOSE -> Work.CLOSE;
      case CREATE -> Work.CREATE;
      case UPDATE -> Work.UPDATE;
      case DELETE -> Work.DELETE;
      case FORGET -> Work.FORGET;
    };
  }

  /** How far it has come. */
  public Stage stage() {
    return stage;
  }

  /** The time since it started, in whole seconds. */
  public Duration elapsed() {
    return Duration.ofSeconds(event.seconds());
  }

  /** The object's {@code id}, or else its {@code name}, if that is known and not secret. */
  public Optional<String> id() {
    return Optional.of(event.label().value()).filter(id -> !id.isEmpty());
  }

  /** The line that {@code tenon} has for it. */
  @Override
  public String toString() {
    return Quoting.printable(event.message());
  }
}
