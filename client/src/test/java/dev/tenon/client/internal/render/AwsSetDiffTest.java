package dev.tenon.client.internal.render;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.tenon.client.internal.cli.InProcess;
import dev.tenon.testing.Peers;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AwsSetDiffTest {
  /** The provider asks DynamoDB about a table even to plan, so a local server answers. */
  private static HttpServer serviceWithNoTables() throws IOException {
    byte[] reply = "{\"__type\":\"ResourceNotFoundException\"}".getBytes(UTF_8);
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(400, reply.length);
          exchange.getResponseBody().write(reply);
          exchange.close();
        });
    server.start();
    return server;
  }

  @Test
  void aRuleAndAnIndexShowOnlyWhatChanges(@TempDir Path directory) throws IOException {
    String plugins = "-plugin-dir=" + Peers.plugins();
    HttpServer service = serviceWithNoTables();
    try {
      InProcess tenon =
          new InProcess(directory)
              .with("AWS_ENDPOINT_URL", "http://127.0.0.1:" + service.getAddress().getPort())
              .write("main.tf", Stories.read("aws/main.tf"))
              .write("terraform.tfstate", Stories.read("aws/state.json"));
      tenon.ok("init", plugins);
      assertThat(tenon.ok("plan", "-no-color", "-refresh=false").text())
          .contains("~ cidr_blocks = [ \"10.0.0.0/8\", + \"192.168.0.0/16\", ]")
          .contains("description = \"ssh\"", "# (1 unchanged element hidden)")
          .contains("name = \"by-day\"", "~ read_capacity = 5 -> 20")
          .doesNotContain(
              "from_port = 443", "- global_secondary_index", "+ global_secondary_index");
    } finally {
      service.stop(0);
    }
  }
}
