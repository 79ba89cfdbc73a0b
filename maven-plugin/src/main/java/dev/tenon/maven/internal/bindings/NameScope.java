package dev.tenon.maven.internal.bindings;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/** Hands out legal Java names that differ from one another. */
final class NameScope {
  /** Three such names make that of a class file, which may have 255 bytes. */
  private static final int LONGEST = 75;

  /** What generated code uses, what its users would rather not lose, and Windows' devices. */
  private static final String CLASSES =
      """
      TypedArguments Attribute AutoCloseable BigDecimal Binding Boolean Builder Collection Decoder
      Deprecated Input List Map Number Object Override Path Plugin Record Set String TypedResource
      Value Byte Character Class Double Enum Error Exception Float Integer Long Math Optional Short
      System Thread Aux Con Nul Prn Com1 Com2 Com3 Com4 Com5 Com6 Com7 Com8 Com9 Lpt1 Lpt2 Lpt3 Lpt4
      Lpt5 Lpt6 Lpt7 Lpt8 Lpt9""";

  private static final String METHODS =
      "clone equals finalize getClass hashCode notify notifyAll toString wait";

  private final SortedSet<String> taken;

  private NameScope(SortedSet<String> taken, String reserved, String... more) {
    this.taken = taken;
    taken.addAll(List.of(reserved.split("\\s+")));
    taken.addAll(List.of(more));
  }

  /** Each class is a file, whose name a file system may match in any case. */
  static NameScope ofClasses(String... reserved) {
    return new NameScope(new TreeSet<>(String.CASE_INSENSITIVE_ORDER), CLASSES, reserved);
  }

  static NameScope ofMethods(String... reserved) {
    return new NameScope(new TreeSet<>(), METHODS, reserved);
  }

  /** A scope whose names hide none of this one's. */
  NameScope inner() {
    return new NameScope(new TreeSet<>(taken), "");
  }

  /** The wanted name if it is free; or else the other, with a number if need be. */
  String take(String wanted, String other) {
    String name = isFree(legal(wanted)) ? legal(wanted) : legal(other);
    for (int number = 2; !isFree(name); number++) {
      name = legal(other) + number;
    }
    taken.add(name);
    return name;
  }

  String takeMethod(String words) {
    String pascal = pascalCase(words);
    String name =
        pascal.isEmpty() ? "" : Character.toLowerCase(pascal.charAt(0)) + pascal.substring(1);
    return take(name, name + "_");
  }

  private boolean isFree(String name) {
    return SourceVersion.isName(name) && !taken.contains(name);
  }

  private static String legal(String name) {
    String started = name.isEmpty() || Character.isDigit(name.charAt(0)) ? "_" + name : name;
    return started.substring(0, Math.min(started.length(), LONGEST));
  }

  /** Keeps only the letters and digits of ASCII. */
  static String pascalCase(String words) {
    return Stream.of(words.split("[^A-Za-z0-9]+"))
        .filter(word -> !word.isEmpty())
        .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
        .collect(joining());
  }
}
