package dev.tenon.client.internal.hcl;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.tenon.client.internal.functions.FileReads;
import dev.tenon.client.internal.functions.FunctionContext;
import dev.tenon.client.internal.functions.StandardFunctions;
import dev.tenon.client.internal.hcl.syntax.Parser;
import dev.tenon.client.internal.session.DeepStack;
import dev.tenon.proto.internal.diagnostic.SourceFile;
import dev.tenon.proto.internal.values.Marks;
import dev.tenon.value.Mark;
import dev.tenon.value.Type;
import dev.tenon.value.Value;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One parsed expression is evaluated again and again, as it is for the instances of a block. */
class MemoTest {
  private static final Value LARGE =
      Value.tuple(IntStream.range(0, 100).mapToObj(i -> Value.of("k" + i)).toList());
  private static final StandardFunctions STANDARD =
      new StandardFunctions(
          new FunctionContext(
              java.nio.file.Path.of("."), true, Instant.EPOCH, false, new FileReads()));

  private int calls;
  private final Function.Pure pure = arguments -> Value.of(++calls > 0);
  private final Function impure = arguments -> Value.of(++calls > 0);

  private static Expression parse(String text) {
    return Parser.expression(new SourceFile("test", text));
  }

  private Value evaluate(Expression expression, Value large, Value x) {
    Map<String, Function> functions = new HashMap<>(Map.of("pure", pure, "impure", impure));
    STANDARD.names().forEach(name -> functions.put(name, STANDARD.lookup(name)));
    return Evaluator.evaluate(expression, Scope.of(Map.of("large", large, "x", x), functions));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "[pure(large), x]; 1",
        "pure(sort(concat(large, [\"z\"]))); 1",
        "pure(x < 99 ? large : []); 1",
        "pure(true, large...); 1",
        "pure([large, {a = large}]); 1",
        "pure(sensitive(large)); 1",
        "[for v in large : pure(basename(v))]; 100",
        "pure(x, large...); 50",
        "pure([large, x]); 50",
        "[[for v in large : pure(v)], x]; 100",
        "pure(large, x); 50",
        "impure(large); 50",
        "[for v in large : pure(x)]; 5000",
        "[for v in large : impure(v)]; 5000"
      })
  void workOnALargeValueIsRepeatedOnlyIfItCouldDiffer(String text, int needed) {
    Expression expression = parse(text);

    for (int i = 0; i < 50; i++) {
      evaluate(expression, LARGE, Value.of(i));
    }

    assertThat(calls).isEqualTo(needed);
  }

  @Test
  void neitherACollectionOfGarbageNorOtherPlacesPushAResultOut() {
    Expression many = parse("[" + "pure(large),".repeat(2000) + "]");

    evaluate(many, LARGE, LARGE);
    System.gc();
    evaluate(many, LARGE, LARGE);

    assertThat(calls).isEqualTo(2000);
  }

  @Test
  void oneCommandIsGivenNothingOfAnothers() throws Exception {
    Expression shared = parse("pure(large)");

    DeepStack.start(() -> evaluate(shared, LARGE, LARGE)).get();
    DeepStack.start(() -> evaluate(shared, LARGE, LARGE)).get();

    assertThat(calls).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "concat(large, [x])",
        "merge({for v in large : v => v}, {a = [x]})",
        "coalesce(x, large...)",
        "try(max(x, large...), join(x, [large, large]...))",
        "flatten([large, [x]])",
        "coalescelist([{(x) = large}])",
        "[for v in [[large], tolist([large]), toset([large]), {a = large}, {b = large}] : coalesce(v)]",
        "[for v in large : x]",
        "[for v in large : [for w in large : x if v == w]]",
        "[for v in [x, \"k2\"] : [for w in large : v == w]]",
        "try([for v in large : upper(x)], \"failed\")",
        "can([for v in large : tonumber(x)])",
        "x == \"k1\" ? large : slice(large, 0, 70)",
        "true ? large : [x]",
        "[contains(large, x), try(index(large, x), -1)]",
        "try(large[*].a, large[*])"
      })
  void whatIsRememberedIsWhatAFreshEvaluationGives(String text) {
    Expression shared = parse(text);
    Value k1 = Value.of("k1");
    List<Value> small =
        List.of(
            k1,
            k1.mark(Mark.SENSITIVE),
            Value.of("1"),
            Value.of(1),
            Value.unknown(Type.STRING),
            Value.unknown(Type.DYNAMIC));
    List<Value> large =
        List.of(
            LARGE, LARGE, LARGE.mark(Mark.EPHEMERAL), Value.tuple(Lists.reverse(LARGE.elements())));
    Random random = new Random(1);

    for (int i = 0; i < 100; i++) {
      Value one = large.get(random.nextInt(large.size()));
      Value x = small.get(random.nextInt(small.size()));
      Value remembered = evaluate(shared, one, x);
      Value fresh = evaluate(parse(text), one, x);

      assertThat(Marks.strip(remembered).toString()).isEqualTo(Marks.strip(fresh).toString());
      assertThat(remembered).isEqualTo(fresh);
      assertThat(Marks.paths(remembered, Marks::isSensitive))
          .isEqualTo(Marks.paths(fresh, Marks::isSensitive));
      assertThat(Marks.all(remembered)).isEqualTo(Marks.all(fresh));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "index(concat(large, large), \"k7\") == 7",
        "index(concat(large, [null, [1], 1.0]), 1) == 102",
        "contains(concat(large, [{a = 1}]), {a = 1})",
        "!contains(concat(large, [\"1\"]), 1)",
        "contains(toset(large), \"k99\") && !contains(toset(large), \"k100\")",
        "!can(index(large, \"none\"))"
      })
  void aLongListIsSearchedAsAShortOneIs(String text) {
    assertThat(evaluate(parse(text), LARGE, LARGE)).isEqualTo(Value.of(true));
  }
}
