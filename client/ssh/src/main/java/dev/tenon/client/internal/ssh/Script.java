package dev.tenon.client.internal.ssh;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.proto.internal.secrets.Redactor;
import dev.tenon.proto.internal.text.Quoting;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/**
 * One script of a {@code remote-exec} provisioner.
 *
 * @param name starts a sentence about it
 * @param bytes one in each character, since a script may be in any encoding or hold an archive
 */
record Script(String name, String bytes) {
  private static final String BYTE_ORDER_MARK = new String("\uFEFF".getBytes(UTF_8), ISO_8859_1);

  /** In the order that they run. */
  static List<Script> allOf(Value config, Workplace place) throws IOException {
    if (config.get("inline").isPresent()) {
      StringBuilder text = new StringBuilder();
      texts(config, "inline").forEach(line -> text.append(line).append('\n'));
      return List.of(of("The inline script", text.toString().getBytes(UTF_8)));
    }
    boolean isSecret = Marks.holdsSecret(config);
    List<Script> scripts = new ArrayList<>();
    for (String file : texts(config, config.get("script").isPresent() ? "script" : "scripts")) {
      byte[] content;
      try {
        content = Files.readAllBytes(place.file(file));
      } catch (IOException e) {
        throw PathFailure.of("Reading a script", e, isSecret);
      }
      scripts.add(
          of("The script " + (isSecret ? Redactor.SENSITIVE : Quoting.quote(file)), content));
    }
    return scripts;
  }

  private static Script of(String name, byte[] content) throws IOException {
    if (content.length == 0) {
      throw new IOException(name + " is empty.");
    }
    return new Script(name, new String(content, ISO_8859_1));
  }

  private static List<String> texts(Value config, String argument) throws IOException {
    Value value = config.get(argument);
    List<Value> all = value.hasElements() ? value.elements() : List.of(value);
    if (all.stream().anyMatch(one -> one.isNull() || one.asString().isEmpty())) {
      throw new IOException("No string in " + argument + " may be null or empty.");
    }
    return all.stream().map(Value::asString).toList();
  }

  /** As the host gets it. */
  byte[] contentFor(TargetPlatform platform) {
    if (platform == TargetPlatform.WINDOWS) {
      return bytes.getBytes(ISO_8859_1);
    }
    String clean =
        bytes.substring(bytes.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0);
    return (clean.startsWith("#!") ? clean : "#!/bin/sh\n" + clean).getBytes(ISO_8859_1);
  }

  boolean hasWindowsLineEnds() {
    return bytes.startsWith("\r\n", bytes.indexOf('\n') - 1);
  }
}
