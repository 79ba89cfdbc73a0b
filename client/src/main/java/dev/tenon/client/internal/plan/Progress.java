package dev.tenon.client.internal.plan;

import dev.tenon.client.internal.address.ObjectAddress;
import dev.tenon.value.Value;

/** Hears what the engine is doing. Calls come from one thread, and must be quick. */
public interface Progress {
  Progress SILENT = new Progress() {};

  /** One piece of work on one object. */
  enum Work {
    REFRESH,
    IMPORT,
    READ,
    OPEN,
    RENEW,
    CLOSE,
    CREATE,
    UPDATE,
    DELETE,
    FORGET;

    /** Whether it is one of the steps that {@link #applying} counts. */
    public boolean isStep() {
      return this == CREATE || this == UPDATE || this == DELETE || this == FORGET;
    }
  }

  /** An apply begins, with this many steps. A replacement is two. */
  default void applying(int steps) {}

  /** {@code object} is what is known beforehand, with its marks; it may be a null value. */
  default void started(ObjectAddress address, Work work, Value object) {}

  /** {@code object} is the result, with its marks; it may be a null value. */
  default void finished(ObjectAddress address, Work work, Value object) {}

  default void failed(ObjectAddress address, Work work) {}

  /** A plan's import of this object has been written to state. */
  default void imported(ResourceChange change) {}

  default void provisioning(ObjectAddress address, String provisioner) {}

  /** One line from a provisioner, not yet made safe for a terminal. */
  default void provisionerOutput(ObjectAddress address, String provisioner, String line) {}

  default void provisioned(ObjectAddress address, String provisioner, boolean succeeded) {}
}
