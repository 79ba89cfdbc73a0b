package dev.tenon.client.internal.ssh;

import java.util.regex.Pattern;

/** How the other host's shell and file system take a path. */
enum TargetPlatform {
  UNIX,
  WINDOWS;

  private static final Pattern PLAIN = Pattern.compile("[\\w./:+-]+");

  String usualScriptPath() {
    return this == UNIX ? "/tmp/terraform_%RAND%.sh" : "C:/windows/temp/terraform_%RAND%.cmd";
  }

  /** With forward slashes. A relative path starts at the user's home, which "~" also names. */
  String path(String written) {
    String path = this == UNIX ? written : written.replace('\\', '/');
    return path.replaceFirst("^~(?=/|$)", ".");
  }

  /** A path as one word of a command, which is neither an option nor looked for on the PATH. */
  String word(String path) {
    boolean isAnchored = this == UNIX ? path.matches("(?s)\\.?/.*") : !path.startsWith("-");
    String word = isAnchored ? path : "./" + path;
    if (PLAIN.matcher(word).matches()) {
      return word;
    }
    return this == UNIX
        ? "'" + word.replace("'", "'\\''") + "'"
        : "\"" + word.replace("\"", "\\\"") + "\"";
  }
}
