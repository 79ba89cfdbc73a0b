package dev.tenon.sdk.internal.binding;

import dev.tenon.proto.internal.text.GoDurations;
import dev.tenon.sdk.Json;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The built-in types that users write as strings in some format. */
final class TextTypes {
  private static final String TIMESTAMP = "an RFC 3339 timestamp, such as \"2030-01-31T12:00:00Z\"";

  private TextTypes() {}

  /** By name, so that a provider loads none of the classes that it does not use. */
  static Codec.@Nullable Scalar find(Class<?> type) {
    return switch (type.getName()) {
      case "dev.tenon.sdk.Json" -> text(Json.class, Json::parse, Json::toString);
      case "java.net.URI" -> text(URI.class, URI::create, URI::toString);
      case "java.util.UUID" ->
          text(
              UUID.class,
              TextTypes::uuid,
              UUID::toString,
              "a UUID, such as \"123e4567-e89b-12d3-a456-426614174000\"");
      case "[B" ->
          text(
                  byte[].class,
                  TextTypes::bytes,
                  Base64.getEncoder()::encodeToString,
                  "base64, as base64encode and filebase64 give it")
              .comparedBy(bytes -> ByteBuffer.wrap((byte[]) bytes));
      case "java.time.Duration" -> text(Duration.class, GoDurations::parse, GoDurations::format);
      case "java.time.Instant" ->
          text(
              Instant.class,
              it -> OffsetDateTime.parse(it).toInstant(),
              Instant::toString,
              TIMESTAMP);
      // The formatters write zero seconds, which toString leaves out and RFC 3339 demands.
      case "java.time.OffsetDateTime" ->
          text(
              OffsetDateTime.class,
              OffsetDateTime::parse,
              DateTimeFormatter.ISO_OFFSET_DATE_TIME::format,
              TIMESTAMP);
      case "java.time.ZonedDateTime" ->
          text(
              ZonedDateTime.class,
              ZonedDateTime::parse,
              DateTimeFormatter.ISO_ZONED_DATE_TIME::format,
              "a time in a zone, such as \"2030-01-31T12:00:00+01:00[Europe/Paris]\"");
      case "java.time.LocalDateTime" ->
          text(
              LocalDateTime.class,
              LocalDateTime::parse,
              DateTimeFormatter.ISO_LOCAL_DATE_TIME::format,
              "a date and time, such as \"2030-01-31T12:00:00\"");
      case "java.time.LocalTime" ->
          text(
              LocalTime.class,
              LocalTime::parse,
              DateTimeFormatter.ISO_LOCAL_TIME::format,
              "a time of day, such as \"12:00:00\"");
      case "java.time.OffsetTime" ->
          text(
              OffsetTime.class,
              OffsetTime::parse,
              DateTimeFormatter.ISO_OFFSET_TIME::format,
              "a time with an offset, such as \"12:00:00+01:00\"");
      case "java.time.LocalDate" ->
          text(
              LocalDate.class,
              LocalDate::parse,
              LocalDate::toString,
              "a date, such as \"2030-01-31\"");
      case "java.time.Year" ->
          text(
              Year.class,
              Year::parse,
              DateTimeFormatter.ofPattern("uuuu", Locale.ROOT)::format,
              "a year, such as \"2030\"");
      case "java.time.YearMonth" ->
          text(
              YearMonth.class,
              YearMonth::parse,
              YearMonth::toString,
              "a month, such as \"2030-01\"");
      case "java.time.MonthDay" ->
          text(
              MonthDay.class,
              MonthDay::parse,
              MonthDay::toString,
              "a day of the year, such as \"--01-31\"");
      case "java.time.Period" ->
          text(
              Period.class,
              Period::parse,
              Period::toString,
              "an ISO 8601 period, such as \"P1Y2M3D\"");
      case "java.time.ZoneId" ->
          text(ZoneId.class, ZoneId::of, ZoneId::getId, "a time zone, such as \"Europe/Paris\"");
      case "java.time.ZoneOffset" ->
          text(
              ZoneOffset.class, ZoneOffset::of, ZoneOffset::getId, "an offset, such as \"+01:00\"");
      default -> null;
    };
  }

  /** The JDK's parser also takes short groups, and cuts long ones off. */
  private static UUID uuid(String text) {
    UUID parsed = UUID.fromString(text);
    if (!parsed.toString().equalsIgnoreCase(text)) {
      throw new IllegalArgumentException("its groups have the wrong lengths");
    }
    return parsed;
  }

  /** Tools and heredocs break long lines. */
  private static byte[] bytes(String text) {
    return Base64.getDecoder().decode(text.replace("\r", "").replace("\n", ""));
  }

  private static <T> Codec.Scalar text(
      Class<T> type, Function<String, T> parse, Function<T, String> format, String expected) {
    Function<String, T> explained =
        text -> {
          try {
            return parse.apply(text);
          } catch (IllegalArgumentException | DateTimeException malformed) {
            throw new IllegalArgumentException("expected " + expected, malformed);
          }
        };
    return text(type, explained, format);
  }

  private static <T> Codec.Scalar text(
      Class<T> type, Function<String, T> parse, Function<T, String> format) {
    return Scalars.parsed(type, Scalars.STRING, text -> parse.apply((String) text), format::apply);
  }
}
