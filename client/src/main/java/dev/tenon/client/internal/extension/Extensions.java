package dev.tenon.client.internal.extension;

import dev.tenon.client.internal.workdir.FileProblems;
import dev.tenon.client.internal.workdir.Folders;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds what the optional modules provide: the clouds and SSH. They are on the class path or, in an
 * installation, in {@code cloud/MODULE} beside the core's jar, where a run that names none never
 * opens them.
 */
public final class Extensions {
  /** The module that has each: a folder of {@code client}, and the end of its artifact's name. */
  private static final Map<String, String> MODULES =
      Map.of(
          "azurerm backend", "azurerm",
          "file provisioner", "ssh",
          "remote-exec provisioner", "ssh",
          "gcs backend", "gcs",
          "gcs module source", "gcs",
          "s3 backend", "s3",
          "s3 module source", "s3",
          "aws_kms key provider", "s3");

  private static final Map<String, ClassLoader> LOADERS = new ConcurrentHashMap<>();
  private static final Map<String, Extension> FOUND = new ConcurrentHashMap<>();

  private Extensions() {}

  /**
   * Each call with the same arguments gives the same object.
   *
   * @param what the service as users know it, such as "backend"
   * @return empty if no module of Tenon has it
   * @throws DiagnosticException if one has, but is not installed
   */
  public static <T extends Extension> Optional<T> find(Class<T> service, String type, String what) {
    String key = service.getName() + " " + type;
    return Optional.ofNullable(MODULES.get(type + " " + what))
        .map(module -> FOUND.computeIfAbsent(key, unused -> load(service, type, module, what)))
        .map(service::cast);
  }

  private static <T extends Extension> T load(
      Class<T> service, String type, String module, String what) {
    ClassLoader loader = LOADERS.computeIfAbsent(module, Extensions::loaderOf);
    for (T extension : ServiceLoader.load(service, loader)) {
      if (extension.type().equals(type)) {
        return extension;
      }
    }

    throw Diagnostic.error(
            "Missing artifact",
            "The %s %s is not on the class path. Add the artifact dev.tenon:tenon-client-%s, or use dev.tenon:tenon-client, which brings every module."
                .formatted(type, what, module))
        .exception();
  }

  private static ClassLoader loaderOf(String module) {
    ClassLoader core = Extensions.class.getClassLoader();
    CodeSource jar = Extensions.class.getProtectionDomain().getCodeSource();
    if (jar == null
        || jar.getLocation() == null
        || !jar.getLocation().getProtocol().equals("file")) {
      return core;
    }
    try {
      Path folder = Path.of(jar.getLocation().toURI()).resolveSibling("cloud").resolve(module);
      if (!Files.isDirectory(folder)) {
        return core;
      }
      List<URL> jars = new ArrayList<>();
      for (String name : Folders.names(folder)) {
        jars.add(folder.resolve(name).toUri().toURL());
      }
      return new URLClassLoader(module, jars.toArray(URL[]::new), core);
    } catch (URISyntaxException e) {
      // Only a program that embeds Tenon has such a class path, and it has no such folder.
      return core;
    } catch (IOException e) {
      throw Diagnostic.error("Damaged installation", FileProblems.describe(e) + ".").exception();
    }
  }
}
