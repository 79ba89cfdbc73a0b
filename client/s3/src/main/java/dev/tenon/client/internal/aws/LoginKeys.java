package dev.tenon.client.internal.aws;

import dev.tenon.client.internal.workdir.Workplace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.DateTimeException;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.signin.SigninClient;
import software.amazon.awssdk.services.signin.auth.LoginCredentialsProvider;

/** The keys that {@code aws login} has left. The SDK renews them, and stores the new ones. */
record LoginKeys(AwsConnection connection, AwsProfile profile) implements AwsKeys.Source {
  @Override
  public AwsKeys fetch() throws IOException {
    Workplace place = connection.arguments().place();
    String cache = place.variable("AWS_LOGIN_CACHE_DIRECTORY").orElse("~/.aws/login/cache");
    // Only the region that the session was made in can renew it.
    String region = profile.has("region") ? profile.get("region") : connection.region();
    try (SigninClient signin =
            connection.client(
                SigninClient.builder(), "signin", region, AnonymousCredentialsProvider.create());
        LoginCredentialsProvider login =
            LoginCredentialsProvider.builder()
                .signinClient(signin)
                .loginSession(profile.get("login_session"))
                .tokenCacheLocation(AwsProfile.expand(cache, place))
                .asyncCredentialUpdateEnabled(false)
                .build()) {
      AwsSessionCredentials keys =
          (AwsSessionCredentials) connection.call(() -> 0, login::resolveCredentials);
      return new AwsKeys(
          keys.accessKeyId(),
          keys.secretAccessKey(),
          keys.sessionToken(),
          keys.expirationTime().orElseThrow());
    } catch (SdkException e) {
      throw needsLogin(AwsAccess.explain(e).getMessage());
    } catch (UncheckedIOException | IllegalArgumentException | DateTimeException e) {
      // The parser's message would quote the file.
      throw needsLogin("its cached token is damaged");
    }
  }

  private IOException needsLogin(@Nullable String reason) {
    return new IOException(
        "the login_session failed, so try \"aws login --profile %s\": %s"
            .formatted(profile, reason));
  }
}
