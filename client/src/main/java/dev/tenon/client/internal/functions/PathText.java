package dev.tenon.client.internal.functions;

import dev.tenon.value.ValueException;
import java.util.ArrayDeque;
import java.util.Deque;

/** Operations on the text of a path, which neither look at the disk nor depend on its encoding. */
final class PathText {
  private PathText() {}

  /** The shortest path to the same place, were there no symbolic links. */
  static String clean(String path) {
    boolean rooted = path.startsWith("/");
    Deque<String> names = new ArrayDeque<>();
    for (String name : path.split("/")) {
      boolean up = name.equals("..");
      if (up && !names.isEmpty() && !names.getLast().equals("..")) {
        names.removeLast();
      } else if (!name.isEmpty() && !name.equals(".") && !(up && rooted)) {
        names.addLast(name);
      }
    }
    return rooted || !names.isEmpty() ? (rooted ? "/" : "") + String.join("/", names) : ".";
  }

  static String lastName(String path) {
    String[] names = path.split("/");
    return path.isEmpty() ? "." : names.length == 0 ? "/" : names[names.length - 1];
  }

  static String directory(String path) {
    return clean(path.substring(0, path.lastIndexOf('/') + 1));
  }

  static String expandHome(String path) {
    if (!path.startsWith("~")) {
      return path;
    }
    if (path.length() > 1 && path.charAt(1) != '/' && path.charAt(1) != '\\') {
      throw new ValueException("only the current user's home directory, ~, can be expanded");
    }
    String home = System.getenv("HOME");
    boolean unset = home == null || home.isEmpty();
    return clean((unset ? System.getProperty("user.home") : home) + "/" + path.substring(1));
  }
}
