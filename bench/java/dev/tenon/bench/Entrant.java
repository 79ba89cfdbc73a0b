package dev.tenon.bench;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One program with one workload, in a directory of its own. */
record Entrant(Path program, Workload workload, Path directory) implements AutoCloseable {
  static Entrant prepare(Path root, Path peers, Path program, Workload workload)
      throws IOException, InterruptedException {
    Entrant entrant = new Entrant(program, workload, Files.createTempDirectory("tenon-bench"));
    entrant.layOut(root.resolve("bench/workloads").resolve(workload.folder()));
    entrant.run(
        "",
        "init",
        "-plugin-dir=" + peers.resolve("plugins"),
        "-plugin-dir=" + root.resolve("target/plugins"));
    if (workload.startsApplied()) {
      entrant.run("", "apply", "-auto-approve");
    }
    return entrant;
  }

  private void layOut(Path source) throws IOException {
    if (workload.folder().equals("chain")) {
      Files.writeString(
          directory.resolve("main.tf"),
          IntStream.range(0, workload.size())
              .mapToObj(
                  i ->
                      String.format(
                          Locale.ROOT,
                          "resource \"null_resource\" \"link%d\" { triggers = { after = %s } }\n",
                          i,
                          i == 0 ? "var.first" : "null_resource.link" + (i - 1) + ".id"))
              .collect(joining("", "variable \"first\" { default = 0 }\n", "")));
      return;
    }
    if (workload.folder().equals("layers")) {
      Files.writeString(
          Files.createDirectory(directory.resolve("layer")).resolve("main.tf"),
          IntStream.range(0, workload.size())
              .mapToObj(i -> "resource \"null_resource\" \"block" + i + "\" {}\n")
              .collect(joining()));
      Files.writeString(
          directory.resolve("main.tf"),
          """
          module "lower" { source = "./layer" }
          module "upper" {
            source     = "./layer"
            depends_on = [module.lower]
          }
          """);
      return;
    }
    try (Stream<Path> files = Files.walk(source)) {
      for (Path file : files.skip(1).toList()) {
        Files.copy(file, directory.resolve(source.relativize(file)));
      }
    }
    if (workload.folder().equals("files")) {
      Files.write(
          directory.resolve("items.yaml"),
          IntStream.range(0, workload.size()).mapToObj(i -> "item" + i + ": " + i).toList());
    }
    if (workload.job() == Workload.Job.REMOTE_EDIT) {
      Files.writeString(
          directory.resolve("service.auto.tfvars"), "service = \"" + SlowService.url() + "\"\n");
    }
    if (workload.job() == Workload.Job.TEST) {
      Path test = directory.resolve("main.tftest.hcl");
      String run = Files.readString(directory.resolve("run.template"));
      for (int i = 0; i < workload.size(); i++) {
        Files.writeString(
            test, run.replace("NUMBER", Integer.toString(i)), StandardOpenOption.APPEND);
      }
    }
    Files.writeString(directory.resolve("size.auto.tfvars"), "size = " + workload.size() + "\n");
  }

  Sample measure() throws IOException, InterruptedException {
    if (!workload.startsApplied()) {
      Files.deleteIfExists(directory.resolve("terraform.tfstate"));
    }
    if (workload.job() == Workload.Job.SCRUB) {
      Path override = directory.resolve("no_store_override.tf");
      Files.deleteIfExists(override);
      run("", "apply", "-auto-approve");
      Files.writeString(
          override,
          "resource \"terraform_data\" \"item\" {\n  lifecycle { no_store = [triggers_replace] }\n}\n");
    }
    return run(workload.proof(), workload.command(program.endsWith("tenon")));
  }

  /** What the last run printed. */
  Path output() {
    return directory.resolve("output.log");
  }

  private Sample run(String proof, String... words) throws IOException, InterruptedException {
    return run(proof, Map.of(), words);
  }

  Sample run(String proof, Map<String, String> environment, String... words)
      throws IOException, InterruptedException {
    Path log = output();
    ProcessBuilder command =
        new ProcessBuilder(
                Stream.of(
                        Stream.of(program.toString()),
                        Stream.of(words),
                        // The test command asks nothing, and has no such flag.
                        words[0].equals("test")
                            ? Stream.of("-no-color")
                            : Stream.of("-no-color", "-input=false"))
                    .flatMap(part -> part)
                    .toList())
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    command
        .environment()
        .keySet()
        .removeIf(name -> name.startsWith("TF_") || name.startsWith("AWS_"));
    command
        .environment()
        .putAll(
            Map.of(
                "CHECKPOINT_DISABLE",
                "1",
                "TF_CLI_CONFIG_FILE",
                "/dev/null",
                "AWS_ENDPOINT_URL",
                SlowService.url(),
                "AWS_EC2_METADATA_DISABLED",
                "true"));
    command.environment().putAll(environment);
    long start = System.nanoTime();
    Process process = command.start();
    Peaks peaks = Peaks.NONE;
    while (!process.waitFor(50, TimeUnit.MILLISECONDS)) {
      peaks = peaks.max(Peaks.of(process.toHandle()));
    }
    Sample sample = new Sample((System.nanoTime() - start) / 1e9, peaks);
    String output = Files.readString(log);
    if (process.exitValue() != 0 || !output.contains(proof)) {
      throw new IOException(
          program
              + " did not do the job:\n"
              + output.substring(Math.max(0, output.length() - 2000)));
    }
    return sample;
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
