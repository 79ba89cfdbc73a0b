package dev.tenon.proto.internal.net;

import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.security.Security;
import org.jspecify.annotations.Nullable;

/** Makes {@link MachineTrustStore} the type of the JDK's default trust store. */
public final class MachineTrustProvider extends Provider {
  private static final long serialVersionUID = 1L;
  private static final String TYPE = "TenonMachine";
  private static final String TYPE_PROPERTY = "javax.net.ssl.trustStoreType";

  /** The JDK calls this by name. */
  public MachineTrustProvider() {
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

  /**
   * Adding a provider loads all the others, which slows a start. Listing it loads none, but the JDK
   * reads its list only once.
   */
  static void install(boolean nothingRanYet) {
    if (System.getProperty("javax.net.ssl.trustStore") != null
        || System.getProperty(TYPE_PROPERTY) != null) {
      return;
    }
    if (nothingRanYet) {
      int place = 1;
      while (Security.getProperty("security.provider." + place) != null) {
        place++;
      }
      Security.setProperty("security.provider." + place, MachineTrustProvider.class.getName());
    } else {
      Security.addProvider(new MachineTrustProvider());
    }
    System.setProperty(TYPE_PROPERTY, TYPE);
  }
}
