package dev.tenon.client.internal.aws;

import dev.tenon.client.internal.extension.GivenArguments;
import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.text.Quoting;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Chooses the one source of credentials that OpenTofu would. If it fails no other is tried, since
 * the run would then go on as somebody else.
 */
final class AwsIdentity {
  private static final List<String> EXCLUSIVE_SOURCES =
      List.of(
          "source_profile", "credential_source", "credential_process", "web_identity_token_file");

  private final AwsConnection connection;
  private final GivenArguments arguments;
  private final Workplace place;
  private final AwsRoles roles;

  AwsIdentity(AwsConnection connection, AwsRoles roles) {
    this.connection = connection;
    this.arguments = connection.arguments();
    this.place = arguments.place();
    this.roles = roles;
  }

  AwsKeys.Source source() {
    return roles.ofArguments(base());
  }

  private AwsKeys.Source base() {
    if (Stream.of("access_key", "secret_key", "token")
        .anyMatch(name -> !arguments.text(name).isEmpty())) {
      return fixed(
          arguments.required("access_key"),
          arguments.required("secret_key"),
          arguments.text("token"));
    }
    if (arguments.has("assume_role_with_web_identity")) {
      return roles.webIdentityOfArguments();
    }
    Optional<AwsKeys.Source> ofEnvironment =
        arguments.text("profile").isEmpty()
            ? keysOfEnvironment().or(this::webIdentityOfEnvironment)
            : Optional.empty();
    return ofEnvironment.orElseGet(() -> ofProfile(connection.profile(), new HashSet<>()));
  }

  private static AwsKeys.Source fixed(String id, String secret, String token) {
    return () -> AwsKeys.lasting(id, secret, token);
  }

  private Optional<AwsKeys.Source> keysOfEnvironment() {
    String id = place.firstVariable("AWS_ACCESS_KEY_ID", "AWS_ACCESS_KEY");
    String secret = place.firstVariable("AWS_SECRET_ACCESS_KEY", "AWS_SECRET_KEY");
    return id.isEmpty() || secret.isEmpty()
        ? Optional.empty()
        : Optional.of(fixed(id, secret, place.firstVariable("AWS_SESSION_TOKEN")));
  }

  private Optional<AwsKeys.Source> webIdentityOfEnvironment() {
    return place
        .variable("AWS_WEB_IDENTITY_TOKEN_FILE")
        .map(
            file ->
                roles.webIdentity(
                    place
                        .variable("AWS_ROLE_ARN")
                        .orElseThrow(
                            () ->
                                Diagnostic.error(
                                        "Missing AWS_ROLE_ARN",
                                        "AWS_WEB_IDENTITY_TOKEN_FILE is set, and needs it.")
                                    .exception()),
                    place.firstVariable("AWS_ROLE_SESSION_NAME"),
                    file));
  }

  /** {@code earlier} names the profiles that led to this one by {@code source_profile}. */
  private AwsKeys.Source ofProfile(AwsProfile profile, Set<String> earlier) {
    if (profile.has("aws_access_key_id") != profile.has("aws_secret_access_key")) {
      throw profile.invalid("has only one of aws_access_key_id and aws_secret_access_key");
    }
    boolean hasKeys = profile.has("aws_access_key_id");
    boolean isSource = !earlier.isEmpty();
    boolean isRevisited = !earlier.add(profile.name());
    List<String> sources = EXCLUSIVE_SOURCES.stream().filter(profile::has).toList();
    if (sources.size() > 1 && !(isSource && hasKeys)) {
      throw profile.invalid("can have only one of " + String.join(" and ", sources));
    }
    if (!profile.has("role_arn")
        && sources.stream().anyMatch(key -> !key.equals("credential_process"))) {
      throw profile.invalid("has a " + sources.get(0) + ", and so needs a role_arn");
    }
    AwsKeys.Source own;
    if (profile.has("source_profile") && !isRevisited && !(isSource && hasKeys)) {
      own = ofProfile(profile.source(), earlier);
    } else if (hasKeys) {
      own =
          fixed(
              profile.get("aws_access_key_id"),
              profile.get("aws_secret_access_key"),
              profile.get("aws_session_token"));
    } else if (profile.has("web_identity_token_file")) {
      return roles.webIdentity(
          profile.get("role_arn"),
          profile.get("role_session_name"),
          profile.get("web_identity_token_file"));
    } else {
      own = withoutKeys(profile, isSource);
    }
    return profile.has("role_arn") && !isRevisited ? roles.ofProfile(profile, own) : own;
  }

  private AwsKeys.Source withoutKeys(AwsProfile profile, boolean isSource) {
    if (profile.has("credential_source")) {
      return named(profile);
    }
    if (SsoKeys.isNamedIn(profile)) {
      return new RenewedKeys(new SsoKeys(connection, profile));
    }
    if (profile.has("login_session")) {
      return new RenewedKeys(new LoginKeys(connection, profile));
    }
    if (profile.has("credential_process")) {
      return new RenewedKeys(new ProcessKeys(profile.get("credential_process"), place));
    }
    if (isSource) {
      throw profile.invalid("is a source_profile, but has no credentials");
    }
    return ContainerKeys.isOffered(place)
        ? new RenewedKeys(new ContainerKeys(connection))
        : ofMachine();
  }

  private AwsKeys.Source named(AwsProfile profile) {
    return switch (profile.get("credential_source")) {
      case "Environment" ->
          keysOfEnvironment()
              .orElseThrow(
                  () -> profile.invalid("takes its keys from the environment, which has none"));
      case "EcsContainer" -> {
        if (!ContainerKeys.isOffered(place)) {
          throw profile.invalid(
              "takes its keys from a container, but no AWS_CONTAINER_CREDENTIALS_ variable is set");
        }
        yield new RenewedKeys(new ContainerKeys(connection));
      }
      case "Ec2InstanceMetadata" -> ofMachine();
      default ->
          throw profile.invalid(
              "has a credential_source other than Environment, EcsContainer or Ec2InstanceMetadata");
    };
  }

  private AwsKeys.Source ofMachine() {
    return new RenewedKeys(
        () -> {
          try {
            return MachineKeys.of(connection)
                .orElseThrow(() -> new IOException("look-ups are turned off"))
                .fetch();
          } catch (IOException e) {
            throw new IOException(
                "the arguments, the AWS_ variables and the profile %s give none, nor does the machine's role: %s"
                    .formatted(Quoting.quote(connection.profile().name()), e.getMessage()),
                e);
          }
        });
  }
}
