package dev.tenon.client.internal.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import dev.tenon.client.internal.config.VersionConstraints;
import dev.tenon.client.internal.extension.Extensions;
import dev.tenon.client.internal.workdir.Folders;
import dev.tenon.proto.internal.net.Urls;
import dev.tenon.proto.internal.text.Quoting;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Downloads the package of a module from git, an archive, a folder or a registry. */
final class ModuleFetcher {
  private static final int MOST_REFERRALS = 10;
  private static final String USES_TOKEN = "use_registry_credentials";
  private static final Pattern META_TAG =
      Pattern.compile("(?i)<meta(?=[^>]*name=[\"']terraform-get[\"'])[^>]*content=[\"']([^\"']+)");

  /**
   * A package in a staging folder.
   *
   * @param subdirectory the module's folder in it
   * @param version "" unless it came from a registry
   */
  record Fetched(Path folder, String subdirectory, String version) {}

  private final Tools tools;

  ModuleFetcher(Tools tools) {
    this.tools = tools;
  }

  Fetched fetch(ModuleSource source, VersionConstraints constraints, String forWhom, Path staging)
      throws IOException {
    Path folder = staging.resolve("package");
    String version = "";
    ModuleSource.Remote remote;
    if (source instanceof ModuleSource.Registered registered) {
      version = newest(registered, constraints);
      tools.log().line("Downloading " + registered + " " + version + " for " + forWhom + "...");
      Web.Document answer = ask(registered, version + "/download");
      if (isJson(answer) && answer.json().hasNonNull(USES_TOKEN)) {
        takeFromRegistry(registered, answer, folder);
        return new Fetched(folder, findModule(folder, registered.subdirectory()), version);
      }
      remote = referral(answer, registered.subdirectory());
    } else {
      remote = (ModuleSource.Remote) source;
      tools.log().line("Downloading " + remote.shown() + " for " + forWhom + "...");
    }
    return new Fetched(folder, findModule(folder, download(remote, folder)), version);
  }

  private String newest(ModuleSource.Registered module, VersionConstraints constraints)
      throws IOException {
    List<String> versions = new ArrayList<>();
    try {
      for (JsonNode release :
          ask(module, "versions").json().path("modules").path(0).path("versions")) {
        versions.add(release.path("version").asText());
      }
    } catch (Web.NotFoundException e) {
      throw new IOException("the registry " + module.host() + " has no module " + module.path(), e);
    }
    String newest = VersionConstraints.ANY.newest(versions).orElse("none");
    return constraints
        .newest(versions)
        .orElseThrow(
            () ->
                new IOException(
                    "no release matches \"" + constraints + "\"; the newest is " + newest));
  }

  private Web.Document ask(ModuleSource.Registered module, String path) throws IOException {
    return tools.registries().get(module.host(), Registries.MODULES, module.path() + "/" + path);
  }

  private static boolean isJson(Web.Document answer) {
    return new String(answer.body(), UTF_8).strip().startsWith("{");
  }

  /**
   * A registry that says whether to send its token names a plain URL of an archive, not a source.
   */
  private void takeFromRegistry(ModuleSource.Registered module, Web.Document answer, Path folder)
      throws IOException {
    URI url = answer.link(answer.json().path("location").asText());
    JsonNode usesToken = answer.json().path(USES_TOKEN);
    if (!usesToken.isBoolean() || !String.valueOf(url.getScheme()).matches("https?")) {
      throw new IOException(
          "the answer of %s must have true or false in %s, and an http or https URL in location"
              .formatted(Urls.shown(answer.url()), USES_TOKEN));
    }
    Path archive = folder.resolveSibling("archive");
    tools
        .web()
        .download(url, usesToken.asBoolean() ? module.host() : "", archive, module.toString());
    Archives.unpack(archive, Archives.formatOf(archive), folder);
  }

  /** The source that a registry or a web page refers to, by a header, in JSON or in a meta tag. */
  private static ModuleSource.Remote referral(Web.Document answer, String subdirectory)
      throws IOException {
    String location = answer.moduleLocation();
    Matcher meta = META_TAG.matcher(new String(answer.body(), UTF_8));
    if (location.isEmpty() && isJson(answer)) {
      location = answer.json().path("location").asText();
    } else if (location.isEmpty() && meta.find()) {
      location = meta.group(1).replace("&amp;", "&");
    }
    if (location.isEmpty()) {
      throw new IOException(
          Urls.shown(answer.url()) + " is no archive and does not say where the module is");
    }
    if (location.matches("\\.{0,2}/.*")) {
      // URI.resolve would merge the two slashes before a subdirectory.
      location = answer.link(location.replace("//", "/%2F/")).toString().replace("/%2F/", "//");
    }
    if (ModuleSources.parse(location) instanceof ModuleSource.Remote remote) {
      String inner = ModuleSources.within(remote.subdirectory(), subdirectory);
      return new ModuleSource.Remote(remote.method(), remote.url(), remote.query(), inner);
    }
    throw new IOException(
        Urls.shown(answer.url()) + " refers to a registry address, not to a package");
  }

  /** Returns the module's subdirectory, which referrals may have added to. */
  private String download(ModuleSource.Remote first, Path folder) throws IOException {
    ModuleSource.Remote source = first;
    for (int referrals = 0; referrals < MOST_REFERRALS; referrals++) {
      String method = source.method().isEmpty() ? source.url().split(":")[0] : source.method();
      boolean isWeb = method.equals("http") || method.equals("https");
      String format = archiveFormat(source);
      if (method.equals("git")) {
        GitClone.run(source, folder, tools.place());
      } else if (isWeb && format.isEmpty()) {
        String url = source.url() + "?" + (source.query().isEmpty() ? "" : source.query() + "&");
        source =
            referral(tools.web().get(Web.parse(url + "terraform-get=1")), source.subdirectory());
        continue;
      } else if (isWeb) {
        Path archive = folder.resolveSibling("archive");
        URI url = Web.parse(source.urlWithout(Set.of("archive", "checksum")));
        tools.web().download(url, archive, source.shown());
        unpack(source, archive, format, folder);
      } else if (method.equals("file") && referrals == 0) {
        takeLocal(source, format, folder);
      } else {
        takeFromBucket(method, source, format, folder);
      }
      return source.subdirectory();
    }
    throw new IOException("it is referred on more than " + MOST_REFERRALS + " times");
  }

  private void takeFromBucket(String method, ModuleSource.Remote source, String format, Path folder)
      throws IOException {
    BucketSource cloud =
        Extensions.find(BucketSource.class, method, "module source")
            .orElseThrow(
                () ->
                    new IOException(
                        "the method "
                            + Quoting.quote(method)
                            + " is not supported here; use git, an archive or a registry"));
    try (BucketSource.Bucket bucket =
        cloud.open(Web.parse(source.url()), source.parameters(), tools.place())) {
      if (format.isEmpty()) {
        copyFolder(bucket, folder);
      } else {
        Path archive = folder.resolveSibling("archive");
        bucket.download(bucket.path(), archive);
        unpack(source, archive, format, folder);
      }
    }
  }

  private static void copyFolder(BucketSource.Bucket bucket, Path folder) throws IOException {
    String prefix = bucket.path().replaceFirst("(?<=[^/])$", "/");
    List<String> keys = bucket.keys(prefix).stream().filter(key -> !key.endsWith("/")).toList();
    if (keys.isEmpty()) {
      throw new IOException(
          "the bucket has nothing under " + Quoting.quote(prefix) + ", and that names no archive");
    }
    for (String key : keys) {
      Path file = folder.resolve(key.substring(prefix.length())).normalize();
      if (!file.startsWith(folder.normalize())) {
        throw new IOException("the object " + Quoting.quote(key) + " leads outside the package");
      }
      Files.createDirectories(requireNonNull(file.getParent()));
      bucket.download(key, file);
    }
  }

  private static void takeLocal(ModuleSource.Remote source, String format, Path folder)
      throws IOException {
    Path path = Path.of(Objects.toString(Web.parse(source.url()).getPath(), "")).toRealPath();
    if (format.isEmpty()) {
      Files.createSymbolicLink(folder, path);
    } else {
      unpack(source, path, format, folder);
    }
  }

  /** "" if the source is no archive. */
  private static String archiveFormat(ModuleSource.Remote source) throws IOException {
    String named = source.parameters().get("archive");
    if (named == null) {
      return Archives.FORMATS.stream()
          .filter(end -> source.url().replaceFirst("#.*", "").endsWith("." + end))
          .findFirst()
          .orElse("");
    }
    if (!named.equals("false") && !Archives.FORMATS.contains(named)) {
      throw new IOException("the archive format " + Quoting.quote(named) + " is not supported");
    }
    return named.equals("false") ? "" : named;
  }

  private static void unpack(ModuleSource.Remote source, Path archive, String format, Path folder)
      throws IOException {
    String checksum = source.parameters().get("checksum");
    if (checksum != null) {
      String digest = checksum.substring(checksum.indexOf(':') + 1);
      if (!MoreFiles.asByteSource(archive)
          .hash(hashOf(digest))
          .toString()
          .equalsIgnoreCase(digest)) {
        throw new IOException("the archive does not match the checksum in its source");
      }
    }
    Archives.unpack(archive, format, folder);
  }

  @SuppressWarnings("deprecation") // The user chooses the hash.
  private static HashFunction hashOf(String digest) throws IOException {
    return switch (digest.matches("\\p{XDigit}+") ? digest.length() : 0) {
      case 32 -> Hashing.md5();
      case 40 -> Hashing.sha1();
      case 64 -> Hashing.sha256();
      case 128 -> Hashing.sha512();
      default ->
          throw new IOException("its checksum must be md5, sha1, sha256 or sha512, in hexadecimal");
    };
  }

  /** A "*" stands for the one folder that an archive wraps its content in. */
  private static String findModule(Path folder, String subdirectory) throws IOException {
    Path found = folder;
    for (String step : subdirectory.split("/")) {
      Pattern glob = Pattern.compile(Pattern.quote(step).replace("*", "\\E.*\\Q"));
      List<String> names =
          step.contains("*")
              ? Folders.names(found).stream().filter(glob.asMatchPredicate()).toList()
              : List.of(step);
      if (names.size() != 1 || !Files.isDirectory(found.resolve(names.get(0)))) {
        throw new IOException(
            "the package has no single subdirectory " + Quoting.quote(subdirectory));
      }
      found = found.resolve(names.get(0));
    }
    if (!found.toRealPath().startsWith(folder.toRealPath())) {
      throw new IOException("its subdirectory leads outside the package");
    }
    return folder.relativize(found).toString();
  }
}
