package dev.tenon.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.client.internal.workdir.Release;
import dev.tenon.testing.Checkout;
import dev.tenon.testing.Cli;
import dev.tenon.testing.Peers;
import dev.tenon.testing.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example of typed bindings, through real Maven, the Go provider and a real server. */
class TypedPostgresqlIT {
  private static final String PASSWORD = "for the shop only";

  @TempDir Path project;
  @TempDir Path home;

  @Test
  void theExampleCreatesARoleThatCanLogIn() throws IOException {
    Path provider = Peers.provider("postgresql");
    Shell.ok(
        project,
        "cp -R \"$1\"/* .; rm -rf target",
        Checkout.root().resolve("examples/typed-postgresql"));
    OutsideMaven maven = OutsideMaven.in(project);
    try (Server postgres = Server.postgres(home)) {
      String log = maven.ok(project, "-Dprovider=" + provider, "compile", "tenon:bindings@default");
      assertThat(log).contains("(resource types: 2, data sources: 1)", "are up to date");

      String port = Integer.toString(postgres.port());
      String jars = Files.readString(Checkout.root().resolve("client/target/runtime.classpath"));
      String classPath =
          "target/classes:" + Checkout.jar("client", "-" + Release.VERSION) + ":" + jars.strip();
      Cli.Result run =
          new Cli(Path.of(System.getProperty("java.home"), "bin/java"), project)
              .with("PGPORT", port)
              .with("PGUSER", "team")
              .with("PGPASSWORD", "p@ss word")
              .with("SHOP_PASSWORD", PASSWORD)
              .with("TENON_SCHEMA_CACHE", "off")
              .ok(
                  "-XX:TieredStopAtLevel=1",
                  "-cp",
                  classPath,
                  "com.example.CreateRole",
                  provider.toString());
      assertThat(run.text())
          .contains(
              "owner = (known after apply)",
              "password_wo = (write-only attribute)",
              "shop owns a database with the schemas [public]")
          .doesNotContain(PASSWORD);

      String query =
          "select rolname, rolconnlimit from pg_roles r join pg_database on datdba = r.oid and datname = 'orders'";
      Cli psql = new Cli(Peers.program("psql"), home).with("PGPASSWORD", PASSWORD);
      assertThat(
              psql.ok("-XAt", "-h127.0.0.1", "-p" + port, "-Ushop", "-dorders", "-c", query).out())
          .isEqualTo("shop|5\n");
    } finally {
      maven.unlink();
    }
  }
}
