package dev.tenon.client.internal.engine.providers;

import static java.util.Objects.requireNonNull;

import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.address.ProviderAddress;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.config.Configuration;
import dev.tenon.client.internal.config.ProviderBlock;
import dev.tenon.client.internal.config.ProviderReference;
import dev.tenon.client.internal.config.Repetition;
import dev.tenon.client.internal.config.ResolvedProvider;
import dev.tenon.client.internal.config.ResourceBlock;
import dev.tenon.client.internal.engine.eval.Each;
import dev.tenon.client.internal.engine.eval.Evaluation;
import dev.tenon.client.internal.engine.eval.InstanceScope;
import dev.tenon.client.internal.engine.eval.ModuleScope;
import dev.tenon.client.internal.engine.eval.Phase;
import dev.tenon.client.internal.hcl.Body;
import dev.tenon.client.internal.hcl.Expression;
import dev.tenon.client.internal.hcl.decode.BlockDecoder;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.diagnostic.DiagnosticException;
import dev.tenon.proto.internal.diagnostic.Diagnostics;
import dev.tenon.proto.internal.diagnostic.SourceFile;
import dev.tenon.proto.internal.diagnostic.SourceRange;
import dev.tenon.proto.internal.lifecycle.SchemaValues;
import dev.tenon.proto.internal.schema.Block;
import dev.tenon.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out which configuration of a provider an object uses, and the value of it. */
public final class ProviderConfigs {
  private final Configuration configuration;
  private final ProviderSchemas schemas;
  private final Evaluation evaluation;

  public ProviderConfigs(
      Configuration configuration, ProviderSchemas schemas, Evaluation evaluation) {
    this.configuration = configuration;
    this.schemas = schemas;
    this.evaluation = evaluation;
  }

  /** The provider of an instance that is in the configuration. */
  public ProviderAddress addressOf(ProviderReference reference, InstanceScope scope) {
    ResolvedProvider resolved = configuration.provider(scope.module().config().path(), reference);
    ResolvedProvider.Key key = resolved.key();
    if (key == null) {
      return resolved.address();
    }
    InstanceScope where = scope;
    if (key.call() != null) {
      while (!where.module().config().path().equals(key.call().parent())) {
        where = requireNonNull(where.module().caller());
      }
    }
    InstanceKey chosen = where.keyOf(key.expression());
    return resolved
        .address()
        .withKey(
            chosen instanceof InstanceKey.Index index
                ? new InstanceKey.Name(String.valueOf(index.index()))
                : chosen);
  }

  /** The provider of an object that only state has: its block's, while there is a block. */
  public ProviderAddress addressOf(ResourceInstance instance, ProviderAddress stored) {
    ResourceBlock block = configuration.resource(instance.config());
    if (block == null) {
      return stored;
    }
    ResolvedProvider resolved = configuration.provider(instance.module().path(), block.provider());
    if (resolved.key() == null) {
      return resolved.address();
    }
    return stored.key().equals(InstanceKey.NONE)
        ? stored
        : resolved.address().withKey(stored.key());
  }

  /** The block and where its arguments are evaluated. Throws if there is no such configuration. */
  public Written find(ProviderAddress address) {
    ProviderBlock block = configuration.providerBlock(address);
    if (block == null && (!address.module().isRoot() || !address.alias().isEmpty())) {
      throw absent("Provider configuration not present", address);
    }
    List<ModuleScope> scopes = evaluation.scopes(address.module());
    ModuleScope module = scopes.isEmpty() ? evaluation.root() : scopes.get(0);
    Expression forEach = block == null ? null : block.forEach();
    Repetition repetition =
        forEach == null ? new Repetition.Single() : new Repetition.ForEach(forEach);
    Each each =
        evaluation.phase() == Phase.VALIDATE
            ? Each.any(repetition)
            : evaluation
                .instances(repetition, module, address.withKey(InstanceKey.NONE))
                .all()
                .stream()
                .filter(one -> one.key().equals(address.key()))
                .findFirst()
                .orElseThrow(() -> absent("Provider instance not present", address));
    return new Written(
        address, block, schemas.provider(address.source()).block(), module.scope(each));
  }

  private static DiagnosticException absent(String summary, ProviderAddress address) {
    return Diagnostic.error(
            summary,
            "An object needs "
                + address
                + ", which the configuration does not have. If the object is to be destroyed, keep that provider configuration until it has been.")
        .exception();
  }

  /** {@code block} is null for a default configuration that nobody wrote. */
  public record Written(
      ProviderAddress address, @Nullable ProviderBlock block, Block schema, InstanceScope scope) {
    public Value evaluate(Diagnostics diagnostics) {
      Diagnostics found = new Diagnostics();
      Body body =
          block != null ? block.body() : Body.empty(new SourceRange(new SourceFile("", ""), 0, 0));
      Value value = BlockDecoder.decode(body, schema, scope, found);
      List<Diagnostic> placed =
          block != null ? found.list() : found.list().stream().map(this::unwritten).toList();
      if (found.hasErrors()) {
        throw new DiagnosticException(placed);
      }
      diagnostics.addAll(placed);
      return SchemaValues.markSensitive(schema, value);
    }

    private Diagnostic unwritten(Diagnostic missing) {
      return missing
          .at(null)
          .withText(
              missing.summary(),
              missing.detail() + "\n\nAdd a provider block that configures " + address + ".");
    }

    /** Points a provider's diagnostics at the block. */
    public List<Diagnostic> place(List<Diagnostic> found) {
      return Placing.of(
          found,
          block == null ? null : block.body(),
          block == null ? null : block.range(),
          schema,
          address);
    }
  }
}
