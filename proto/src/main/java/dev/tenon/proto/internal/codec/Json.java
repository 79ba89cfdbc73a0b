package dev.tenon.proto.internal.codec;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import dev.tenon.proto.internal.values.Numbers;
import dev.tenon.value.ValueException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Whole JSON documents in memory, read and written with the streaming API. */
public final class Json {
  /** Has no limits of its own, since the codecs state theirs. */
  public static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .maxNumberLength(2 * Numbers.MAX_DIGITS + 2)
                  .maxNestingDepth(4 * Limits.MAX_DEPTH)
                  .build())
          .streamWriteConstraints(
              StreamWriteConstraints.builder().maxNestingDepth(4 * Limits.MAX_DEPTH).build())
          .build();

  private Json() {}

  /** Starts on the first token of a value and ends on its last. */
  public interface Reader<T> {
    T read(JsonParser in) throws IOException;
  }

  public interface Writer {
    void write(JsonGenerator out) throws IOException;
  }

  /**
   * Throws {@link ValueException} for anything but one valid value. The message quotes no input.
   */
  public static <T> T read(byte[] json, Reader<T> reader) {
    try (JsonParser in = FACTORY.createParser(json)) {
      if (in.nextToken() == null) {
        throw new ValueException("the JSON is empty");
      }
      T result = reader.read(in);
      if (in.nextToken() != null) {
        throw new ValueException("there is more after the end of the JSON value");
      }
      return result;
    } catch (JsonProcessingException invalid) {
      var place = invalid.getLocation();
      throw new ValueException(
          place == null
              ? "the JSON is nested too deeply or has too long a number"
              : "the JSON is not valid at line "
                  + place.getLineNr()
                  + ", column "
                  + place.getColumnNr());
    } catch (IOException notText) {
      throw new ValueException("the JSON is not valid text");
    }
  }

  public static byte[] write(Writer writer) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = FACTORY.createGenerator(bytes)) {
      writer.write(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
