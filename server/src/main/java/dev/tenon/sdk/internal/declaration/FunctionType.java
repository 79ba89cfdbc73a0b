package dev.tenon.sdk.internal.declaration;

import dev.tenon.proto.internal.provider.FunctionSignature;
import dev.tenon.proto.internal.schema.Docs;
import dev.tenon.sdk.internal.binding.Binder;
import dev.tenon.sdk.internal.binding.Codec;
import dev.tenon.sdk.internal.binding.DeclarationErrors;
import dev.tenon.sdk.internal.binding.Member;
import dev.tenon.sdk.internal.binding.RecordRole;
import dev.tenon.sdk.internal.binding.RecordSchema;
import dev.tenon.sdk.internal.binding.Schemas;
import dev.tenon.sdk.internal.constraint.Constraints;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/** A function: the components of its record are its parameters. */
public record FunctionType(
    RecordSchema parameters, Constraints constraints, Codec result, FunctionSignature signature) {

  static FunctionType of(
      Class<? extends Record> record, Binder binder, DeclarationErrors mistakes) {
    RecordSchema shape = binder.shape(record, RecordRole.PLAIN);
    Codec result = binder.plain(callOf(record).getGenericReturnType(), record);
    List<FunctionSignature.Parameter> fixed = new ArrayList<>();
    FunctionSignature.Parameter variadic = null;
    for (Member member : shape.members()) {
      if (member.component().isVariadic() && member.codec() instanceof Codec.Many many) {
        variadic = parameter(member, many.element());
      } else {
        fixed.add(parameter(member, member.codec()));
      }
    }
    Docs docs = Schemas.docs(record);
    String summary = docs.description().split("(?<=\\.)\\s", 2)[0];
    return new FunctionType(
        shape,
        new Constraints(shape, mistakes),
        result,
        new FunctionSignature(fixed, variadic, result.type(), summary, docs));
  }

  /** Of the methods of this name, reflection picks the author's over the compiler's bridge. */
  private static Method callOf(Class<?> record) {
    try {
      return record.getMethod("call");
    } catch (NoSuchMethodException missing) {
      throw new IllegalArgumentException(record + " is not a ProviderFunction", missing);
    }
  }

  private static FunctionSignature.Parameter parameter(Member member, Codec codec) {
    return new FunctionSignature.Parameter(
        member.name(),
        codec.type(),
        codec.isWrappedIn(Codec.Wrapper.OPTIONAL),
        false,
        Schemas.docs(member.component()));
  }
}
