package dev.tenon.client.internal.plan;

import dev.tenon.client.internal.address.ProviderSource;
import dev.tenon.client.internal.address.Resource;
import dev.tenon.proto.internal.schema.Schema;

/** The schemas of the providers in use. An unknown type is a {@code DiagnosticException}. */
public interface Schemas {
  Schema resource(ProviderSource provider, Resource.Mode mode, String type);

  Schema provider(ProviderSource provider);
}
