import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** {@code Download URL SHA512 FILE}, so that {@code mvnw} needs nothing but a JDK. */
final class Download {
  private static final int TIMEOUT_MILLIS = 60_000;

  public static void main(String[] arguments) throws NoSuchAlgorithmException {
    try {
      byte[] bytes = read(URI.create(arguments[0]));
      String found = HexFormat.of().formatHex(MessageDigest.getInstance("SHA-512").digest(bytes));
      if (!found.equals(arguments[1])) {
        throw new IOException("its SHA-512 is " + found + ", not the one that mvnw pins");
      }
      Files.write(Path.of(arguments[2]), bytes);
    } catch (IOException | IllegalArgumentException e) {
      System.err.println("Cannot fetch Maven: " + e);
      System.err.println("Install Maven 3.8 or later, or set MVNW_REPOURL to a Maven repository.");
      System.exit(1);
    }
  }

  private static byte[] read(URI address) throws IOException {
    URLConnection connection = address.toURL().openConnection();
    connection.setConnectTimeout(TIMEOUT_MILLIS);
    connection.setReadTimeout(TIMEOUT_MILLIS);
    try (InputStream body = connection.getInputStream()) {
      return body.readAllBytes();
    }
  }
}
