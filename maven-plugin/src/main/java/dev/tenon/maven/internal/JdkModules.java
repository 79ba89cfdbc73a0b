package dev.tenon.maven.internal;

import dev.tenon.client.internal.install.Platform;
import java.io.DataInputStream;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.maven.plugin.MojoFailureException;
import org.jspecify.annotations.Nullable;

/**
 * The modules that a runtime for one platform is cut from.
 *
 * @param folder of {@code .jmod} files, or null for those of the JDK that runs Maven
 */
record JdkModules(String platform, @Nullable Path folder) {
  private static final Pattern TARGET = Pattern.compile("(?m)^platform (\\w+)-(\\w+)");
  private static final Map<String, String> GO_NAMES =
      Map.of(
          "macos", "darwin", "osx", "darwin", "aarch64", "arm64", "x64", "amd64", "x86_64", "amd64",
          "x86", "386");
  private static final int CLASS_FILE_VERSION_OFFSET = 44;

  /** One for each platform, with this machine's first. */
  static List<JdkModules> of(List<Path> jdks) throws MojoFailureException {
    Map<String, JdkModules> byPlatform = new LinkedHashMap<>();
    byPlatform.put(Platform.current(), new JdkModules(Platform.current(), null));
    for (Path jdk : jdks) {
      JdkModules modules = in(jdk);
      JdkModules other = byPlatform.put(modules.platform, modules);
      if (other != null && other.folder != null) {
        throw new MojoFailureException(
            "Both %s and %s are for %s. Name one JDK for each platform."
                .formatted(other.folder, modules.folder, modules.platform));
      }
    }
    return List.copyOf(byPlatform.values());
  }

  private static JdkModules in(Path jdk) throws MojoFailureException {
    Path base =
        Stream.of("jmods", "Contents/Home/jmods", "")
            .map(inner -> jdk.resolve(inner).resolve("java.base.jmod"))
            .filter(Files::isRegularFile)
            .findFirst()
            .orElseThrow(
                () ->
                    new MojoFailureException(
                        "%s has no java.base.jmod. Name an unpacked JDK, or its jmods folder, which some vendors offer as a download of its own."
                            .formatted(jdk)));
    return describedIn(base);
  }

  /**
   * The JDK's own tools cannot read the descriptor of a newer Java, and so its version is read
   * here.
   */
  private static JdkModules describedIn(Path base) throws MojoFailureException {
    int java = javaOf(base);
    if (java != Runtime.version().feature()) {
      throw new MojoFailureException(
          "The modules in %s are of Java %d, but Maven runs on Java %d. A JDK links only modules of its own version."
              .formatted(base.getParent(), java, Runtime.version().feature()));
    }
    Matcher target = TARGET.matcher(JdkTools.run("jmod", List.of("describe", base.toString())));
    if (!target.find()) {
      throw new MojoFailureException(base + " does not say which platform it is for.");
    }
    return new JdkModules(
        GO_NAMES.getOrDefault(target.group(1), target.group(1))
            + "_"
            + GO_NAMES.getOrDefault(target.group(2), target.group(2)),
        base.getParent());
  }

  private static int javaOf(Path base) throws MojoFailureException {
    try (ZipFile module = new ZipFile(base.toFile())) {
      ZipEntry descriptor = module.getEntry("classes/module-info.class");
      if (descriptor == null) {
        throw new IOException("it has no descriptor");
      }
      DataInputStream in = new DataInputStream(module.getInputStream(descriptor));
      in.skipNBytes(Integer.BYTES + Short.BYTES);
      return in.readUnsignedShort() - CLASS_FILE_VERSION_OFFSET;
    } catch (IOException e) {
      throw new MojoFailureException(base + " is not a module of a JDK: " + e.getMessage(), e);
    }
  }

  boolean has(String module) {
    return folder == null
        ? ModuleFinder.ofSystem().find(module).isPresent()
        : Files.exists(folder.resolve(module + ".jmod"));
  }
}
