package dev.tenon.client.internal.functions;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the files that a pattern of {@code fileset} matches, reading only where it can match. */
final class Glob {
  private static final int MAX_ALTERNATIVES = 4096;
  private static final Pattern TOKEN =
      Pattern.compile("\\\\(.)|\\[([!^]?+)((?:\\\\.|[^\\]\\\\])++)\\]|.", Pattern.DOTALL);
  private static final Pattern CLASS_ITEM =
      Pattern.compile("\\\\?(.)(?:-\\\\?(.))?", Pattern.DOTALL);

  private final Path root;
  private final Consumer<Path> sources;
  private final Set<String> found = new HashSet<>();

  private Glob(Path root, Consumer<Path> sources) {
    this.root = root;
    this.sources = sources;
  }

  /**
   * Paths relative to the root. Throws IllegalArgumentException for a malformed pattern.
   *
   * @param sources gets each directory and link on which the result depends, before it is read
   */
  static Set<String> find(Path root, String pattern, Consumer<Path> sources) throws IOException {
    sources.accept(root);
    Glob glob = new Glob(root, sources);
    for (String choice : alternatives(pattern)) {
      List<String> segments = List.of(PathText.clean("./" + choice).split("/"));
      segments.forEach(Glob::regex);
      glob.walk(".", segments, Set.of());
    }
    return glob.found;
  }

  /** Writes out each <code>{a,b}</code>, innermost first. */
  private static Set<String> alternatives(String pattern) {
    Set<String> done = new LinkedHashSet<>();
    Deque<String> open = new ArrayDeque<>(List.of(pattern));
    for (int steps = 0; !open.isEmpty(); steps++) {
      if (steps > MAX_ALTERNATIVES) {
        throw new IllegalArgumentException(
            "it is past the limit of " + MAX_ALTERNATIVES + " alternatives");
      }
      String text = open.pop();
      List<Integer> cuts = innermostBraces(text);
      if (cuts.isEmpty()) {
        done.add(text);
      }
      for (int i = 1; i < cuts.size(); i++) {
        open.push(
            text.substring(0, cuts.get(0))
                + text.substring(cuts.get(i - 1) + 1, cuts.get(i))
                + text.substring(cuts.get(cuts.size() - 1) + 1));
      }
    }
    return done;
  }

  /** The offsets of an opening brace, its commas and its closing brace; none without braces. */
  private static List<Integer> innermostBraces(String text) {
    List<Integer> cuts = new ArrayList<>();
    for (Matcher token = TOKEN.matcher(text); token.find(); ) {
      String symbol = token.group();
      if (symbol.equals("{")) {
        cuts.clear();
        cuts.add(token.start());
      } else if (symbol.equals("[") || (symbol.equals("}") && cuts.isEmpty())) {
        throw new IllegalArgumentException("a bracket or brace has no partner");
      } else if (!cuts.isEmpty() && (symbol.equals(",") || symbol.equals("}"))) {
        cuts.add(token.start());
        if (symbol.equals("}")) {
          return cuts;
        }
      }
    }
    if (!cuts.isEmpty()) {
      throw new IllegalArgumentException("a brace is not closed");
    }
    return cuts;
  }

  /** RE2, since a backtracking matcher can take very long over many stars. */
  private static com.google.re2j.Pattern regex(String segment) {
    StringBuilder regex = new StringBuilder("(?s)");
    for (Matcher token = TOKEN.matcher(segment); token.find(); ) {
      if (token.group(3) != null) {
        regex.append(token.group(2).isEmpty() ? "[" : "[^");
        for (Matcher item = CLASS_ITEM.matcher(token.group(3)); item.find(); ) {
          String low = item.group(1);
          boolean range = item.group(2) != null && item.group(2).compareTo(low) > 0;
          regex.append(literal(low)).append(range ? "-" + literal(item.group(2)) : "");
        }
        regex.append(']');
      } else {
        regex.append(
            switch (token.group()) {
              case "*" -> ".*";
              case "?" -> ".";
              case "\\" -> throw new IllegalArgumentException("a backslash escapes nothing");
              default -> literal(Objects.requireNonNullElse(token.group(1), token.group()));
            });
      }
    }
    return com.google.re2j.Pattern.compile(regex.toString());
  }

  private static String literal(String character) {
    return "\\x{" + Integer.toHexString(character.codePointAt(0)) + "}";
  }

  /** {@code above} holds the directories that a {@code **} is inside of, so links cannot loop. */
  private void walk(String at, List<String> segments, Set<Path> above) throws IOException {
    Path place = root.resolve(PathText.clean(at));
    // Nothing else can come, go or change its kind without a change to its directory.
    if (!Files.isRegularFile(place, NOFOLLOW_LINKS) && Files.exists(place, NOFOLLOW_LINKS)) {
      sources.accept(place);
    }
    if (segments.isEmpty()) {
      if (Files.isRegularFile(place)) {
        found.add(
            root.toAbsolutePath()
                .normalize()
                .relativize(place.toAbsolutePath().normalize())
                .toString());
      }
      return;
    }
    String segment = segments.get(0);
    List<String> rest = segments.subList(1, segments.size());
    if (segment.chars().noneMatch(c -> "*?[\\".indexOf(c) >= 0)) {
      if (Files.exists(place)) {
        walk(at + "/" + segment, rest, above);
      }
    } else if (segment.equals("**") && Files.isDirectory(place)) {
      Set<Path> inside = new HashSet<>(above);
      if (inside.add(place.toRealPath())) {
        walk(at, rest.isEmpty() ? List.of("*") : rest, Set.of());
        for (String name : namesIn(place)) {
          walk(at + "/" + name, segments, inside);
        }
      }
    } else if (Files.isDirectory(place)) {
      com.google.re2j.Pattern wanted = regex(segment);
      for (String name : namesIn(place)) {
        if (wanted.matches(name)) {
          walk(at + "/" + name, rest, above);
        }
      }
    }
  }

  private static List<String> namesIn(Path directory) throws IOException {
    List<String> names = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory)) {
      entries.forEach(entry -> names.add(entry.getFileName().toString()));
    } catch (AccessDeniedException unreadable) {
      // As in OpenTofu, a directory that is closed to this user matches nothing.
      return List.of();
    } catch (DirectoryIteratorException failure) {
      throw new IOException(failure);
    }
    return names;
  }
}
