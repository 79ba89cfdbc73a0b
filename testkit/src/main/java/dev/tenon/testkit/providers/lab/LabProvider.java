package dev.tenon.testkit.providers.lab;

import dev.tenon.sdk.Default;
import dev.tenon.sdk.Description;
import dev.tenon.sdk.Provider;
import java.nio.file.Path;

/** {@code example.com/tenon/lab}, whose service is a folder of JSON files. */
public final class LabProvider {
  @Description("A service in a folder. Editing or deleting one of its files is drift.")
  record Settings(
      @Description("The folder, in which each object is `<type>/<id>.json`.") @Default("service")
          String dir) {}

  /** The provider, for serving in a test's own process. */
  public static final Provider PROVIDER =
      Provider.named("lab", Settings.class, settings -> Path.of(settings.dir()))
          .resource("server", Servers.Server.class, Servers::new)
          .resource("route", Routes.Route.class, Routes::new)
          .resource("cluster", Clusters.Cluster.class, Clusters::new)
          .resource("database", Databases.Database.class, Databases::new)
          .resource("secret", Secrets.Secret.class, Secrets::new)
          .resource("noop", Noops.Noop.class, folder -> new Noops())
          .dataSource("route", Routes.Lookup.class, folder -> new Routes(folder)::lookUp)
          .dataSource("secret", Secrets.Lookup.class, folder -> new Secrets(folder)::lookUp)
          .build();

  private LabProvider() {}

  /** Serves the host that launched this process. */
  public static void main(String[] args) {
    PROVIDER.serve(args);
  }
}
