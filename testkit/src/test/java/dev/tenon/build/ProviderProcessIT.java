package dev.tenon.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.client.Plugin;
import dev.tenon.sdk.Provider;
import dev.tenon.testing.Checkout;
import dev.tenon.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

/** A provider that starts as a packaged one does. */
class ProviderProcessIT {
  @TempDir Path scratch;

  /** Logs in each way when it is configured. */
  static final class Chatty {
    private static final org.slf4j.Logger EARLY = LoggerFactory.getLogger("early");

    record Settings() {}

    record Nothing() {}

    public static void main(String[] arguments) {
      Provider.named("chatty", Settings.class, settings -> log())
          .dataSource("nothing", Nothing.class, client -> (config, call) -> config)
          .build()
          .serve(arguments);
    }

    private static String log() {
      EARLY.debug("said slf4j");
      for (Level level :
          List.of(Level.SEVERE, Level.WARNING, Level.INFO, Level.FINE, Level.FINEST)) {
        Logger.getLogger("driver").log(level, "said {0}", level.getName());
      }
      System.getLogger("system").log(System.Logger.Level.DEBUG, "said system debug");
      System.getLogger("system").log(System.Logger.Level.TRACE, "said system trace");
      Logger.getLogger("sun.net.www.protocol.http.HttpURLConnection").fine("said a header");
      return "";
    }
  }

  private List<String> logOf(String level) {
    Shell.ok(
        scratch,
        """
        cp -RL "$1"/example.com/tenon/lab/*/*/lib .
        sed "s/@MAIN_CLASS@/$2/" "$3/packaging/provider.sh" >provider; chmod +x provider
        "$4/bin/jar" cf lib/chatty.jar -C "$5" dev/tenon/build""",
        Checkout.plugins(),
        Chatty.class.getName(),
        Checkout.root(),
        System.getProperty("java.home"),
        Checkout.root().resolve("testkit/target/test-classes"));
    Path log = scratch.resolve("log");
    Map<String, String> environment =
        Map.of(
            "TF_LOG",
            "trace",
            "TF_LOG_PROVIDER_CHATTY",
            level,
            "TF_LOG_PATH",
            log.toString(),
            "XDG_CACHE_HOME",
            "/dev/null");
    try (Plugin chatty = Plugin.launch(scratch.resolve("provider"), environment)) {
      chatty.configure(Map.of()).readData("chatty_nothing", Map.of());
    }
    return Shell.ok(scratch, "sed -n 's/.*\\(\\[[A-Z]*]\\).* said /\\1 /p' log")
        .out()
        .lines()
        .toList();
  }

  @Test
  void everyWayOfLoggingReachesTheHostAtItsLevel() {
    assertThat(logOf("trace"))
        .containsExactly(
            "[DEBUG] slf4j",
            "[ERROR] SEVERE",
            "[WARN] WARNING",
            "[INFO] INFO",
            "[DEBUG] FINE",
            "[TRACE] FINEST",
            "[DEBUG] system debug",
            "[TRACE] system trace");
  }

  @Test
  void whatIsFinerThanTheUserAskedForIsLeftOut() {
    assertThat(logOf("warn")).containsExactly("[ERROR] SEVERE", "[WARN] WARNING");
  }

  @Test
  void aProviderThatMakesNoConnectionLoadsNothingForOne() throws IOException {
    Cli tenon = new Cli(Checkout.launcher(), scratch).with("HTTPS_PROXY", "me:secret@127.0.0.1:1");
    Shell.ok(scratch, "cp \"$1\"/packaging/training/* .", Checkout.root());
    Path loaded = Files.createDirectory(scratch.resolve("loaded"));
    tenon.ok("init", "-plugin-dir=" + Checkout.plugins());

    tenon.with("TENON_RECORD_CLASSES", loaded.toString()).ok("plan");

    assertThat(Shell.ok(loaded, "cat *.ProviderMain.*").out())
        .contains("MachineProxySelector")
        .doesNotContain(
            "ProxyRelay", "internal/net/Trust", "TrustStoreManager", "ConsoleHandler", "ch/qos");
  }

  @Test
  void itStartsFromAHostWithAPortOrSaysWhyItCannot() {
    Shell.ok(
        scratch,
        "mkdir -p plugins/a.test:8443; cp -RL \"$1/example.com/tenon\" plugins/a.test:8443",
        Checkout.plugins());
    Cli tenon =
        new Cli(Checkout.launcher(), scratch)
            .write(
                "main.tf",
                """
                terraform {
                  required_providers {
                    lab = { source = "a.test:8443/tenon/lab" }
                  }
                }
                resource "lab_noop" "a" {}
                """);
    Shell.ok(
        scratch,
        "rm plugins/*/tenon/lab/*/*/lib/classes.list; mkdir -p cache/tenon/copies/1; touch -t 202001010000 cache/tenon/copies/1");
    tenon.ok("init", "-plugin-dir=plugins");

    assertThat(tenon.with("XDG_CACHE_HOME", "/dev/null").run("plan", "-no-color").text())
        .contains("colon", "Set XDG_CACHE_HOME");
    assertThat(tenon.with("XDG_CACHE_HOME", scratch + "/cache").ok("plan", "-no-color").out())
        .contains("1 to add");
    assertThat(scratch.resolve("cache/tenon/copies/1")).doesNotExist();
  }
}
