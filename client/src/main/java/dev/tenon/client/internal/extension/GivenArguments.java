package dev.tenon.client.internal.extension;

import dev.tenon.client.internal.hcl.convert.Conversions;
import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.net.Urls;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The arguments of a block. One that is not set falls back on environment variables. */
public class GivenArguments {
  private final String kind;
  private final String type;
  private final Value values;
  private final Workplace place;

  /**
   * @param kind such as "backend" or "key provider", for messages
   * @param type such as "s3"
   * @param values an object, or null. An argument that it lacks counts as not set.
   */
  public GivenArguments(String kind, String type, Value values, Workplace place) {
    this.kind = kind;
    this.type = type;
    this.values = values;
    this.place = place;
  }

  public Workplace place() {
    return place;
  }

  /** The argument, else the first of the variables that is set, else "". */
  public String text(String name, String... variables) {
    if (has(name)) {
      Value value = values.get(name);
      return Conversions.convert(value, Type.STRING).asString();
    }
    return place.firstVariable(variables);
  }

  public String textOr(String fallback, String name, String... variables) {
    String text = text(name, variables);
    return text.isEmpty() ? fallback : text;
  }

  public String required(String name, String... variables) {
    String text = text(name, variables);
    if (text.isEmpty()) {
      String others = variables.length == 0 ? "" : ", or set " + variables[0];
      String option = kind.equals("backend") ? " or with -backend-config" : "";
      throw invalid(name, "is required. Give it in the block" + option + others);
    }
    return text;
  }

  public boolean flag(String name, String... variables) {
    return switch (text(name, variables).toLowerCase(Locale.ROOT)) {
      case "true", "t", "1" -> true;
      case "false", "f", "0", "" -> false;
      default -> throw invalid(name, "must be true or false");
    };
  }

  public int count(int fallback, String name, String... variables) {
    String text = textOr(String.valueOf(fallback), name, variables);
    if (!text.matches("[0-9]{1,9}")) {
      throw invalid(name, "must be a whole number from 0 up");
    }
    return Integer.parseInt(text);
  }

  public List<String> texts(String name) {
    return has(name)
        ? values.get(name).elements().stream().map(element -> element(name, element)).toList()
        : List.of();
  }

  public SortedMap<String, String> map(String name) {
    SortedMap<String, String> map = new TreeMap<>();
    if (has(name)) {
      values.get(name).entries().forEach((key, element) -> map.put(key, element(name, element)));
    }
    return map;
  }

  private String element(String name, Value element) {
    if (element.isNull()) {
      throw invalid(name, "must not hold null");
    }
    return element.asString();
  }

  /** The members of an argument that is an object. If it is not set, none of them is. */
  public GivenArguments inside(String name) {
    return new GivenArguments(
        kind, type, has(name) ? values.get(name) : Value.object(Map.of()), place);
  }

  public boolean has(String name) {
    return values.isPresent() && values.entries().containsKey(name) && values.get(name).isPresent();
  }

  public void refuseBoth(String one, String other) {
    if (has(one) && has(other)) {
      throw invalid(one, "cannot be used together with " + other);
    }
  }

  /** Never quotes the value, which may be a secret. */
  public DiagnosticException invalid(String name, String problem) {
    return Diagnostic.error(
            "Invalid " + kind + " configuration",
            "\"%s\" of the %s %s %s.".formatted(name, type, kind, problem))
        .exception();
  }

  /** An absolute http or https URL. */
  public URI url(String name, String text) {
    try {
      URI url = new URI(text);
      if (Urls.isWeb(url)) {
        return url;
      }
    } catch (URISyntaxException e) {
      // Its message would show the URL's password.
    }
    throw invalid(name, "must be an http or https URL");
  }
}
