package dev.tenon.client.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/** Undoes what passing through the launcher, a shell script, did to the environment. */
final class CallerEnvironment {
  private CallerEnvironment() {}

  static Map<String, String> restore(Map<String, String> launched) {
    Map<String, String> environment = new HashMap<>(launched);
    String locale = environment.remove("TENON_CALLER_LC_ALL");
    if (locale != null) {
      environment.put("LC_ALL", locale);
      environment.remove("LC_ALL", "");
    }
    String dropped = environment.remove("TENON_CALLER_VARIABLES");
    if (dropped != null) {
      for (String variable :
          new String(Base64.getMimeDecoder().decode(dropped), UTF_8).split("\0")) {
        int equals = variable.indexOf('=');
        if (equals > 0) {
          environment.put(variable.substring(0, equals), variable.substring(equals + 1));
        }
      }
    }
    return Collections.unmodifiableMap(environment);
  }
}
