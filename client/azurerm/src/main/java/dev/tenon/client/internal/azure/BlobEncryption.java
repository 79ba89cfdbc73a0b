package dev.tenon.client.internal.azure;

import com.azure.storage.blob.BlobContainerClientBuilder;
import com.azure.storage.blob.models.CustomerProvidedKey;
import com.google.common.io.BaseEncoding;

/** What Azure encrypts the blobs with, if not the account's own key. */
final class BlobEncryption {
  private static final int KEY_BYTES = 32;

  private final String key;
  private final String scope;

  BlobEncryption(ArmSettings settings) {
    key = settings.text("customer_provided_key").strip();
    // OpenTofu 1.12.0 documents the first variable, and reads the second.
    scope =
        settings.given().text("encryption_scope", "ARM_ENCRYPTION_SCOPE", "ARM_ENCYRPTION_SCOPE");
    if (key.isEmpty()) {
      return;
    }
    if (!scope.isEmpty()) {
      throw settings
          .given()
          .invalid("customer_provided_key", "cannot be used together with encryption_scope");
    }
    if (!BaseEncoding.base64().canDecode(key)
        || BaseEncoding.base64().decode(key).length != KEY_BYTES) {
      throw settings.given().invalid("customer_provided_key", "must be 32 bytes in base64");
    }
  }

  BlobContainerClientBuilder applyTo(BlobContainerClientBuilder builder) {
    if (!key.isEmpty()) {
      return builder.customerProvidedKey(
          new CustomerProvidedKey(BaseEncoding.base64().decode(key)));
    }
    return scope.isEmpty() ? builder : builder.encryptionScope(scope);
  }
}
