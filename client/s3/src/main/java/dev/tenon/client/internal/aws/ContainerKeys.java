package dev.tenon.client.internal.aws;

import com.google.common.net.InetAddresses;
import dev.tenon.client.internal.net.Http;
import dev.tenon.client.internal.net.HttpCall;
import dev.tenon.client.internal.net.Retries;
import dev.tenon.client.internal.net.Tls;
import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.proto.internal.net.Proxies;
import dev.tenon.proto.internal.net.Urls;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The role of an ECS task or an EKS pod. */
record ContainerKeys(AwsConnection connection) implements AwsKeys.Source {
  private static final String RELATIVE = "AWS_CONTAINER_CREDENTIALS_RELATIVE_URI";
  private static final String FULL = "AWS_CONTAINER_CREDENTIALS_FULL_URI";
  private static final String ECS = "169.254.170.2";
  private static final List<String> AGENTS = List.of(ECS, "169.254.170.23", "fd00:ec2::23");

  static boolean isOffered(Workplace place) {
    return !place.firstVariable(RELATIVE, FULL).isEmpty();
  }

  static URI address(Workplace place) throws IOException {
    String text =
        place
            .variable(RELATIVE)
            .map(path -> "http://" + ECS + path)
            .orElse(place.firstVariable(FULL));
    try {
      URI url = new URI(text);
      if (Urls.isWeb(url) && (Urls.isSecure(url) || isLocal(Urls.host(url)))) {
        return url;
      }
    } catch (URISyntaxException e) {
      // The advice below holds for this too.
    }
    throw new IOException(
        FULL + " must be an https URL, or an http URL on loopback or of the container's agent");
  }

  private static boolean isLocal(String host) throws IOException {
    return Stream.of(InetAddress.getAllByName(host))
        .allMatch(
            address ->
                address.isLoopbackAddress()
                    || AGENTS.contains(InetAddresses.toAddrString(address)));
  }

  @Override
  public AwsKeys fetch() throws IOException {
    Workplace place = connection.arguments().place();
    URI url = address(place);
    String file = place.firstVariable("AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE");
    String token =
        file.isEmpty()
            ? place.firstVariable("AWS_CONTAINER_AUTHORIZATION_TOKEN")
            : Files.readString(place.directory().resolve(file)).strip();
    HttpCall call = HttpCall.get(url, token.isEmpty() ? Map.of() : Map.of("Authorization", token));
    // No proxy can reach the agent.
    try (Http direct = connection.limit().http(Proxies.NONE, Tls.of(place))) {
      Http http = Urls.isSecure(url) ? connection.http() : direct;
      byte[] answer =
          connection.call(() -> 0, () -> Retries.USUAL.send(http, call, MachineKeys::content));
      return AwsKeys.of(
          AwsKeys.parse(answer, "the container's agent"), "Token", "the container's agent");
    }
  }
}
