import dev.tenon.client.Change;
import dev.tenon.client.Instance;
import dev.tenon.client.Plugin;
import dev.tenon.client.ResourceType;
import java.nio.file.Path;
import java.util.Map;

/** Makes a key with the tls provider, whose executable is the argument, and destroys it. */
public final class GenerateKey {
  private GenerateKey() {}

  public static void main(String[] arguments) {
    try (Plugin tls = Plugin.launch(Path.of(arguments[0]))) {
      ResourceType keys = tls.configure(Map.of()).resource("tls_private_key");

      Change change = keys.planCreate(Map.of("algorithm", "ED25519"));
      System.out.println(change.render());

      Instance key = change.apply();
      System.out.println(key.get("public_key_openssh").asString());

      keys.read(key).ifPresent(found -> keys.planDestroy(found).apply());
    }
  }
}
