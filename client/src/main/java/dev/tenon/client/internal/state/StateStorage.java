package dev.tenon.client.internal.state;

import java.io.IOException;
import java.util.Optional;

/** Where the bytes of one workspace's state lie, and the lock on them. */
public interface StateStorage {
  /** Names the place for users, so it holds no secret. No two places have the same. */
  String location();

  /** Empty if there is no state. */
  Optional<byte[]> get() throws IOException;

  /** Replaces the state as a whole. */
  void put(byte[] state) throws IOException;

  /** Whether it is set up for locking. */
  boolean locks();

  /** Takes the lock without waiting, or returns what is known of its holder. */
  Optional<LockInfo> tryLock(LockInfo info) throws IOException;

  /** Gives up the lock that {@link #tryLock} took. */
  void unlock(LockInfo info) throws IOException;

  /** Removes the lock of another run. */
  void forceUnlock(String id) throws IOException;

  /** Lets go of any connection. */
  default void close() {}
}
