package dev.tenon.proto.internal.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;

/** A user's name and password. */
public record Login(String user, String password) {
  /** The value of an {@code Authorization} header. */
  public String basic() {
    return "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
  }

  @Override
  public String toString() {
    return user;
  }
}
