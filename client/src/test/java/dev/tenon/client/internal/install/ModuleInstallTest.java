package dev.tenon.client.internal.install;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tenon.client.internal.cli.InProcess;
import dev.tenon.testing.Cli;
import dev.tenon.testing.LoopbackSite;
import dev.tenon.testing.Peers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModuleInstallTest {
  @TempDir Path scratch;
  private LoopbackSite site;

  @BeforeEach
  void start() throws Exception {
    site = new LoopbackSite();
    site.put("/.well-known/terraform.json", "{\"modules.v1\":\"/m/\"}");
    site.put(
        "/m/acme/net/demo/versions",
        "{\"modules\":[{\"versions\":[{\"version\":\"1.0.0\"},{\"version\":\"1.4.0\"},{\"version\":\"2.0.0\"}]}]}");
    site.put("/m/acme/net/demo/1.0.0/download", "{\"location\":\"" + site.url("/net.zip") + "\"}");
    site.put(
        "/m/acme/net/demo/1.4.0/download",
        204,
        "X-Terraform-Get",
        site.url("/net.tar.gz//net-1.4"));
    site.put("/net.zip", Packages.zip("main.tf", "# one", "inner/main.tf", "# inner"));
    site.put(
        "/net.tar.gz",
        Packages.tarGz(
            "net-1.4/main.tf",
            "module \"inner\" { source = \"./inner/\" }",
            "net-1.4/inner/main.tf",
            "# four"));
    site.put("/page", 200, "X-Terraform-Get", site.url("/net.zip"));
  }

  @AfterEach
  void stop() throws IOException {
    site.close();
  }

  private InProcess project(String name, String text) {
    return new InProcess(scratch.resolve(name))
        .with("SSL_CERT_FILE", site.certificate().toString())
        .with("SSL_CERT_DIR", "none")
        .write("main.tf", text);
  }

  private static String call(String name, String source, String version) {
    return "module \"%s\" {\n  source = \"%s\"\n  %s\n}\n"
        .formatted(name, source, version.isEmpty() ? "" : "version = \"" + version + "\"");
  }

  private String repository() {
    Cli git = new Cli(Path.of("git"), scratch.resolve("repo")).write("mods/a/main.tf", "# first");
    String[] commit = {
      "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-am", "change"
    };
    git.ok("init");
    git.ok("add", ".");
    git.ok(commit);
    git.ok("tag", "v1");
    git.write("mods/a/main.tf", "# second").ok(commit);
    return "git::file://" + git.directory() + "//mods/a";
  }

  private static Set<JsonNode> manifest(InProcess project) throws IOException {
    JsonNode modules = new ObjectMapper().readTree(project.read(".terraform/modules/modules.json"));
    return modules.path("Modules").valueStream().collect(Collectors.toSet());
  }

  @Test
  void everyKindOfSourceIsRecordedAsOpenTofuRecordsIt() throws IOException {
    String git = repository();
    String text =
        call("registry", site.host() + "/acme/net/demo", "~> 1.0")
            + call("again", site.host() + "/acme/net/demo", "~> 1.0")
            + call("part", site.host() + "/acme/net/demo//inner", "1.0.0")
            + call("zip", site.url("/net.zip//inner?archive=zip"), "")
            + call("page", site.url("/page"), "")
            + call("tagged", git + "?ref=v1", "")
            + call("shallow", git + "?ref=v1&depth=1", "")
            + call("head", git, "")
            + call("folder", scratch + "/repo/mods/a", "")
            + call("local", "./x/../local", "");
    InProcess ours = project("ours", text).write("local/main.tf", "");
    InProcess theirs = project("theirs", text).write("local/main.tf", "");
    ours.ok("init");

    assertThat(ours.read(".terraform/modules/again/net-1.4/inner/main.tf")).isEqualTo("# four");
    assertThat(ours.read(".terraform/modules/tagged/mods/a/main.tf")).isEqualTo("# first");
    assertThat(ours.read(".terraform/modules/shallow/mods/a/main.tf")).isEqualTo("# first");
    assertThat(ours.read(".terraform/modules/head/mods/a/main.tf")).isEqualTo("# second");
    new Cli(Peers.tofu(), ours.directory(), ours.environment()).ok("validate");
    new Cli(Peers.tofu(), theirs.directory(), theirs.environment()).ok("init");
    assertThat(manifest(ours)).isEqualTo(manifest(theirs));
    assertThat(theirs.ok("init").out()).doesNotContain("Downloading");
  }

  @Test
  void aRegistryMayServeAPackageItselfAndAskForItsToken() throws IOException {
    String direct = "{\"location\":\"%s\",\"use_registry_credentials\":%s}";
    site.put("/m/acme/net/demo/1.0.0/download", direct.formatted("package", true));
    site.put("/m/acme/net/demo/1.0.0/package", Packages.zip("inner/main.tf", "# zipped"));
    site.put("/m/acme/net/demo/1.4.0/download", direct.formatted("/open", false));
    site.put("/open", Packages.tarGz("main.tf", "# tarred"));
    site.put(
        "/m/acme/net/demo/2.0.0/download", direct.formatted("/m/acme/net/demo/versions", false));
    String module = site.host() + "/acme/net/demo";
    InProcess tenon =
        project("work", call("a", module + "//inner", "1.0.0") + call("b", module, "1.4.0"))
            .write("rc", "credentials \"%s\" { token = \"t\" }".formatted(site.host()))
            .with("TF_CLI_CONFIG_FILE", "rc");

    tenon.ok("get");

    assertThat(tenon.read(".terraform/modules/a/inner/main.tf")).isEqualTo("# zipped");
    assertThat(tenon.read(".terraform/modules/b/main.tf")).isEqualTo("# tarred");
    assertThat(site.visits())
        .contains(
            new LoopbackSite.Visit("/m/acme/net/demo/1.0.0/package", "Bearer t"),
            new LoopbackSite.Visit("/open", ""));
    assertThat(tenon.write("main.tf", call("c", module, "2.0.0")).fails("get"))
        .contains("neither a zip nor a tar");
  }

  @Test
  void aReferralMayBeRelativeAndNameItsFolderByAStar() {
    site.put("/page", 200, "X-Terraform-Get", "./net.tar.gz//*");
    assertThat(project("work", call("m", site.url("/page"), "")).ok("init").out())
        .contains("m.inner in .terraform/modules/m/net-1.4/inner");
  }

  @Test
  void aModulesVersionIsChosenAsOpenTofuChoosesIt() throws IOException {
    List<String> releases =
        List.of(
            "0.9.0", "1.0.0", "1.0.3", "1.4.0", "1.5.0-beta1", "1.5.0-beta2", "2.0.0", "3.0.0-rc1");
    site.put(
        "/m/acme/net/demo/versions",
        releases.stream()
            .map(v -> "{\"version\":\"" + v + "\"}")
            .collect(Collectors.joining(",", "{\"modules\":[{\"versions\":[", "]}]}")));
    releases.forEach(
        v ->
            site.put(
                "/m/acme/net/demo/" + v + "/download",
                204,
                "X-Terraform-Get",
                site.url("/net.zip")));
    StringBuilder text = new StringBuilder();
    for (String constraint :
        List.of(
            "",
            "1",
            "1.0",
            "v1.4.0",
            "~> 1",
            "~> 0",
            "~> 1.0",
            "~> 1.0.0",
            "< 2",
            "!= 2.0.0",
            "1.5.0-beta1",
            ">= 1.5.0-beta1",
            "<= 1.5.0-beta2",
            ">1,<1.4")) {
      text.append(call("m" + text.length(), site.host() + "/acme/net/demo", constraint));
    }
    InProcess ours = project("ours", text.toString());
    InProcess theirs = project("theirs", text.toString());
    ours.ok("get");
    new Cli(Peers.tofu(), theirs.directory(), theirs.environment()).ok("get");
    assertThat(manifest(ours)).containsExactlyInAnyOrderElementsOf(manifest(theirs));
  }

  @Test
  void aModuleStaysUntilItsCallChangesOrAnUpgrade() {
    String source = site.host() + "/acme/net/demo";
    assertThat(project("work", call("m", source, "1.0.0")).fails("providers"))
        .contains("Module not installed", "tenon init");
    project("work", call("m", source, "1.0.0")).ok("get");
    assertThat(project("work", call("m", source, "< 2")).ok("init").out())
        .doesNotContain("Downloading");
    assertThat(project("work", call("m", source, "< 2")).ok("get", "-update").out())
        .contains("1.4.0");
    assertThat(project("work", call("m", source, "1.0.0")).fails("providers"))
        .contains("requirements have changed");
    assertThat(project("work", call("m", site.url("/net.zip"), "")).fails("providers"))
        .contains("source has changed");
    assertThat(project("work", call("m", source, "> 5")).fails("init"))
        .contains("no release matches", "2.0.0");
  }

  @Test
  void anArchiveThatReachesOutsideItsFolderLeavesNothingBehind() throws IOException {
    Path outside = Files.createDirectory(scratch.resolve("outside"));
    InProcess work = project("work", call("m", site.url("/bad.tgz"), ""));
    for (List<String> entries :
        List.of(
            List.of("../../../../../outside/stray", "x"),
            List.of(outside + "/stray", "x"),
            List.of("link", "-> " + outside, "link/stray", "x"),
            List.of("link", "-> " + outside),
            List.of("here", "-> .", "up", "-> here/../missing"))) {
      site.put("/bad.tgz", Packages.tarGz(entries.toArray(String[]::new)));
      assertThat(work.fails("init")).as("%s", entries).contains("escapes");
      assertThat(outside).isEmptyDirectory();
      assertThat(work.directory().resolve(".terraform/modules")).isEmptyDirectory();
    }
  }

  @Test
  void aSourceThatCannotBeUsedIsRefusedByItsCauseWithoutItsPassword() {
    Map.of(
            site.url("/net.zip?checksum=sha256:" + "0".repeat(64)),
            "does not match the checksum",
            site.url("/net.zip//missing"),
            "no single subdirectory",
            site.url("/net.zip//../x"),
            "outside the package",
            "https://me:hunter2@" + site.host() + "/gone.zip",
            "status 404",
            site.url("/gone.zip?token=hunter2"),
            "status 404",
            "hg::" + site.url("/repo"),
            "\"hg\" is not supported",
            "git::file://" + scratch + "?ref=--orphan",
            "its ref must name",
            "modules/net",
            "must start with \"./\"")
        .forEach(
            (source, cause) ->
                assertThat(project("work", call("m", source, "")).fails("init"))
                    .contains(cause, "main.tf")
                    .doesNotContain("hunter2"));
  }

  @Test
  void anEmptyDirectoryCanStartFromAModule() throws IOException {
    InProcess work = project("work", "");
    assertThat(work.fails("init", "-from-module=" + site.url("/net.zip"))).contains("not empty");
    Files.delete(work.directory().resolve("main.tf"));
    work.ok("init", "-from-module=" + site.url("/net.zip"));
    assertThat(work.read("inner/main.tf")).isEqualTo("# inner");
  }

  @ParameterizedTest
  @CsvSource({
    "acme/net/aws//modules/a, registry.opentofu.org/acme/net/aws//modules/a",
    "github.com/acme/net, git::https://github.com/acme/net.git",
    "git::codecommit::eu-west-1://ops@net//a?ref=v1, git::codecommit::eu-west-1://ops@net//a?ref=v1",
    "s3-eu-west-1.amazonaws.com/b/m.zip, s3::https://s3-eu-west-1.amazonaws.com/b/m.zip",
    "b.s3-eu-west-1.amazonaws.com/m.zip//a, s3::https://s3-eu-west-1.amazonaws.com/b/m.zip//a",
    "b.s3.amazonaws.com/x/y/m.zip, s3::https://s3.amazonaws.com/b/x/y/m.zip",
    "b.s3.eu-west-1.amazonaws.com/m?version=1, s3::https://s3.eu-west-1.amazonaws.com/b/m?version=1",
    "www.googleapis.com/storage/v1/b/m.zip, gcs::https://www.googleapis.com/storage/v1/b/m.zip",
    "github.com/acme/net/sub?ref=v1, git::https://github.com/acme/net.git//sub?ref=v1",
    "github.com/acme/net.git//sub, git::https://github.com/acme/net.git//sub",
    "git@example.com:acme/net.git//a?ref=x/y, git::ssh://git@example.com/acme/net.git//a?ref=x%2Fy"
  })
  void shorthandsExpand(String written, String recorded) throws IOException {
    assertThat(ModuleSources.parse(written)).hasToString(recorded);
  }
}
