package dev.tenon.build;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleName;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.tenon.proto.internal.provider.ProviderService;
import dev.tenon.testing.Checkout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String ENGINE = "dev.tenon.client.internal.engine";
  private static final JavaClasses TENON =
      new ClassFileImporter()
          .withImportOption(
              place -> !place.contains("/test-classes/") && !place.contains("/testkit/test/"))
          .importPackages("dev.tenon");

  @Test
  void theSdkAndTheCoreDoNotKnowEachOther() {
    forbid("dev.tenon.sdk..", "dev.tenon.client..", "dev.tenon.processor..");
    forbid("dev.tenon.processor..", "dev.tenon.client..");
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
  void packagesHaveNoCycles() {
    slices().matching("dev.tenon.(**)").should().beFreeOfCycles().check(TENON);
  }

  @Test
  void eachLayerOfTheEngineUsesOnlyThoseBeforeIt() {
    List<String> layers =
        Stream.of(
                "schedule",
                "graph",
                "secrets",
                "eval",
                "ordering",
                "providers",
                "objects",
                "instance",
                "pinning",
                "validating",
                "causes",
                "planning",
                "applying")
            .map(name -> ENGINE + "." + name)
            .toList();
    assertThat(
            TENON.stream()
                .map(JavaClass::getPackageName)
                .filter(name -> name.startsWith(ENGINE + "."))
                .distinct())
        .containsExactlyInAnyOrderElementsOf(layers);
    for (int i = 1; i < layers.size(); i++) {
      forbid(layers.get(i - 1), layers.subList(i, layers.size()).toArray(String[]::new));
    }
  }

  @Test
  void theEngineKnowsProcessesAndStorageOnlyByTheirInterfaces() {
    forbid(ENGINE + "..", "..internal.backend..", "..internal.cli..", "..proto.internal.plugin..");
    noClasses()
        .that()
        .resideInAPackage(ENGINE + "..")
        .should()
        .dependOnClassesThat(
            resideInAPackage("..internal.host..")
                .and(not(simpleName("Providers")))
                .or(nameMatching(".*\\.(StateStore|StateWriter|StateStorage|Journal)")))
        .check(TENON);
  }

  @Test
  void theCoreAsksAProviderAboutAnObjectOnlyThroughTheLifecycle() {
    Set<String> aboutObjects =
        Set.of("read", "plan", "apply", "importResource", "upgradeState", "move", "readData");
    assertThat(
            TENON.get(ProviderService.class).getAccessesToSelf().stream()
                .filter(call -> aboutObjects.contains(call.getName()))
                .map(call -> call.getOriginOwner().getPackageName())
                .filter(name -> name.startsWith("dev.tenon.client")))
        .containsOnly("dev.tenon.client.internal.lifecycle");
  }

  @Test
  void noTwoClassesOfAModuleShareAName() {
    Map<String, List<String>> byModuleAndName =
        TENON.stream()
            .filter(type -> !type.getName().contains("$") && !type.getName().endsWith("-info"))
            .collect(
                groupingBy(
                    type -> module(type) + " " + type.getSimpleName(),
                    mapping(JavaClass::getName, toList())));

    assertThat(byModuleAndName.values()).filteredOn(names -> names.size() > 1).isEmpty();
  }

  /** Each module has one package under {@code dev.tenon}, and proto has {@code value} too. */
  private static String module(JavaClass type) {
    String top = type.getName().split("\\.", -1)[2];
    return top.equals("value") ? "proto" : top;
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
  void theRulesSeeEveryLibraryAndTheBomListsIt() throws IOException {
    Set<String> seen = TENON.stream().map(JavaClass::getPackageName).collect(toSet());
    List<String> managed = new ArrayList<>();
    for (String pom : List.of(".", "bom")) {
      managed.addAll(
          MavenModule.found(
              Checkout.root().resolve(pom), "(?m)^ {8}<artifactId>(tenon-.*)</artifactId>"));
    }
    for (MavenModule module : MavenModule.in(Checkout.root())) {
      if (!module.artifact().matches("tenon-(maven-plugin|archetype|bom)")) {
        assertThat(managed).contains(module.artifact());
        assertThat(module.packages()).isSubsetOf(seen);
      }
    }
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
