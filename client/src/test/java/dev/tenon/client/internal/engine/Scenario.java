package dev.tenon.client.internal.engine;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A series of configurations. In its text, "=== name" starts one, "--- options" a step, and "+++
 * path" a file other than main.tf. A step keeps the files that it does not give again.
 */
record Scenario(String name, List<Step> steps) {
  /** {@code fails} is "plan", "apply" or "". */
  record Step(List<String> options, String fails, Map<String, String> files) {}

  static List<Scenario> parse(String text) {
    return sections(text, "=== ").entrySet().stream()
        .map(entry -> new Scenario(entry.getKey(), steps(entry.getValue())))
        .toList();
  }

  private static List<Step> steps(String text) {
    List<Step> steps = new ArrayList<>();
    for (String step : text.split("(?m)^---")) {
      if (!step.isBlank() || step.startsWith("\n")) {
        List<String> words = List.of(step.lines().findFirst().orElseThrow().strip().split(" +"));
        String body = step.substring(step.indexOf('\n') + 1);
        Map<String, String> files =
            sections(
                body.isBlank() || body.startsWith("+++") ? body : "+++ main.tf\n" + body,
                "\\+\\+\\+ ");
        String fails =
            words.stream()
                .filter(word -> word.startsWith("fails:"))
                .map(word -> word.substring(6))
                .collect(joining());
        steps.add(
            new Step(words.stream().filter(word -> word.startsWith("-")).toList(), fails, files));
      }
    }
    return steps;
  }

  private static Map<String, String> sections(String text, String marker) {
    Map<String, String> sections = new LinkedHashMap<>();
    for (String section : text.split("(?m)^" + marker)) {
      if (!section.isBlank()) {
        sections.put(
            section.substring(0, section.indexOf('\n')),
            section.substring(section.indexOf('\n') + 1));
      }
    }
    return sections;
  }

  @Override
  public String toString() {
    return name;
  }
}
