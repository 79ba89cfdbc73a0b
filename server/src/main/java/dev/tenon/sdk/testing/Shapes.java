package dev.tenon.sdk.testing;

import dev.tenon.sdk.Provider;
import dev.tenon.sdk.internal.BuiltProvider;
import dev.tenon.sdk.internal.binding.Binder;
import dev.tenon.sdk.internal.binding.DeclarationErrors;
import dev.tenon.sdk.internal.binding.RecordRole;
import dev.tenon.sdk.internal.binding.RecordSchema;
import dev.tenon.sdk.internal.binding.Scalars;
import dev.tenon.sdk.internal.planning.RecordChanges;
import dev.tenon.sdk.internal.service.SdkService;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The schemas of the records that a test uses. */
final class Shapes {
  private final List<RecordSchema> known = new CopyOnWriteArrayList<>();

  Shapes() {}

  Shapes(Provider provider) {
    try (SdkService service = (SdkService) BuiltProvider.serviceOf(provider)) {
      service.definition().resources().values().forEach(type -> known.add(type.shape()));
    }
  }

  RecordSchema of(Class<? extends Record> record) {
    return known.stream()
        .filter(whole -> whole.javaClass().equals(record))
        .findFirst()
        .or(
            () ->
                known.stream()
                    .flatMap(whole -> RecordChanges.shapeOf(whole, record).stream())
                    .findFirst())
        .orElseGet(() -> read(record));
  }

  private RecordSchema read(Class<? extends Record> record) {
    DeclarationErrors mistakes = new DeclarationErrors();
    RecordSchema shape = new Binder(new Scalars(), mistakes).shape(record, RecordRole.RESOURCE);
    try {
      mistakes.throwIfAny();
    } catch (IllegalArgumentException refused) {
      throw new IllegalArgumentException(
          refused.getMessage()
              + "\nA FakeCall knows the types of Builder.type only if it is given the provider.",
          refused);
    }
    known.add(shape);
    return shape;
  }
}
