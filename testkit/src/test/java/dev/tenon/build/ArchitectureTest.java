package dev.tenon.build;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses TENON =
      new ClassFileImporter()
          .withImportOption(
              place -> !place.contains("/test-classes/") && !place.contains("/testkit/test/"))
          .importPackages("dev.tenon");

  @Test
  void theSdkAndTheCoreDoNotKnowEachOther() {
    forbid("dev.tenon.sdk..", "dev.tenon.client..");
    forbid("dev.tenon.client..", "dev.tenon.sdk..");
  }

  @Test
  void protobufAndGrpcStayInProto() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.tenon.proto..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("com.google.protobuf..", "io.grpc..", "io.netty..")
        .check(TENON);
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.tenon.proto..")
        .should()
        .dependOnClassesThat()
        .areAssignableTo("com.google.protobuf.GeneratedMessage")
        .check(TENON);
  }

  @Test
  void theLanguageKnowsNoProviderAndNoState() {
    noClasses()
        .that()
        .resideInAPackage("dev.tenon.client.internal.hcl..")
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.tenon.client..")
                .and(not(resideInAPackage("dev.tenon.client.internal.hcl..")))
                .or(
                    resideInAnyPackage(
                        "..proto.internal.provider..",
                        "..proto.internal.plugin..",
                        "..proto.internal.wire..")))
        .check(TENON);
  }

  @Test
  void theReferenceProvidersUseOnlyThePublicSdk() {
    forbid("dev.tenon.testkit.providers..", "dev.tenon..internal..", "dev.tenon.client..");
  }

  @Test
  void everyPackageIsCheckedForNulls() {
    assertThat(
            TENON.stream()
                .map(type -> type.getPackage())
                .distinct()
                .filter(found -> !found.isAnnotatedWith(NullMarked.class))
                .map(found -> found.getName()))
        .isEmpty();
  }

  @Test
  void theRulesSeeIntoLambdas() {
    assertThat(TENON.stream().flatMap(type -> type.getMethods().stream()))
        .anyMatch(
            method ->
                method.getName().startsWith("lambda$") && !method.getCallsFromSelf().isEmpty());
  }

  private static void forbid(String from, String... to) {
    noClasses()
        .that()
        .resideInAPackage(from)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(to)
        .check(TENON);
  }
}
