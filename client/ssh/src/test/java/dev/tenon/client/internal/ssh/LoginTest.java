package dev.tenon.client.internal.ssh;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import dev.tenon.testing.Cli;
import dev.tenon.testing.Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.common.keyprovider.FileKeyPairProvider;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.core.CoreModuleProperties;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.auth.keyboard.UserAuthKeyboardInteractiveFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoginTest extends SshFixture {
  private static final String ONCE = "timeout = \"1ms\"";
  private static final String NO_KEY = "private_key = null";

  private void logsIn(String... arguments) {
    assertThat(connecting(arguments).ok(APPLY).out()).contains("answer 42");
    tenon.ok("state", "rm", "terraform_data.a");
  }

  private String failure(String... arguments) {
    String printed = connecting(arguments).fails(APPLY);
    assertThat(printed).doesNotContain("answer 42");
    return printed;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "rsa",
        "rsa-pkcs1",
        "rsa-pkcs8",
        "ecdsa",
        "ecdsa-sec1",
        "ecdsa-pkcs8",
        "ed25519-pkcs8"
      })
  void eachFormOfKeyLogsIn(String key) {
    logsIn("private_key = <" + key + ">");
  }

  @Test
  void aKeyMayBeIndentedAndSavedOnWindows() {
    logsIn("private_key = \"\\uFEFF${replace(<ed25519>, \"\\n\", \"\\r\\n  \")}\"");
  }

  @Test
  void aPasswordLogsInAlsoAfterAWrongKey() {
    String password = "password = \"" + OpenSsh.PASSWORD + "\"";
    logsIn(password, NO_KEY);
    logsIn(password, "private_key = <stranger>");
    assertThat(failure("password = \"hunter2\"", NO_KEY, ONCE))
        .contains("deploy@127.0.0.1:" + port + ": authentication failed")
        .doesNotContain("hunter2");
  }

  /** OpenSSH asks in this way only through PAM, which needs a real account. */
  @Test
  void aPasswordAnswersAPrompt() throws IOException {
    try (SshServer server = SshServer.setUpDefaultServer()) {
      server.setHost("127.0.0.1");
      server.setKeyPairProvider(new FileKeyPairProvider(ssh.file("host-ecdsa")));
      server.setUserAuthFactories(List.of(UserAuthKeyboardInteractiveFactory.INSTANCE));
      server.setPasswordAuthenticator((user, password, session) -> password.equals("asked"));
      CoreModuleProperties.KB_SERVER_INTERACTIVE_PROMPT.set(server, "Kennwort? ");
      server.start();
      String provisioner = "provisioner \"remote-exec\" { scripts = [] }";
      tenon.write(
          "main.tf",
          resource(
              "a", connection("password = \"asked\"", "port = " + server.getPort()) + provisioner));
      assertThat(tenon.ok(APPLY).out()).contains("Connected!");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"signed", "signed-rsa"})
  void aCertificateLogsInFromAFileOrAnAgent(String key) throws IOException {
    logsIn("private_key = <" + key + ">", "certificate = <" + key + "-cert.pub>");
    tenon = tenon.with("SSH_AUTH_SOCK", ssh.startAgent(key));
    logsIn(NO_KEY);
  }

  @Test
  void anAgentOffersTheNamedKeyFirst() throws IOException {
    tenon =
        tenon.with(
            "SSH_AUTH_SOCK", ssh.startAgent("stranger authority host-ecdsa host-ed25519 rsa"));
    failure(NO_KEY, ONCE);
    logsIn(NO_KEY, "agent_identity = \"sa\"");
    logsIn(NO_KEY, "agent_identity = \"" + ssh.file("rsa.pub") + "\"");
    logsIn(NO_KEY, "agent_identity = \"" + ssh.file("rsa-pkcs1") + "\"");
    failure(NO_KEY, ONCE, "agent_identity = \"rsa\"", "agent = false");
  }

  @Test
  void theAgentIsForwardedUnlessItIsOff() throws IOException {
    tenon = tenon.with("SSH_AUTH_SOCK", ssh.startAgent("rsa"));
    String signs = running("ssh-add -T " + ssh.file("rsa.pub") + " && ssh-add -l");
    assertThat(tenon.write("main.tf", resource("a", connection() + signs)).ok(APPLY).out())
        .contains("rsa (RSA)");
    assertThat(
            tenon.write("main.tf", resource("b", connection("agent = false") + signs)).fails(APPLY))
        .contains("exit status 2");
  }

  @Test
  void aDeadAgentIsNamed() {
    tenon = tenon.with("SSH_AUTH_SOCK", ssh.file("no-agent").toString());
    assertThat(failure()).contains("No SSH agent answers", "agent = false");
  }

  @Test
  void theUsersOwnKeysAndSettingsAreNotRead() throws Exception {
    Path own = Files.createDirectories(directory.resolve(".home/.ssh"));
    Files.copy(ssh.file("ed25519"), own.resolve("id_ed25519"));
    assertThat(failure(NO_KEY, ONCE)).contains("authentication failed");
    // The library would look under the account's real home, where a test may not write.
    try (HopClient client = HopClient.create()) {
      client.start();
      assertThat(client.getHostConfigEntryResolver()).isSameAs(HostConfigEntryResolver.EMPTY);
      assertThat(client.getKeyIdentityProvider()).isSameAs(KeyIdentityProvider.EMPTY_KEYS_PROVIDER);
    }
  }

  @Test
  void hostKeyIsTheHostsOwnOrItsAuthoritys() throws IOException {
    logsIn("host_key = <host-ecdsa.pub>");
    logsIn("host_key = <authority.pub>");
    logsIn("host_key = <host-ed25519.pub>");
    assertThat(failure("host_key = <stranger.pub>", ONCE))
        .contains("SHA256:", "does not match host_key");
    assertThat(failure("host_key = <authority.pub>", "host = \"localhost\"", ONCE))
        .contains("does not match host_key");
  }

  @Test
  void aBastionHasItsOwnLoginAndKey() throws IOException {
    int bastion =
        ssh.start(
            Server.freePort(),
            "-h $PWD/bastion-ed25519 -o PasswordAuthentication=no -o AuthorizedKeysFile=none");
    String[] both = {
      NO_KEY,
      "password = \"" + OpenSsh.PASSWORD + "\"",
      "host_key = <authority.pub>",
      "bastion_host = \"localhost\"",
      "bastion_port = " + bastion,
      "bastion_user = \"deploy\"",
      "bastion_private_key = <signed>",
      "bastion_certificate = <signed-cert.pub>",
      "bastion_host_key = <bastion-ed25519.pub>"
    };
    logsIn(both);
    assertThat(failure(with(both, ONCE, "bastion_host_key = <stranger.pub>")))
        .contains("does not match bastion_host_key");
    assertThat(failure(with(both, ONCE, "bastion_host_key = null")))
        .contains(":" + bastion, "does not match host_key");
    assertThat(failure(with(both, ONCE, "port = " + Server.freePort())))
        .contains("through the bastion", "Connection refused");
  }

  private static String[] with(String[] arguments, String... more) {
    return ObjectArrays.concat(arguments, more, String.class);
  }

  @ParameterizedTest
  @CsvSource({"https, status 407", "socks5, another login"})
  void aProxyLooksTheHostUpAndTakesALogin(String scheme, String refusal) throws IOException {
    try (StandInProxy proxy = new StandInProxy("team:p@ss: w+rd%")) {
      String[] through = {
        "host = \"web.test\"",
        "proxy_scheme = \"" + scheme + "\"",
        "proxy_host = \"127.0.0.1\"",
        "proxy_port = " + proxy.port(),
        "proxy_user_name = \"team\""
      };
      logsIn(with(through, "proxy_user_password = \"p@ss: w+rd%\""));
      assertThat(proxy.targets()).containsExactly("web.test:" + port);
      assertThat(failure(with(through, ONCE, "proxy_user_password = \"hunter2\"")))
          .contains(refusal)
          .doesNotContain("hunter2");
    }
  }

  @Test
  void aHostThatBootsIsTriedAgain() throws Exception {
    CompletableFuture<Cli.Result> apply;
    int late;
    try (ServerSocket booting = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      late = booting.getLocalPort();
      apply =
          CompletableFuture.supplyAsync(
              () -> connecting("port = " + booting.getLocalPort()).ok(APPLY));
      booting.accept().close();
    }
    ssh.startHost(late);
    assertThat(apply.get().out())
        .containsSubsequence("Connecting", "Connecting", "Connected!", "answer 42");
  }

  @Test
  void theTimeoutEndsAWaitForASilentHost() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThat(failure("port = " + silent.getLocalPort(), ONCE))
          .contains("no answer in time", "timeout was over");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          private_key = <ed25519-locked>        | private_key has a passphrase
          private_key = <rsa-locked-pkcs1>      | private_key has a passphrase
          private_key = <rsa-locked-pkcs8>      | private_key has a passphrase
          private_key = "~/.ssh/id_rsa"         | not a file's name
          private_key = substr(<rsa>, 0, 500)   | private_key is damaged
          certificate = <ed25519.pub>           | not a certificate
          certificate = <signed-cert.pub>       | is not that of the private key
          host_key = "SHA256:abc"               | host_key must be
          host = ""                             | host cannot be empty
          host = null                           | host cannot be empty
          host = "127.0.0.1/8"                  | just a name or an address
          port = 65536                          | port must be a whole number
          agent = true                          | SSH_AUTH_SOCK is not set
          target_platform = "linux"             | target_platform must be
          proxy_host = "127.0.0.1"              | proxy_port is needed
          """)
  void aWrongArgumentIsNamedBeforeAnyAttempt(String argument, String message) {
    assertThat(failure(argument))
        .contains(message, "main.tf line")
        .doesNotContain("Connecting", "BEGIN");
  }
}
