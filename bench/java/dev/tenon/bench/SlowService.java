package dev.tenon.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** An API on loopback that is slow to read from, and in which every item has its first version. */
final class SlowService {
  private static String url = "";

  private SlowService() {}

  /** It serves from the first call until the benchmark exits. */
  static synchronized String url() throws IOException {
    if (url.isEmpty()) {
      url = start();
    }
    return url;
  }

  private static String start() throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    Executor daemons =
        task -> {
          Thread thread = new Thread(task);
          thread.setDaemon(true);
          thread.start();
        };
    server.setExecutor(daemons);
    server.createContext("/items", SlowService::answer);
    // The server's own thread is a daemon only if the one that starts it is.
    CompletableFuture.runAsync(server::start, daemons).join();
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private static void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      byte[] item = exchange.getRequestBody().readAllBytes();
      if (exchange.getRequestMethod().equals("GET")) {
        Thread.sleep(200);
        String id = exchange.getRequestURI().getPath().replaceFirst(".*/", "");
        item = ("{\"id\":\"" + id + "\",\"version\":0}").getBytes(UTF_8);
      }
      exchange.sendResponseHeaders(200, item.length);
      exchange.getResponseBody().write(item);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
