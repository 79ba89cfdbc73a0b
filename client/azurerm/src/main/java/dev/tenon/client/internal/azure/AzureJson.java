package dev.tenon.client.internal.azure;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tenon.client.internal.backend.CloudLine;
import dev.tenon.client.internal.net.HttpCall;
import dev.tenon.client.internal.net.HttpReply;
import dev.tenon.proto.internal.net.Urls;
import java.io.IOException;

/** The small JSON answers of Azure's services for metadata, tokens and keys. */
final class AzureJson {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private AzureJson() {}

  static JsonNode ask(CloudLine line, HttpCall call) throws IOException {
    HttpReply reply = line.call(() -> line.send(call));
    byte[] body = reply.body().readAllBytes();
    if (reply.status() / 100 != 2) {
      throw new IOException(
          Urls.shown(call.url())
              + ": "
              + CloudLine.refusal(reply.status(), new String(body, UTF_8)));
    }
    return parse(body, Urls.shown(call.url()));
  }

  static JsonNode parse(byte[] json, String origin) throws IOException {
    try {
      return MAPPER.readTree(json);
    } catch (JacksonException e) {
      // Its message would quote the answer, which may be a secret.
      throw new IOException("the answer of " + origin + " is not JSON");
    }
  }

  /** {@code pointer} is a JSON pointer. */
  static String text(JsonNode answer, String pointer) throws IOException {
    String text = answer.at(pointer).asText("");
    if (text.isEmpty()) {
      throw new IOException("the answer lacks " + pointer.substring(1));
    }
    return text;
  }
}
