package dev.tenon.testkit.pgx;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.tenon.sdk.Block;
import dev.tenon.sdk.Call;
import dev.tenon.sdk.ChangesOnUpdate;
import dev.tenon.sdk.Check;
import dev.tenon.sdk.Computed;
import dev.tenon.sdk.Default;
import dev.tenon.sdk.Env;
import dev.tenon.sdk.Ephemeral;
import dev.tenon.sdk.Identity;
import dev.tenon.sdk.Json;
import dev.tenon.sdk.Key;
import dev.tenon.sdk.Matches;
import dev.tenon.sdk.OneOf;
import dev.tenon.sdk.Proposal;
import dev.tenon.sdk.Provider;
import dev.tenon.sdk.ProviderException;
import dev.tenon.sdk.ProviderFunction;
import dev.tenon.sdk.RequiredWith;
import dev.tenon.sdk.RequiresReplace;
import dev.tenon.sdk.Resource;
import dev.tenon.sdk.Sensitive;
import dev.tenon.sdk.Size;
import dev.tenon.sdk.Validator;
import dev.tenon.sdk.Version;
import dev.tenon.sdk.WriteOnly;
import java.net.URI;
import java.net.URISyntaxException;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A provider of database roles, sound or with one bug. */
public final class Pgx {
  record Settings(@Env("PGX_HOST") @Default("main") String host) {}

  @Version(1)
  record Role(
      @Identity @RequiresReplace @Matches("[a-z_]+") String name,
      @Default("false") boolean login,
      Optional<String> comment,
      Optional<Json> metadata,
      @WriteOnly @Size(min = 12) @RequiredWith("passwordVersion") Optional<String> password,
      Optional<Integer> passwordVersion,
      @Block Set<Grant> grant,
      Computed<String> label,
      Computed<Integer> oid,
      @ChangesOnUpdate Computed<Integer> revision) {}

  record Grant(
      @Key @Matches("[a-z_]+") String table,
      @OneOf({"select", "insert"}) String privilege,
      Computed<Integer> oid) {}

  /** A role as the first release had it. */
  record FirstRole(
      @Identity @RequiresReplace String name, boolean noLogin, Computed<Integer> oid) {}

  record Token(String role, Computed<Sensitive<String>> secret) {}

  record Filter() {}

  // An annotation or a validator cannot be switched off, so these come in two versions each.

  record Owner(@Check(Unreserved.class) String name) {}

  record CarelessOwner(@Check(CarelesslyUnreserved.class) String name) {}

  record Unreserved() implements Validator<String> {
    @Override
    public void validate(String name, Findings findings) {
      if (name.startsWith("_")) {
        findings.error("must not start with an underscore");
      }
    }
  }

  record CarelesslyUnreserved() implements Validator<String> {
    @Override
    public void validate(String name, Findings findings) {
      if (name.charAt(0) == '_') {
        findings.error("must not start with an underscore");
      }
    }
  }

  record Group(
      @RequiresReplace String name, String comment, @ChangesOnUpdate Computed<Integer> revision) {}

  record CarelessGroup(@RequiresReplace String name, String comment, Computed<Integer> revision) {}

  record Host(String url) implements ProviderFunction<String> {
    @Override
    public String call() {
      try {
        return Optional.ofNullable(new URI(url).getHost())
            .orElseThrow(() -> new URISyntaxException(url, "No host"));
      } catch (URISyntaxException e) {
        throw new ProviderException("Invalid URL", e.getReason() + ".");
      }
    }
  }

  record CarelessHost(String url) implements ProviderFunction<String> {
    @Override
    public String call() {
      return URI.create(url).getHost().toLowerCase(Locale.ROOT);
    }
  }

  private Pgx() {}

  /** {@code servers} go by their host. */
  public static Provider with(Bug bug, Map<String, Postgres> servers) {
    Provider.Builder<Postgres.Pool> builder =
        connecting(servers)
            .resource("role", Role.class, pool -> new Roles(pool.server(), bug))
            .upgrade(FirstRole.class, Role.class, old -> upgrade(old, bug))
            .list(
                Role.class,
                Filter.class,
                pool -> (filter, call) -> new Roles(pool.server(), bug).all())
            .ephemeral("token", Token.class, pool -> new Tokens(pool.server(), bug));
    if (bug == Bug.NO_CHANGES_ON_UPDATE) {
      builder.resource(
          "group",
          CarelessGroup.class,
          pool ->
              new PlainRoles<>(
                  pool.server(),
                  CarelessGroup::name,
                  it -> false,
                  CarelessGroup::comment,
                  row ->
                      new CarelessGroup(row.name(), row.comment(), Computed.of(row.revision()))));
    } else {
      builder.resource(
          "group",
          Group.class,
          pool ->
              new PlainRoles<>(
                  pool.server(),
                  Group::name,
                  it -> false,
                  Group::comment,
                  row -> new Group(row.name(), row.comment(), Computed.of(row.revision()))));
    }
    if (bug == Bug.VALIDATOR_TAKES_FIRST_CHARACTER) {
      builder.dataSource("owner", CarelessOwner.class, pool -> (owner, call) -> owner);
    } else {
      builder.dataSource("owner", Owner.class, pool -> (owner, call) -> owner);
    }
    return (bug == Bug.FUNCTION_ASSUMES_A_HOST
            ? builder.function("host", CarelessHost.class)
            : builder.function("host", Host.class))
        .build();
  }

  public static Provider firstRelease(Map<String, Postgres> servers) {
    return connecting(servers)
        .resource(
            "role",
            FirstRole.class,
            pool ->
                new PlainRoles<>(
                    pool.server(),
                    FirstRole::name,
                    it -> !it.noLogin(),
                    it -> null,
                    row -> new FirstRole(row.name(), !row.login(), Computed.of(row.oid()))))
        .build();
  }

  private static Provider.Builder<Postgres.Pool> connecting(Map<String, Postgres> servers) {
    return Provider.named(
        "pgx", Settings.class, settings -> servers.get(settings.host()).connect());
  }

  private static Role upgrade(FirstRole old, Bug bug) {
    boolean login = bug == Bug.UPGRADE_INVERTS ? old.noLogin() : !old.noLogin();
    return Roles.toRole(
        new Postgres.Row(old.name(), old.oid().get(), login, null, null, Map.of(), 0),
        Optional.empty());
  }

  private record Roles(Postgres server, Bug bug) implements Resource<Role> {
    @Override
    public void plan(Proposal<Role> proposal, Call call) {
      Optional<Role> planned = proposal.planned();
      if (bug == Bug.HOOK_ASSUMES_ALL_IS_KNOWN || planned.isPresent()) {
        proposal.set(
            Role::label, label(planned.orElseThrow().name(), planned.orElseThrow().login()));
      } else {
        proposal.setUnknown(Role::label);
      }
    }

    @Override
    public Role create(Role planned, Call call) throws SQLException {
      server.createRole(planned.name());
      if (planned.login() && planned.password().isEmpty()) {
        call.warn("No password", planned.name() + " can log in without one.");
      }
      return alter(planned, planned.comment());
    }

    @Override
    public Role update(Role prior, Role planned, Call call) throws SQLException {
      return alter(
          planned,
          bug == Bug.UPDATE_NEVER_CLEARS
              ? planned.comment().or(prior::comment)
              : planned.comment());
    }

    private Role alter(Role planned, Optional<String> comment) throws SQLException {
      Role stored =
          toRole(
              server.alterRole(
                  planned.name(),
                  planned.login(),
                  comment.orElse(null),
                  planned.metadata().map(Json::toString).orElse(null),
                  planned.grant().stream().collect(toMap(Grant::table, Grant::privilege))),
              planned.passwordVersion());
      return new Role(
          stored.name(),
          stored.login(),
          planned.comment(),
          stored.metadata(),
          Optional.empty(),
          stored.passwordVersion(),
          stored.grant(),
          stored.label(),
          stored.oid(),
          stored.revision());
    }

    @Override
    public Optional<Role> read(Role prior, Call call) {
      return server
          .find(prior.name())
          .map(row -> bug == Bug.READ_RETURNS_PRIOR ? prior : toRole(row, prior.passwordVersion()));
    }

    @Override
    public void delete(Role prior, Call call) throws SQLException {
      server.dropRole(prior.name(), bug != Bug.DELETE_NEEDS_THE_OBJECT);
    }

    @Override
    public Optional<Role> importById(String name, Call call) {
      return server.find(name).map(row -> toRole(row, Optional.empty()));
    }

    Stream<Role> all() {
      return server.roleNames().stream().sorted().flatMap(name -> importById(name, null).stream());
    }

    static Role toRole(Postgres.Row row, Optional<Integer> passwordVersion) {
      return new Role(
          row.name(),
          row.login(),
          Optional.ofNullable(row.comment()),
          Optional.ofNullable(row.metadata()).map(Json::parse),
          Optional.empty(),
          passwordVersion,
          row.grants().entrySet().stream()
              .map(
                  it ->
                      new Grant(
                          it.getKey(), it.getValue().privilege(), Computed.of(it.getValue().oid())))
              .collect(toSet()),
          label(row.name(), row.login()),
          Computed.of(row.oid()),
          Computed.of(row.revision()));
    }

    private static Computed<String> label(String name, boolean login) {
      return Computed.of((login ? "user " : "role ") + name);
    }
  }

  /** Roles without metadata or grants, which cannot be imported. */
  private record PlainRoles<T extends Record>(
      Postgres server,
      Function<T, String> name,
      Predicate<T> login,
      Function<T, String> comment,
      Function<Postgres.Row, T> fromRow)
      implements Resource<T> {
    @Override
    public T create(T planned, Call call) throws SQLException {
      server.createRole(name.apply(planned));
      return update(planned, planned, call);
    }

    @Override
    public T update(T prior, T planned, Call call) throws SQLException {
      return fromRow.apply(
          server.alterRole(
              name.apply(planned), login.test(planned), comment.apply(planned), null, Map.of()));
    }

    @Override
    public Optional<T> read(T prior, Call call) {
      return server.find(name.apply(prior)).map(fromRow);
    }

    @Override
    public void delete(T prior, Call call) throws SQLException {
      server.dropRole(name.apply(prior), true);
    }
  }

  private record Tokens(Postgres server, Bug bug) implements Ephemeral<Token> {
    @Override
    public Token open(Token config, Call call) {
      return new Token(config.role(), Computed.of(Sensitive.of(server.issueToken(config.role()))));
    }

    @Override
    public void close(Token opened, Call call) {
      if (bug != Bug.CLOSE_DOES_NOTHING) {
        server.revokeToken(opened.secret().get().reveal());
      }
    }
  }
}
