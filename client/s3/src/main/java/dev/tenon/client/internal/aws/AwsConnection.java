package dev.tenon.client.internal.aws;

import dev.tenon.client.internal.backend.TimeLimit;
import dev.tenon.client.internal.extension.GivenArguments;
import dev.tenon.client.internal.net.Http;
import dev.tenon.client.internal.net.Pem;
import dev.tenon.client.internal.net.Retries;
import dev.tenon.client.internal.net.Tls;
import dev.tenon.client.internal.workdir.FileProblems;
import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.proto.internal.net.Proxies;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.LongSupplier;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.client.builder.SdkSyncClientBuilder;
import software.amazon.awssdk.core.retry.RetryMode;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.retries.api.BackoffStrategy;
import software.amazon.awssdk.retries.api.RetryStrategy;

/**
 * Where the services are and how they are reached. A setting comes from the arguments, else from
 * the environment, else from the profile. The SDK is left nothing to look up itself.
 */
final class AwsConnection {
  /** The services that have arguments, with the older name of each. */
  private static final Map<String, String> ENDPOINT_ARGUMENTS =
      Map.of(
          "s3",
          "endpoint",
          "dynamodb",
          "dynamodb_endpoint",
          "sts",
          "sts_endpoint",
          "iam",
          "iam_endpoint");

  /** The SDK's own are so short that all attempts fall into one second's outage. */
  private static final BackoffStrategy PAUSES =
      BackoffStrategy.exponentialDelayHalfJitter(Retries.USUAL.shortest(), Retries.USUAL.longest());

  private final GivenArguments arguments;
  private final Workplace place;
  private final AwsProfile profile;
  private final TimeLimit limit;
  private final Http http;

  AwsConnection(GivenArguments arguments) {
    this.arguments = arguments;
    this.place = arguments.place();
    this.profile = AwsProfile.chosenBy(arguments);
    this.limit = TimeLimit.of(place);
    this.http = limit.http(proxies(), tls());
    ENDPOINT_ARGUMENTS.forEach(
        (service, older) -> {
          if (arguments.has(older) && arguments.inside("endpoints").has(service)) {
            throw arguments.invalid(older, "cannot be used together with endpoints." + service);
          }
        });
  }

  GivenArguments arguments() {
    return arguments;
  }

  AwsProfile profile() {
    return profile;
  }

  Http http() {
    return http;
  }

  TimeLimit limit() {
    return limit;
  }

  /** One that has the same name in the profile, and in capitals after {@code AWS_}. */
  String setting(String name) {
    String variable =
        place.variable("AWS_" + name.toUpperCase(Locale.ROOT)).orElse(profile.get(name));
    return arguments.textOr(variable, name);
  }

  /** An argument can turn it on, but not off. */
  boolean isOn(String name) {
    String variable =
        place.variable("AWS_" + name.toUpperCase(Locale.ROOT)).orElse(profile.get(name));
    return arguments.flag(name) || variable.equalsIgnoreCase("true");
  }

  String region() {
    String region =
        arguments.textOr(place.firstVariable("AWS_REGION", "AWS_DEFAULT_REGION"), "region");
    return region.isEmpty() ? profile.get("region") : region;
  }

  private Proxies proxies() {
    Proxies usual = Proxies.of(place.environment());
    return new Proxies(
        arguments.has("http_proxy") ? arguments.text("http_proxy") : usual.http(),
        arguments.has("https_proxy") ? arguments.text("https_proxy") : usual.https(),
        arguments.textOr(usual.exceptions(), "no_proxy"));
  }

  private Tls tls() {
    Tls tls =
        Tls.of(place)
            .checking(arguments.flag("insecure") ? Tls.Check.NOTHING : Tls.Check.SIGNER_AND_NAME);
    String bundle = arguments.textOr(setting("ca_bundle"), "custom_ca_bundle");
    try {
      return bundle.isEmpty()
          ? tls
          : tls.trustingOnly(Pem.read(AwsProfile.expand(bundle, place)))
              .orElseThrow(() -> new IOException(bundle + " holds no certificate in PEM"));
    } catch (IOException e) {
      throw arguments.invalid(
          "custom_ca_bundle",
          "(or AWS_CA_BUNDLE, or the profile's ca_bundle) cannot be used: "
              + FileProblems.describe(e));
    }
  }

  /** {@code service} is its name in the services of a profile, such as "s3" or "sso_oidc". */
  Optional<URI> endpoint(String service) {
    String variable = "AWS_ENDPOINT_URL_" + service.toUpperCase(Locale.ROOT);
    List<String> choices = new ArrayList<>();
    String older = ENDPOINT_ARGUMENTS.get(service);
    if (older != null) {
      choices.add(arguments.inside("endpoints").text(service));
      choices.add(
          arguments.text(older, variable, "AWS_" + service.toUpperCase(Locale.ROOT) + "_ENDPOINT"));
    }
    if (!isOn("ignore_configured_endpoint_urls")) {
      choices.add(place.firstVariable(variable, "AWS_ENDPOINT_URL"));
      choices.add(
          profile
              .files()
              .section("services", profile.get("services"))
              .orElse(Map.of())
              .getOrDefault(service + ".endpoint_url", ""));
      choices.add(profile.get("endpoint_url"));
    }
    return choices.stream()
        .filter(text -> !text.isEmpty())
        .findFirst()
        .map(
            text ->
                arguments.url(
                    "endpoints." + service, text.contains("://") ? text : "https://" + text));
  }

  <B extends AwsClientBuilder<B, C> & SdkSyncClientBuilder<B, C>, C> C client(
      B builder, String service, String region, AwsCredentialsProvider caller) {
    if (!region.matches("[\\w-]+")) {
      throw arguments.invalid("region", "(or AWS_REGION) must name a region, such as eu-west-2");
    }
    Optional<URI> endpoint = endpoint(service);
    endpoint.map(UnderscoreHosts::disguise).ifPresent(builder::endpointOverride);
    return builder
        .httpClient(new SdkTransport(http))
        .region(Region.of(region))
        .credentialsProvider(caller)
        .defaultsMode(DefaultsMode.LEGACY)
        .dualstackEnabled(endpoint.isEmpty() && isOn("use_dualstack_endpoint"))
        .fipsEnabled(endpoint.isEmpty() && isOn("use_fips_endpoint"))
        .overrideConfiguration(
            options ->
                options
                    .defaultProfileFile(sdkProfile())
                    .defaultProfileName("default")
                    .addExecutionInterceptor(new UnderscoreHosts())
                    .retryStrategy(retries()))
        .build();
  }

  /** In place of the user's: it looks no server up, and names regions as OpenTofu does. */
  private static ProfileFile sdkProfile() {
    return ProfileFile.builder()
        .type(ProfileFile.Type.CONFIGURATION)
        .content(
            "[default]\nignore_configured_endpoint_urls = true\ns3_us_east_1_regional_endpoint = regional\n")
        .build();
  }

  private RetryStrategy retries() {
    RetryMode mode =
        switch (setting("retry_mode")) {
          case "", "standard" -> RetryMode.STANDARD;
          case "adaptive" -> RetryMode.ADAPTIVE_V2;
          default -> throw arguments.invalid("retry_mode", "must be standard or adaptive");
        };
    int attempts = arguments.count(5, "max_retries");
    if (attempts == 0) {
      String usual = setting("max_attempts");
      attempts = usual.matches("[1-9][0-9]{0,8}") ? Integer.parseInt(usual) : 3;
    }
    return AwsRetryStrategy.forRetryMode(mode).toBuilder()
        .maxAttempts(attempts)
        .backoffStrategy(PAUSES)
        .build();
  }

  <T> T call(LongSupplier bytes, Callable<T> call) throws IOException {
    return limit.run(http, bytes, call);
  }
}
