package dev.tenon.client.internal.backend;

import static dev.tenon.client.internal.backend.PgWorkspaces.query;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.client.internal.state.LockInfo;
import dev.tenon.client.internal.state.StateStorage;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One workspace's row. Its lock is an advisory one, which ends with the connection. */
final class PgStorage implements StateStorage {
  private static final int PING_SECONDS = 10;

  private final PgWorkspaces backend;
  private final String workspace;
  private @Nullable Connection connection;
  private boolean isLocked;
  private String lastSeen = "";

  PgStorage(PgWorkspaces backend, String workspace) {
    this.backend = backend;
    this.workspace = workspace;
  }

  @Override
  public String location() {
    return backend.location() + "/" + workspace;
  }

  /** A new connection goes on under the lock only if nobody has written in the meantime. */
  private Connection connection() throws SQLException {
    if (connection != null && connection.isValid(PING_SECONDS)) {
      return connection;
    }
    close();
    Connection fresh = backend.connect();
    try {
      if (isLocked && !(takeLock(fresh) && data(fresh).equals(lastSeen))) {
        throw new SQLException(
            "the connection broke, which ended the lock, and another run has used the state since");
      }
    } catch (SQLException e) {
      fresh.close();
      throw e;
    }
    connection = fresh;
    return fresh;
  }

  private String data(Connection session) throws SQLException {
    String sql = "SELECT data FROM " + backend.table() + " WHERE name = ?";
    return query(session, sql, workspace).stream().findFirst().orElse("");
  }

  @Override
  public Optional<byte[]> get() throws IOException {
    try {
      lastSeen = data(connection());
      return lastSeen.isEmpty() ? Optional.empty() : Optional.of(lastSeen.getBytes(UTF_8));
    } catch (SQLException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  public void put(byte[] state) throws IOException {
    String text = new String(state, UTF_8);
    String sql =
        "INSERT INTO %s (name, data) VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET data = EXCLUDED.data";
    try {
      query(connection(), sql.formatted(backend.table()), workspace, text);
      lastSeen = text;
    } catch (SQLException e) {
      // The lines after the first may quote the row.
      throw new IOException(String.valueOf(e.getMessage()).lines().findFirst().orElse(""), e);
    }
  }

  @Override
  public boolean locks() {
    return true;
  }

  @Override
  public Optional<LockInfo> tryLock(LockInfo info) throws IOException {
    try {
      isLocked = takeLock(connection());
      return isLocked ? Optional.empty() : Optional.of(LockInfo.UNKNOWN);
    } catch (SQLException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /** The creation lock guards the look for a row, and is kept in place of a missing row's. */
  private boolean takeLock(Connection session) throws SQLException {
    if (!query(session, "SELECT pg_try_advisory_lock(?)", backend.creationLock()).contains("t")) {
      return false;
    }
    String sql = "SELECT pg_try_advisory_lock(id) FROM " + backend.table() + " WHERE name = ?";
    List<String> row = query(session, sql, workspace);
    if (!row.isEmpty()) {
      query(session, "SELECT pg_advisory_unlock(?)", backend.creationLock());
    }
    return !row.contains("f");
  }

  @Override
  public void unlock(LockInfo info) {
    isLocked = false;
    try {
      if (connection != null) {
        query(connection, "SELECT pg_advisory_unlock_all()");
      }
    } catch (SQLException e) {
      close();
    }
  }

  @Override
  public void forceUnlock(String id) throws IOException {
    throw new IOException("a pg lock ends with the connection that holds it, and only then");
  }

  @Override
  public void close() {
    try {
      if (connection != null) {
        connection.close();
      }
    } catch (SQLException e) {
      // The server drops a broken connection, and its locks, by itself.
    }
    connection = null;
  }
}
