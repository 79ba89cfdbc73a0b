package dev.tenon.proto.internal.plugin;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How to run a provider.
 *
 * @param name what errors call it
 * @param executable asked on the launching thread; may throw a {@code DiagnosticException}
 * @param environment all of its variables but those of the handshake
 * @param log gets what it prints, from several threads
 * @param scrub takes secrets out of output that an error shows
 * @param patience how long it may take to shake hands
 */
public record Launch(
    String name,
    Supplier<Path> executable,
    Path directory,
    Map<String, String> environment,
    Consumer<LogLine> log,
    UnaryOperator<String> scrub,
    Duration patience) {
  public static final Duration USUAL_PATIENCE = Duration.ofMinutes(1);

  /** In the working directory, with no log. */
  public static Launch of(String name, Path executable, Map<String, String> environment) {
    return new Launch(
        name,
        () -> executable,
        Path.of("."),
        environment,
        line -> {},
        UnaryOperator.identity(),
        USUAL_PATIENCE);
  }

  boolean usesTls() {
    return environment.getOrDefault("TF_DISABLE_PLUGIN_TLS", "").isEmpty();
  }

  ProcessBuilder command(Path program, @Nullable MutualTls tls) {
    ProcessBuilder command =
        new ProcessBuilder(program.toAbsolutePath().toString())
            .directory(directory.toFile())
            .redirectInput(ProcessBuilder.Redirect.INHERIT);
    Map<String, String> variables = command.environment();
    // Inherited variables are left alone: setting one again would pass it through our charset.
    variables.keySet().retainAll(environment.keySet());
    environment.forEach(
        (variable, value) -> {
          if (!value.equals(System.getenv(variable))) {
            variables.put(variable, value);
          }
        });
    variables.put(Handshake.COOKIE_VARIABLE, Handshake.COOKIE);
    variables.put(Handshake.VERSIONS_VARIABLE, "6,5");
    variables.put("PLUGIN_MIN_PORT", "10000");
    variables.put("PLUGIN_MAX_PORT", "25000");
    variables.remove(Handshake.CERTIFICATE_VARIABLE);
    if (tls != null) {
      variables.put(Handshake.CERTIFICATE_VARIABLE, tls.pem());
    }
    return command;
  }
}
