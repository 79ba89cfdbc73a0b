package dev.tenon.client.internal.ssh;

import com.google.common.collect.Lists;
import dev.tenon.client.internal.workdir.Workplace;
import dev.tenon.value.Value;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.PublicKey;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.sshd.agent.SshAgent;
import org.apache.sshd.agent.SshAgentFactory;
import org.apache.sshd.agent.common.AbstractAgentProxy;
import org.apache.sshd.agent.local.LocalAgentFactory;
import org.apache.sshd.common.FactoryManager;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.session.Session;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.common.util.buffer.ByteArrayBuffer;
import org.jspecify.annotations.Nullable;

/** The SSH agent at {@code SSH_AUTH_SOCK}. The library's own client of it needs native code. */
final class UserAgent extends AbstractAgentProxy {
  private static final int LONGEST_ANSWER = 256 << 10;

  private final SocketChannel socket;

  private UserAgent(SocketChannel socket) {
    super(null);
    this.socket = socket;
  }

  /** Null if the connection is to use none. */
  static @Nullable Path socketOf(SshSettings settings, Workplace place) throws IOException {
    Value wanted = settings.connection().get("agent");
    String socket = place.firstVariable(SSH_AUTHSOCKET_ENV_NAME);
    if (wanted.isNull() ? socket.isEmpty() : !wanted.asBool()) {
      return null;
    }
    if (socket.isEmpty()) {
      throw SshSettings.invalid("agent", "is true, but SSH_AUTH_SOCK is not set");
    }
    Path path = place.directory().resolve(socket);
    at(path).close();
    return path;
  }

  static UserAgent at(Path socket) throws IOException {
    try {
      return new UserAgent(SocketChannel.open(UnixDomainSocketAddress.of(socket)));
    } catch (IOException e) {
      throw new IOException(
          "No SSH agent answers at SSH_AUTH_SOCK (%s). Start one, or set agent = false."
              .formatted(e.getMessage()),
          e);
    }
  }

  /** Lets a host use the agent. */
  static SshAgentFactory forwarding(Path socket) {
    return new LocalAgentFactory() {
      @Override
      public SshAgent createClient(Session session, FactoryManager manager) throws IOException {
        return at(socket);
      }
    };
  }

  /**
   * Its keys, with those first that {@code identity} names, as a host allows only a few tries.
   *
   * @param identity a key's file or comment, or the end of its comment
   */
  List<PublicKey> keys(String identity, Workplace place) throws IOException {
    List<Map.Entry<PublicKey, String>> keys = Lists.newArrayList(getIdentities());
    if (!identity.isEmpty()) {
      PublicKey filed = keyInFile(identity, place);
      keys.sort(
          Comparator.comparing(
                  (Map.Entry<PublicKey, String> key) ->
                      !key.getValue().equals(identity)
                          && !KeyUtils.compareKeys(key.getKey(), filed))
              .thenComparing(key -> !key.getValue().endsWith(identity)));
    }
    return keys.stream().map(Map.Entry::getKey).toList();
  }

  private static @Nullable PublicKey keyInFile(String identity, Workplace place) {
    for (String name : List.of(identity + ".pub", identity)) {
      try {
        String text = place.readToken(name);
        return name.endsWith(".pub")
            ? KeyText.publicKeys(name, text).get(0)
            : KeyText.privateKey(name, text).getPublic();
      } catch (IOException | InvalidPathException e) {
        // Then it can only be a comment.
      }
    }
    return null;
  }

  @Override
  protected synchronized Buffer request(Buffer message) throws IOException {
    Channels.newOutputStream(socket).write(message.getCompactData());
    DataInputStream in = new DataInputStream(Channels.newInputStream(socket));
    int length = in.readInt();
    if (length < 1 || length > LONGEST_ANSWER) {
      throw new ProtocolException("the SSH agent's answer makes no sense");
    }
    return new ByteArrayBuffer(in.readNBytes(length));
  }

  @Override
  public boolean isOpen() {
    return socket.isOpen();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
