package dev.tenon.client.internal.config;

import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.address.ModuleInstance;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.hcl.Expression;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An {@code import} block. It has exactly one of {@code id} and {@code identity}.
 *
 * @param keys the key written after each module of {@code to}, then that after the resource
 * @param provider only if it is written
 */
public record ImportBlock(
    ConfigResource to,
    List<Optional<Expression>> keys,
    SourceRange toRange,
    @Nullable Expression id,
    @Nullable Expression identity,
    @Nullable Expression forEach,
    @Nullable ProviderReference provider,
    SourceRange range) {

  /** The instance to import, given the values of the keys. */
  public ResourceInstance instance(Function<Expression, InstanceKey> evaluate) {
    Iterator<InstanceKey> values =
        keys.stream().map(key -> key.map(evaluate).orElse(InstanceKey.NONE)).iterator();
    ModuleInstance module = ModuleInstance.ROOT;
    for (String call : to.module().calls()) {
      module = module.child(call, values.next());
    }
    return new ResourceInstance(module, to.resource(), values.next());
  }

  /** The provider for a resource whose block is yet to be generated. */
  public ProviderReference providerOrImplied() {
    return provider == null ? ProviderReference.impliedBy(to.resource().type(), range) : provider;
  }
}
