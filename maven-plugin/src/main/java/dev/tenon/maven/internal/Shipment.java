package dev.tenon.maven.internal;

import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.maven.plugin.MojoFailureException;

/** One version of a provider for one platform, and the names that hosts expect of it. */
record Shipment(String host, String namespace, String type, String version, String platform) {
  private static final String LABEL = "[a-z0-9]+(?:-[a-z0-9]+)*";
  private static final Pattern ADDRESS =
      Pattern.compile("([a-z0-9][a-z0-9.-]*(?::\\d+)?)/(" + LABEL + ")/(" + LABEL + ")");
  private static final Pattern VERSION = Pattern.compile("\\d+\\.\\d+\\.\\d+(-[0-9A-Za-z.-]+)?");

  static Shipment of(String address, String version, String platform) throws MojoFailureException {
    Matcher parts = ADDRESS.matcher(address);
    if (!parts.matches()) {
      throw new MojoFailureException(
          "The address \"%s\" is not HOST/NAMESPACE/TYPE in lower case, such as example.com/acme/widget."
              .formatted(address));
    }
    if (!VERSION.matcher(version).matches()) {
      throw new MojoFailureException(
          "Hosts cannot read the version \"%s\". Give one like 1.2.0, with -Dtenon.providerVersion."
              .formatted(version));
    }
    if (platform.startsWith("windows")) {
      throw new MojoFailureException(
          "Providers cannot be packaged for Windows, because they start from a shell script.");
    }
    return new Shipment(parts.group(1), parts.group(2), parts.group(3), version, platform);
  }

  Path folderIn(Path root) {
    return root.resolve(host).resolve(namespace).resolve(type);
  }

  Path unpackedIn(Path root) {
    return folderIn(root).resolve(version).resolve(platform);
  }

  String executable() {
    return "terraform-provider-" + type + "_v" + version;
  }

  /** What the names of all files of this version start with. */
  String prefix() {
    return "terraform-provider-" + type + "_" + version + "_";
  }
}
