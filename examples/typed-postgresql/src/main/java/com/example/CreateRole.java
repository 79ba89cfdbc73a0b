package com.example;

import com.example.postgresql.Database;
import com.example.postgresql.Postgresql;
import com.example.postgresql.PostgresqlSettings;
import com.example.postgresql.Role;
import com.example.postgresql.SchemasData;
import dev.tenon.client.typed.TypedChange;
import java.nio.file.Path;

/**
 * Creates the role "shop", with the password in SHOP_PASSWORD, and a database that it owns. The
 * provider reads PGPORT, PGUSER and PGPASSWORD itself.
 */
public final class CreateRole {
  private CreateRole() {}

  public static void main(String[] arguments) {
    PostgresqlSettings.Builder settings =
        PostgresqlSettings.builder().host("127.0.0.1").sslmode("disable");
    try (Postgresql postgresql = Postgresql.launch(Path.of(arguments[0]), settings)) {
      TypedChange<Role> role =
          postgresql
              .role()
              .planCreate(
                  Role.builder()
                      .name("shop")
                      .login(true)
                      .connectionLimit(5)
                      .passwordWo(
                          System.getenv("SHOP_PASSWORD")) // write-only: in no plan or object
                      .passwordWoVersion("1"));
      // The role's id is not known yet. It is filled in when the database is created.
      TypedChange<Database> database =
          postgresql
              .database()
              .planCreate(Database.builder().name("orders").owner(role.planned().id()));
      System.out.println(role.render() + database.render());

      System.out.println("Created " + role.apply().value());
      Database orders = database.apply().value();
      SchemasData found = postgresql.readSchemas(SchemasData.builder().database(orders.name()));
      System.out.println(
          orders.owner().get() + " owns a database with the schemas " + found.schemas().get());
    }
  }
}
