# shellcheck shell=sh
# Finds a JDK 25 or later. Sourced by the scripts of the build.

# java25 TEST: prints the first whose folder passes the test, or nothing.
java25() {
  for candidate in "${JAVA25_HOME:-}" "${JAVA_HOME:-}" /usr/lib/jvm/*-25*; do
    if grep -qsE '^JAVA_VERSION="(2[5-9]|[3-9][0-9])' "$candidate/release" && "$1" "$candidate"; then
      echo "$candidate"
      return
    fi
  done
}

runs() {
  [ -x "$1/bin/java" ]
}

# Some builds of Java 25 have nothing that a runtime could be cut from.
links() {
  [ -d "$1/jmods" ] || "$1/bin/jlink" -J-Duser.language=en --help 2>&1 | grep -q 'run-time image enabled'
}
