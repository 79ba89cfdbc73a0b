package dev.tenon.testkit.conformance;

import dev.tenon.proto.internal.plugin.Launch;
import dev.tenon.proto.internal.plugin.PluginProcess;
import dev.tenon.proto.internal.text.Quoting;
import dev.tenon.proto.internal.wire.Exchange;
import dev.tenon.proto.internal.wire.Rpc;
import dev.tenon.proto.internal.wire.ServedProvider;
import dev.tenon.sdk.Provider;
import dev.tenon.testkit.internal.ProviderInstance;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The provider under test.
 *
 * @param executable null for one in this JVM
 * @param directory where its process runs
 * @param starter makes a new, unconfigured instance
 */
record Candidate(
    String name, @Nullable Path executable, Path directory, Supplier<Exchange> starter) {
  static Candidate launched(Path executable, Path directory) {
    String name = Quoting.printable(String.valueOf(executable.getFileName()));
    Map<String, String> environment = new HashMap<>(System.getenv());
    // Go providers otherwise spend half their time on trace logs.
    environment.putIfAbsent("TF_LOG_SDK", "off");
    Launch launch =
        new Launch(
            name,
            () -> executable,
            directory,
            environment,
            line -> {},
            UnaryOperator.identity(),
            Launch.USUAL_PATIENCE);
    return new Candidate(name, executable, directory, () -> PluginProcess.start(launch));
  }

  static Candidate inProcess(Provider provider) {
    return inProcess(
        provider.name(),
        () -> {
          ProviderInstance instance = ProviderInstance.of(provider, Map.of());
          return new InProcess(instance, new ServedProvider(instance.service()));
        });
  }

  record InProcess(ProviderInstance instance, Exchange served) implements Exchange {
    @Override
    public CompletableFuture<Void> call(Rpc rpc, byte[] request, Consumer<byte[]> replies) {
      return served.call(rpc, request, replies);
    }
  }

  static Candidate inProcess(String name, Supplier<Exchange> starter) {
    return new Candidate(name, null, Path.of("."), starter);
  }
}
