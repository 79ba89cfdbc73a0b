package dev.tenon.testkit.pgx;

import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The roles of a database server, in memory. It refuses and respells as PostgreSQL does. */
public final class Postgres {
  public record Row(
      String name,
      int oid,
      boolean login,
      String comment,
      String metadata,
      Map<String, Grant> grants,
      int revision) {}

  public record Grant(String privilege, int oid) {}

  private final Map<String, Row> roles = new TreeMap<>();
  private final Set<String> tokens = new TreeSet<>();
  private int oids = 16384;
  private int pools;

  /** A client's connections, which it must give back. */
  public final class Pool implements AutoCloseable {
    Postgres server() {
      return Postgres.this;
    }

    @Override
    public void close() {
      synchronized (Postgres.this) {
        pools--;
      }
    }
  }

  synchronized Pool connect() {
    pools++;
    return new Pool();
  }

  public synchronized int openPools() {
    return pools;
  }

  public synchronized Set<String> roleNames() {
    return Set.copyOf(roles.keySet());
  }

  public synchronized Set<String> tokens() {
    return Set.copyOf(tokens);
  }

  public synchronized void createRole(String name) throws SQLException {
    if (roles.putIfAbsent(name, new Row(name, oids++, false, null, null, Map.of(), 0)) != null) {
      throw new SQLException("role \"" + name + "\" already exists", "42710");
    }
  }

  public synchronized Row alterRole(
      String name, boolean login, String comment, String metadata, Map<String, String> privileges)
      throws SQLException {
    Row old = find(name).orElseThrow(() -> missing(name));
    Map<String, Grant> grants = new TreeMap<>();
    privileges.forEach(
        (table, privilege) ->
            grants.put(
                table,
                new Grant(
                    privilege,
                    old.grants().containsKey(table) ? old.grants().get(table).oid() : oids++)));
    Row row =
        new Row(name, old.oid(), login, comment, asJsonb(metadata), grants, old.revision() + 1);
    roles.put(name, row);
    return row;
  }

  private static String asJsonb(String json) {
    return json == null ? null : json.replaceAll("\":\\s*", "\": ");
  }

  public synchronized Optional<Row> find(String name) {
    return Optional.ofNullable(roles.get(name));
  }

  synchronized void dropRole(String name, boolean ifExists) throws SQLException {
    if (roles.remove(name) == null && !ifExists) {
      throw missing(name);
    }
  }

  synchronized String issueToken(String role) {
    String token = role + "-" + oids++;
    tokens.add(token);
    return token;
  }

  synchronized void revokeToken(String token) {
    tokens.remove(token);
  }

  private static SQLException missing(String name) {
    return new SQLException("role \"" + name + "\" does not exist", "42704");
  }
}
