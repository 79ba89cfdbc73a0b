package dev.tenon.testkit.providers.lab;

import dev.tenon.sdk.AllowNoStore;
import dev.tenon.sdk.Call;
import dev.tenon.sdk.Computed;
import dev.tenon.sdk.Description;
import dev.tenon.sdk.Identity;
import dev.tenon.sdk.ProviderException;
import dev.tenon.sdk.RequiresReplace;
import dev.tenon.sdk.Resource;
import dev.tenon.sdk.Sensitive;
import dev.tenon.sdk.Size;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** {@code lab_secret}, whose service keeps a value and gives it back. */
final class Secrets implements Resource<Secrets.Secret> {
  @Description("A secret, kept under its path, which is also its id.")
  record Secret(
      @RequiresReplace @Size(min = 1) String path,
      @AllowNoStore Sensitive<String> value,
      @Identity Computed<String> id) {}

  @Description("Reads the secret at a path.")
  record Lookup(
      String path, @AllowNoStore Computed<Sensitive<String>> value, Computed<String> id) {}

  private final Shelf shelf;

  Secrets(Path service) {
    shelf = new Shelf(service, "lab_secret");
  }

  @Override
  public Secret create(Secret planned, Call call) throws IOException {
    Document secret =
        new Document().put("path", planned.path()).put("value", planned.value().reveal());
    return toSecret(shelf.write(planned.path(), secret));
  }

  @Override
  public Optional<Secret> read(Secret prior, Call call) throws IOException {
    return importById(prior.path(), call);
  }

  @Override
  public Secret update(Secret prior, Secret planned, Call call) throws IOException {
    return create(planned, call);
  }

  @Override
  public void delete(Secret prior, Call call) throws IOException {
    shelf.delete(prior.path());
  }

  @Override
  public Optional<Secret> importById(String id, Call call) throws IOException {
    return shelf.read(id, Secrets::toSecret);
  }

  Lookup lookUp(Lookup wanted, Call call) throws IOException {
    return importById(wanted.path(), call)
        .map(secret -> new Lookup(secret.path(), Computed.of(secret.value()), secret.id()))
        .orElseThrow(
            () ->
                new ProviderException("Secret not found", "There is none at " + wanted.path() + ".")
                    .at("path"));
  }

  private static Secret toSecret(Document secret) {
    String path = secret.get("id").asString();
    return new Secret(path, Sensitive.of(secret.get("value").asString()), Computed.of(path));
  }
}
