package dev.tenon.client.internal.engine.eval;

import dev.tenon.client.internal.address.ConfigNode;
import dev.tenon.client.internal.address.ConfigResource;
import dev.tenon.client.internal.address.InstanceKey;
import dev.tenon.client.internal.address.ResourceInstance;
import dev.tenon.client.internal.config.Reference;
import dev.tenon.client.internal.config.ResourceBlock;
import dev.tenon.client.internal.hcl.Evaluator;
import dev.tenon.client.internal.hcl.Expression;
import dev.tenon.client.internal.hcl.Function;
import dev.tenon.client.internal.hcl.Projection;
import dev.tenon.client.internal.hcl.Scope;
import dev.tenon.client.internal.hcl.Traversal;
import dev.tenon.client.internal.plan.Deferral;
import dev.tenon.proto.internal.diagnostic.Diagnostic;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Mark;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** What names mean inside one instance of a block. */
public record InstanceScope(ModuleScope module, RepetitionItem each, @Nullable Value self)
    implements Scope {
  public ResourceInstance addressOf(ResourceBlock block) {
    return new ResourceInstance(module.address(), block.address(), each.key());
  }

  /** Evaluates what is written in brackets in an address. */
  public InstanceKey keyOf(Expression expression) {
    Value value = Evaluator.evaluate(expression, this);
    if (!value.isKnown() && !value.containsMarks()) {
      putOff(Deferral.Kind.RESOURCE_CONFIG_UNKNOWN, "a key in its block", value);
    }
    InstanceKey key = value.containsMarks() ? null : RepetitionItem.keyOf(value);
    if (key == null) {
      throw Diagnostic.error(
              "Invalid instance key",
              "A key must be a string or a whole number that is known when planning, and that is not sensitive, ephemeral or in no_store.")
          .at(expression.range())
          .exception();
    }
    return key;
  }

  /** Defers the work at hand for an unknown value, if the walk may do that. */
  public void putOff(Deferral.Kind kind, String subject, Value unknown) {
    module.context().mode().putOff(Deferral.ofUnknown(kind, subject, unknown));
  }

  /** For the expressions of a block whose values are printed. */
  public Scope toShow(ConfigNode block) {
    return new ShownScope(this, module.context().secretNames(), block);
  }

  /** The same for a provisioner of the object that is {@code self}. */
  public Scope toProvision(ConfigResource owner) {
    Scope named =
        self == null || module.context().mode().hasStandIns()
            ? this
            : new OwnNameScope(this, owner.resource(), self);
    return new ShownScope(named, module.context().secretNames(), new ConfigNode.OfResource(owner));
  }

  public InstanceScope withSelf(Value object) {
    return new InstanceScope(module, each, Marks.hoistOutOfSets(object));
  }

  @Override
  public Resolved resolve(Traversal traversal) {
    Reference reference = Reference.parse(traversal);
    return reference instanceof Reference.Builtin builtin
        ? new Resolved(valueOf(builtin.symbol()), builtin.steps())
        : module.lookUp(reference);
  }

  @Override
  public Resolved resolve(Traversal traversal, Projection projection) {
    return Reference.parse(traversal) instanceof Reference.ToModule call
        ? module.lookUpModule(call, projection)
        : resolve(traversal);
  }

  private Value valueOf(Reference.Symbol symbol) {
    RunFacts facts = module.context().facts();
    return switch (symbol) {
      case COUNT_INDEX, EACH_KEY -> each.keyValue();
      case EACH_VALUE -> each.value();
      case SELF -> self == null ? Value.unknown(Type.DYNAMIC) : self;
      case PATH_MODULE -> Value.of(module.config().directory());
      case PATH_ROOT -> Value.of(".");
      case PATH_CWD -> Value.of(facts.startedIn().toString());
      case WORKSPACE -> Value.of(facts.workspace());
      case APPLYING -> Value.of(facts.applying()).mark(Mark.EPHEMERAL);
    };
  }

  @Override
  public @Nullable Function function(String name) {
    return module.context().functions().lookUp(this, name);
  }

  @Override
  public void admit(Expression argument) {
    module.context().dormantFaults().raise(module.config().path(), argument);
  }

  @Override
  public boolean mayShowValues() {
    return !module.context().usesNoStore();
  }

  /** The block is not known here, so whatever it repeats for counts as secret. */
  @Override
  public @Nullable Scope withSecretsMarked() {
    SecretNames names = module.context().secretNames();
    return mayShowValues()
        ? null
        : new ShownScope(
            this,
            (reference, where) ->
                (reference.root().equals("each") && "value".equals(reference.attributeAt(0)))
                    || names.isSecret(reference, where),
            new ConfigNode.ModuleStart(module.config().path()));
  }

  @Override
  public Collection<String> functionNames() {
    return module.context().functions().names();
  }
}
