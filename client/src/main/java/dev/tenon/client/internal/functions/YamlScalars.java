package dev.tenon.client.internal.functions;

import dev.tenon.proto.internal.values.Numbers;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import dev.tenon.value.ValueException;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a YAML scalar means to OpenTofu: YAML 1.2's numbers, with 1.1's bools and timestamps. */
final class YamlScalars {
  static final String TAG = "tag:yaml.org,2002:";
  private static final Set<String> KINDS =
      Set.of("str", "bool", "int", "float", "null", "timestamp", "binary");
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(\\.\\d++|\\d++(\\.\\d*+)?)([eE][-+]?\\d++)?");
  private static final Pattern BASED = Pattern.compile("0o[0-7]+|0x\\p{XDigit}+");
  private static final Pattern TIMESTAMP =
      Pattern.compile(
          "(\\d{4})-(\\d\\d?)-(\\d\\d?)(?:([Tt]| +)(\\d\\d?):(\\d\\d?):(\\d\\d?)(?:[.,](\\d+))?"
              + "(Z|[-+]\\d\\d:\\d\\d)?)?");

  private YamlScalars() {}

  static Value resolve(String text, String tag, boolean quoted, boolean plain) {
    String kind = tag.startsWith(TAG) ? tag.substring(TAG.length()) : "";
    if (!tag.isEmpty() && !KINDS.contains(kind)) {
      throw new ValueException("this tag is not supported");
    }
    if (kind.equals("binary") && EncodingFunctions.fromBase64(text) == null) {
      throw new ValueException("a binary scalar must be Base64");
    }
    if (quoted || kind.equals("str") || kind.equals("binary")) {
      return Value.of(text);
    }
    Value typed = word(text);
    if (typed == null) {
      typed = number(kind.equals("int") || kind.equals("float") ? text.replace("_", "") : text);
    }
    if (typed == null) {
      typed = timestamp(text);
    }
    if (kind.isEmpty() && !plain) {
      return typed != null && typed.isNull() ? Value.nullOf(Type.STRING) : Value.of(text);
    }
    if (typed == null && !kind.isEmpty() && !kind.equals("null")) {
      throw new ValueException("the scalar does not suit its tag");
    }
    return typed != null ? typed : kind.isEmpty() ? Value.of(text) : Value.nullOf(Type.DYNAMIC);
  }

  private static @Nullable Value word(String text) {
    return switch (text) {
      case "", "~", "null", "Null", "NULL" -> Value.nullOf(Type.DYNAMIC);
      case "y", "Y", "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON" ->
          Value.of(true);
      case "n", "N", "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF" ->
          Value.of(false);
      case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF" -> Value.of(Double.POSITIVE_INFINITY);
      case "-.inf", "-.Inf", "-.INF" -> Value.of(Double.NEGATIVE_INFINITY);
      case ".nan", ".NaN", ".NAN" -> throw new ValueException("NaN is not supported");
      default -> null;
    };
  }

  private static @Nullable Value number(String text) {
    if (!BASED.matcher(text).matches()) {
      return DECIMAL.matcher(text).matches() ? Numbers.parse(text) : null;
    }
    try {
      long bits = Long.parseUnsignedLong(text.substring(2), text.charAt(1) == 'o' ? 8 : 16);
      return Numbers.parse(Long.toUnsignedString(bits));
    } catch (NumberFormatException overflow) {
      throw new ValueException("an octal or hexadecimal number must fit in 64 bits");
    }
  }

  private static @Nullable Value timestamp(String text) {
    Matcher found = TIMESTAMP.matcher(text);
    if (!found.matches()) {
      return null;
    }
    boolean zoneDue = found.group(4) != null && !found.group(4).isBlank();
    Timestamp time = zoneDue == (found.group(9) != null) ? Timestamp.of(found) : null;
    return time == null ? null : Value.of(time.toString());
  }
}
