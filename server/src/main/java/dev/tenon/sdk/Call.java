package dev.tenon.sdk;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** One operation in progress, and the way to tell the host more than a result. */
public interface Call {
  /** Shows the user a warning. */
  void warn(String summary, String detail);

  /**
   * Records how far a create, update or delete has come. If the operation then throws, this is what
   * is saved; after a create it is tainted, so the next apply replaces it.
   *
   * @param object a record of the resource's own type
   */
  void checkpoint(Record object);

  /**
   * The provider's own notes on this object, which users do not see but state files hold. Changes
   * to the map are kept.
   */
  Map<String, String> privateState();

  /**
   * Whether the host has asked the provider to stop, or the operation's time is up. The thread is
   * interrupted at the same moment.
   */
  boolean isCancelled();

  /** When the operation's time is up, if its resource has {@link Timeouts}. */
  Optional<Instant> deadline();

  /** Tells the user how far an {@link Action} is. In any other operation it is logged. */
  void progress(String message);

  /** Asks for {@link Ephemeral#renew} to be called at this time. Only for ephemeral resources. */
  void renewAt(Instant time);

  /**
   * Puts a plan, read, import or open off to a later run, because something that it needs does not
   * exist yet: {@code throw call.defer("the cluster is not up")}. Under a host that cannot defer it
   * is an error, with this reason.
   */
  RuntimeException defer(String reason);

  /**
   * What the calling module wrote in its {@code provider_meta} block, if it has one.
   *
   * @param record the record given to {@link Provider.Builder#meta}
   */
  <M extends Record> Optional<M> meta(Class<M> record);
}
