package dev.tenon.bench;

import static java.util.stream.Collectors.joining;

import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Draws time against size, both on logarithmic axes, as SVG. */
final class Chart {
  private static final List<String> COLOURS = List.of("#1565c0", "#e08600", "#7b3fb0");

  private final StringBuilder svg = new StringBuilder();

  /** {@code lines} has, for each program, its seconds by number of instances. */
  static String of(Map<String, Map<Integer, Double>> lines) {
    Chart chart = new Chart();
    chart.add(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 680 390' font-family='sans-serif' font-size='13'>");
    chart.add("<rect width='680' height='390' fill='#fff'/>");
    chart.axes();
    Iterator<String> colours = COLOURS.iterator();
    lines.forEach((name, points) -> chart.line(name, points, colours.next()));
    chart.add("</svg>");
    return chart.svg.toString();
  }

  private void axes() {
    for (int size = 10; size <= 10_000; size *= 10) {
      add(
          "<path d='M%.0f 20V330' stroke='#ddd'/><text x='%1$.0f' y='350' text-anchor='middle'>%,d</text>",
          x(size), size);
    }
    for (String seconds : List.of("0.1", "1", "10", "100")) {
      double height = y(Double.parseDouble(seconds));
      add(
          "<path d='M70 %.0fH630' stroke='#ddd'/><text x='60' y='%.0f' text-anchor='end'>%s s</text>",
          height, height + 4, seconds);
    }
    add("<text x='350' y='378' text-anchor='middle'>Instances planned</text>");
  }

  private void line(String name, Map<Integer, Double> points, String colour) {
    String path =
        points.entrySet().stream()
            .map(
                point ->
                    String.format(Locale.ROOT, "%.0f,%.0f", x(point.getKey()), y(point.getValue())))
            .collect(joining(" "));
    add("<polyline points='%s' fill='none' stroke='%s' stroke-width='2'/>", path, colour);
    points.forEach(
        (size, seconds) ->
            add("<circle cx='%.0f' cy='%.0f' r='3' fill='%s'/>", x(size), y(seconds), colour));
    add(
        "<text x='85' y='%d' fill='%s' font-weight='bold'>%s</text>",
        55 + 20 * COLOURS.indexOf(colour), colour, name);
  }

  private static double x(int size) {
    return 70 + 560 * (Math.log10(size) - 1) / 3;
  }

  private static double y(double seconds) {
    return 330 - 100 * (Math.log10(seconds) + 1);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The benchmark is compiled with no libraries.
  private void add(String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
