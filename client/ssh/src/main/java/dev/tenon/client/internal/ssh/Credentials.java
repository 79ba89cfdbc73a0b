package dev.tenon.client.internal.ssh;

import java.security.KeyPair;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.sshd.client.auth.UserAuthFactory;
import org.apache.sshd.client.auth.keyboard.UserAuthKeyboardInteractiveFactory;
import org.apache.sshd.client.auth.keyboard.UserInteraction;
import org.apache.sshd.client.auth.password.UserAuthPasswordFactory;
import org.apache.sshd.client.auth.pubkey.KeyAgentIdentity;
import org.apache.sshd.client.auth.pubkey.KeyPairIdentity;
import org.apache.sshd.client.auth.pubkey.PublicKeyIdentity;
import org.apache.sshd.client.auth.pubkey.UserAuthPublicKey;
import org.apache.sshd.client.auth.pubkey.UserAuthPublicKeyFactory;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.kex.extension.DefaultClientKexExtensionHandler;
import org.apache.sshd.common.session.SessionContext;
import org.apache.sshd.common.signature.SignatureFactoriesManager;
import org.jspecify.annotations.Nullable;

/**
 * What a login offers, in order: the private key and then the password, or else the password and
 * then the agent's keys. An agent with many keys could use up the tries that a host allows.
 */
final class Credentials {
  private final @Nullable KeyPair key;
  private final String password;
  private final @Nullable UserAgent agent;
  private final List<PublicKey> agentKeys;

  Credentials(
      @Nullable KeyPair key,
      String password,
      @Nullable UserAgent agent,
      List<PublicKey> agentKeys) {
    this.key = key;
    this.password = password;
    this.agent = agent;
    this.agentKeys = agentKeys;
  }

  /** Call it before the client connects. */
  void giveTo(HopClient client) {
    List<UserAuthFactory> methods = new ArrayList<>();
    if (!password.isEmpty()) {
      client.addPasswordIdentity(password);
      client.setUserInteraction(new PasswordForEveryPrompt());
      methods.add(UserAuthPasswordFactory.INSTANCE);
      methods.add(UserAuthKeyboardInteractiveFactory.INSTANCE);
    }
    methods.add(key == null ? methods.size() : 0, new OnlyTheseKeys());
    client.setUserAuthFactories(methods);
  }

  private final class OnlyTheseKeys extends UserAuthPublicKeyFactory {
    @Override
    public UserAuthPublicKey createUserAuth(ClientSession unused) {
      return new UserAuthPublicKey() {
        @Override
        protected Iterator<PublicKeyIdentity> createPublicKeyIterator(
            ClientSession session, SignatureFactoriesManager signatures) {
          // The library would bind the login to the wrong host key after an unsound certificate.
          session.removeAttribute(DefaultClientKexExtensionHandler.HOSTBOUND_AUTHENTICATION);
          List<PublicKeyIdentity> keys = new ArrayList<>();
          if (key != null) {
            keys.add(new KeyPairIdentity(signatures, session, key));
          } else if (agent != null) {
            agentKeys.forEach(held -> keys.add(new HeldKey(agent, held)));
          }
          return keys.iterator();
        }
      };
    }
  }

  private static final class HeldKey extends KeyAgentIdentity {
    HeldKey(UserAgent agent, PublicKey key) {
      super(agent, key, "");
    }

    /** An agent signs for a certificate under its key's name, which the library would refuse. */
    @Override
    public Map.Entry<String, byte[]> sign(SessionContext session, String algorithm, byte[] data)
        throws Exception {
      return Map.entry(algorithm, super.sign(session, algorithm, data).getValue());
    }
  }

  private final class PasswordForEveryPrompt implements UserInteraction {
    @Override
    public String[] interactive(
        ClientSession session,
        String name,
        String instruction,
        String language,
        String[] prompts,
        boolean[] echo) {
      return Collections.nCopies(prompts.length, password).toArray(String[]::new);
    }

    @Override
    public @Nullable String getUpdatedPassword(
        ClientSession session, String prompt, String language) {
      return null;
    }
  }
}
