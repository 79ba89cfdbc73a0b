package dev.tenon.proto.internal.logging;

/** Keeps SLF4J, which Tenon's libraries log through, from printing of its own accord. */
public final class Silence {
  private static final String VERBOSITY = "slf4j.internal.verbosity";
  private static final String BINDING = "META-INF/services/org.slf4j.spi.SLF4JServiceProvider";

  private Silence() {}

  /** A program that has chosen no logger would be warned of that on stderr. */
  public static void unlessALoggerIsChosen() {
    if (System.getProperty(VERBOSITY) == null
        && Silence.class.getClassLoader().getResource(BINDING) == null) {
      System.setProperty(VERBOSITY, "ERROR");
    }
  }
}
