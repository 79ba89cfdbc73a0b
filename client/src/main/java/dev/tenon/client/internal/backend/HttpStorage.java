package dev.tenon.client.internal.backend;

import dev.tenon.client.internal.state.LockInfo;
import dev.tenon.client.internal.state.StateStorage;
import dev.tenon.proto.internal.net.Urls;
import java.io.IOException;
import java.net.URI;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A state behind a REST interface, with optional addresses to lock and unlock it. */
final class HttpStorage implements StateStorage {
  private final HttpSender sender;
  private final URI address;
  private final @Nullable URI lockAddress;
  private final @Nullable URI unlockAddress;
  private final String updateMethod;
  private final String lockMethod;
  private final String unlockMethod;
  private String lockId = "";

  /** The digest of the state as last read or written. */
  private String lastSeen = "";

  HttpStorage(BackendSettings settings) {
    sender = new HttpSender(settings);
    address = settings.url("address", settings.required("address", "TF_HTTP_ADDRESS"));
    lockAddress = optionalUrl(settings, "lock_address", "TF_HTTP_LOCK_ADDRESS");
    unlockAddress = optionalUrl(settings, "unlock_address", "TF_HTTP_UNLOCK_ADDRESS");
    updateMethod = method(settings, "POST", "update_method", "TF_HTTP_UPDATE_METHOD");
    lockMethod = method(settings, "LOCK", "lock_method", "TF_HTTP_LOCK_METHOD");
    unlockMethod = method(settings, "UNLOCK", "unlock_method", "TF_HTTP_UNLOCK_METHOD");
  }

  private static @Nullable URI optionalUrl(BackendSettings settings, String name, String variable) {
    String text = settings.text(name, variable);
    return text.isEmpty() ? null : settings.url(name, text);
  }

  private static String method(
      BackendSettings settings, String usual, String name, String variable) {
    String method = settings.textOr(usual, name, variable);
    if (!method.matches("[A-Za-z_-]+") || method.equals("CONNECT")) {
      throw settings.invalid(name, "must be an HTTP method, such as " + usual);
    }
    return method;
  }

  /** A query may hold a token, but may also be what tells two states apart. */
  @Override
  public String location() {
    String query = address.getRawQuery();
    return Urls.shown(address)
        + (query == null ? "" : " (query " + Integer.toHexString(query.hashCode()) + ")");
  }

  @Override
  public Optional<byte[]> get() throws IOException {
    byte[] state = download();
    lastSeen = digest(state);
    return state.length > 0 ? Optional.of(state) : Optional.empty();
  }

  private byte[] download() throws IOException {
    HttpSender.Answer response = sender.send("GET", address, new byte[0], () -> true);
    return expect(response, 200, 204, 404) == 200 ? response.body() : new byte[0];
  }

  private static String digest(byte[] state) {
    return Checksums.base64("SHA-256", state);
  }

  /** A write is repeated only over the state that it was meant to replace. */
  private boolean isUnchanged() {
    try {
      return digest(download()).equals(lastSeen);
    } catch (IOException e) {
      return false;
    }
  }

  @Override
  public void put(byte[] state) throws IOException {
    String url = address.toString().replaceFirst("#.*", "");
    if (!lockId.isEmpty()) {
      url += (address.getRawQuery() == null ? "?" : "&") + "ID=" + lockId;
    }
    expect(sender.send(updateMethod, URI.create(url), state, this::isUnchanged), 200, 201, 204);
    lastSeen = digest(state);
  }

  @Override
  public boolean locks() {
    return lockAddress != null;
  }

  @Override
  public Optional<LockInfo> tryLock(LockInfo info) throws IOException {
    HttpSender.Answer response;
    try {
      response =
          sender.send(lockMethod, Objects.requireNonNull(lockAddress), info.toJson(), () -> true);
      if (response.status() >= 500) {
        expect(response, 200);
      }
    } catch (IOException e) {
      // The server may have taken the lock before it failed.
      throw new Unanswered(String.valueOf(e.getMessage()));
    }
    LockInfo holder =
        expect(response, 200, 409, 423) == 200 ? info : LockInfo.parse(response.body());
    // A request that was repeated finds the lock that it took the first time.
    if (!holder.id().equals(info.id())) {
      return Optional.of(holder);
    }
    lockId = info.id();
    return Optional.empty();
  }

  @Override
  public void unlock(LockInfo info) throws IOException {
    lockId = "";
    if (unlockAddress != null) {
      expect(sender.send(unlockMethod, unlockAddress, info.toJson(), () -> true), 200);
    }
  }

  @Override
  public void forceUnlock(String id) throws IOException {
    if (unlockAddress == null) {
      throw new IOException("the backend has no unlock_address");
    }
    unlock(LockInfo.withId(id));
  }

  @Override
  public void close() {
    sender.close();
  }

  private static int expect(HttpSender.Answer response, int... statuses) throws IOException {
    int status = response.status();
    if (IntStream.of(statuses).noneMatch(expected -> expected == status)) {
      String hint = status == 401 || status == 403 ? "; check the username and the password" : "";
      throw new IOException(
          "the server answered %s with status %d%s".formatted(response.method(), status, hint));
    }
    return status;
  }
}
