package dev.tenon.client.internal.json;

import dev.tenon.value.TextOrder;
import java.io.PrintWriter;
import java.util.Map;

/** What {@code version -json} prints. */
public final class VersionJson {
  private VersionJson() {}

  /** {@code selections} has the locked version of each provider, by its full address. */
  public static void print(
      String version, String platform, Map<String, String> selections, PrintWriter to) {
    JsonOut.indented(
        to,
        out -> {
          out.field("terraform_version").text(JsonOut.TERRAFORM_VERSION);
          out.field("tenon_version").text(version);
          out.field("platform").text(platform);
          out.field("provider_selections")
              .object(
                  () ->
                      TextOrder.sorted(selections)
                          .forEach((name, locked) -> out.field(name).text(locked)));
        });
  }
}
