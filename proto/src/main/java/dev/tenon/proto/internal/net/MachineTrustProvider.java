package dev.tenon.proto.internal.net;

import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.security.Security;
import org.jspecify.annotations.Nullable;

/** Makes {@link MachineTrustStore} the type of the JDK's default trust store. */
final class MachineTrustProvider extends Provider {
  private static final long serialVersionUID = 1L;
  private static final String TYPE = "TenonMachine";
  private static final String TYPE_PROPERTY = "javax.net.ssl.trustStoreType";

  private MachineTrustProvider() {
    super(TYPE, "1", "The certificate authorities of the machine");
    putService(
        new Service(this, "KeyStore", TYPE, MachineTrustStore.class.getName(), null, null) {
          @Override
          public Object newInstance(@Nullable Object unused) throws NoSuchAlgorithmException {
            try {
              return new MachineTrustStore(KeyStore.getInstance(KeyStore.getDefaultType()));
            } catch (KeyStoreException e) {
              throw new NoSuchAlgorithmException(e);
            }
          }
        });
  }

  /** This loads the JDK's other providers, as the protocol's own TLS is about to. */
  static void install() {
    if (System.getProperty("javax.net.ssl.trustStore") == null
        && System.getProperty(TYPE_PROPERTY) == null) {
      Security.addProvider(new MachineTrustProvider());
      System.setProperty(TYPE_PROPERTY, TYPE);
    }
  }
}
