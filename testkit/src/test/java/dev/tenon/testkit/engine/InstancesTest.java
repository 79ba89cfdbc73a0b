package dev.tenon.testkit.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Constraints run only for instances, and structure is always checked. */
class InstancesTest {
  private Work work;

  @BeforeEach
  void start(@TempDir Path scratch) {
    work =
        new Work(scratch)
            .write(
                "m/main.tf",
                Work.NEEDS_LAB
                    + "resource \"lab_route\" \"r\" {}\noutput \"id\" { value = lab_route.r.id }\n");
  }

  @AfterEach
  void stop() {
    work.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "resource \"lab_route\" \"r\" { count = 0 }",
        "resource \"lab_route\" \"r\" {\n lifecycle { enabled = false }\n}",
        "data \"lab_route\" \"r\" { for_each = {} }",
        "resource \"lab_database\" \"d\" {\n count = 0\n name = [][0]\n}",
        "module \"m\" {\n source = \"./m\"\n count = 0\n}"
      })
  void nothingIsJudgedWithoutInstances(String block) {
    assertThat(work.use(block + "\n").ok("validate")).doesNotContain("Warning");
    work.ok("plan -detailed-exitcode");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gateway_idd = 1",
        "gateway_id = local.idd",
        "gateway_id = idd(1)",
        "gateway_id = lab_noop.n.idd",
        "gateway_id = module.m[0].idd"
      })
  void aTypoIsFoundWithoutInstances(String argument) {
    work.use(
        "resource \"lab_noop\" \"n\" {}\nmodule \"m\" {\n source = \"./m\"\n count = 0\n}\nresource \"lab_route\" \"r\" {\n count = 0\n "
            + argument
            + "\n}\n");
    assertThat(work.fails("validate")).contains("idd", "main.tf line 8");
    assertThat(work.fails("plan")).contains("idd");
  }

  @Test
  void anUnknownCountWarnsAndThePlanDecides() {
    work.use("variable \"n\" {}\nmodule \"m\" {\n source = \"./m\"\n count = var.n\n}\n");
    assertThat(work.ok("validate")).contains("Warning", "destination_cidr_block");
    work.ok("plan -var=n=0");
    assertThat(work.fails("plan -var=n=1"))
        .contains("module.m[0].lab_route.r", "destination_cidr_block");
  }

  @Test
  void aConstraintOverUnknownsRunsBeforeTheInstanceIsMade() {
    work.use(
            "resource \"lab_noop\" \"n\" {}\nresource \"lab_route\" \"r\" {\n destination_cidr_block = \"10.0.0.0/16\"\n destination_prefix_list_id = lab_noop.n.id == \"\" ? null : \"pl\"\n}\n")
        .ok("plan");
    assertThat(work.fails("apply")).contains("destination_prefix_list_id");
    assertThat(work.objects("lab_route")).isEmpty();
  }

  @Test
  void aComputedAttributeMayBeGivenAVariableThatIsNull() {
    work.use("variable \"id\" { default = null }\nresource \"lab_noop\" \"n\" { id = var.id }\n")
        .ok("validate");
    work.ok("plan");
    assertThat(work.fails("plan -var=id=x")).contains("Only the provider can set");
  }

  @Test
  void anUnusedProviderIsNotConfigured() {
    work.use(
            "provider \"lab\" {\n alias = \"off\"\n dir = file(\"missing\")\n}\nresource \"lab_noop\" \"n\" {\n provider = lab.off\n count = 0\n}\n")
        .ok("validate");
    work.ok("apply");
  }

  @Test
  void anUnknownCountNamesTheValueAndTheFunction() {
    work.use(
        "resource \"lab_server\" \"s\" {}\nresource \"lab_noop\" \"n\" { count = length(compact([lab_server.s.id])) }\n");
    assertThat(work.fails("plan")).contains("lab_server.s.id", "compact");
  }

  @Test
  void aCycleListsEachReference() {
    work.use(
        "locals { a = lab_server.s.id }\nresource \"lab_server\" \"s\" { name = lab_noop.n.id }\nresource \"lab_noop\" \"n\" { triggers = { a = local.a } }\n");
    assertThat(work.fails("plan"))
        .contains(
            "local.a refers to lab_server.s (main.tf line 1)",
            "lab_server.s refers to lab_noop.n (main.tf line 2)",
            "lab_noop.n refers to local.a (main.tf line 3)");
  }

  @Test
  void allErrorsAreReportedTogetherAndOnce() {
    work.use(
        "locals {\n a = var.missing\n b = 1 + \"x\"\n}\nresource \"lab_noop\" \"n\" { trigers = {} }\n");
    String errors = work.fails("plan");
    assertThat(errors).contains("main.tf line 2", "main.tf line 3", "Did you mean \"triggers\"?");
    assertThat(errors.split("Error:")).hasSize(4);
  }

  @Test
  void theSameTextCompressedByOpenTofuIsNoChange() {
    String fromTofu =
        "H4sIAAAAAAAA/xzQSRXAQAgEUUN1oNnxbyxvYuEbwgmSohmWQ4aEHAVKVKjRoEWHGy7c8cATL7zxwRc/wggRTgSRRBFNDLHEkUaKdDLIJItscsgljzJKlFNBJVVUU0MtdbTRop0OOumimx566WOMEeNMMMkU08wwyxxrrFhng0222GaHXfY448Q5F1xyxTU33HJPw5AJmSMLZImskDWyQbbIDv1sQg/uyT26Z/fwnt7j030AAAD//wEAAP//tWQOk3EBAAA=";
    work.use("resource \"lab_noop\" \"n\" { triggers = { data = \"" + fromTofu + "\" } }\n")
        .ok("apply");
    work.use(
            "resource \"lab_noop\" \"n\" { triggers = { data = base64gzip(join(\",\", range(120))) } }\n")
        .ok("plan -detailed-exitcode");
    assertThat(
            work.use(
                    "resource \"lab_noop\" \"n\" { triggers = { data = base64gzip(\"other\") } }\n")
                .ok("plan"))
        .contains("lab_noop.n must be replaced");
  }
}
