# shellcheck shell=sh
# Finds JDKs by their version. Sourced by the scripts of the build.

# first_jdk VERSIONS TEST FOLDER...: prints the first that matches and passes the test, or nothing.
first_jdk() (
  versions=$1 check=$2
  shift 2
  for candidate; do
    if grep -qsE "^JAVA_VERSION=\"($versions)" "$candidate/release" && "$check" "$candidate"; then
      echo "$candidate"
      return
    fi
  done
)

# java25 TEST: a JDK 25 or later.
java25() {
  first_jdk '2[5-9]|[3-9][0-9]' "$1" "${JAVA25_HOME:-}" "${JAVA_HOME:-}" /usr/lib/jvm/*-25*
}

# One from 17 to 24, which loads other classes than 25 does.
older_java() {
  first_jdk '1[7-9]|2[0-4]' runs "${JAVA_HOME:-}" /usr/lib/jvm/*-17* /usr/lib/jvm/*-21*
}

runs() {
  [ -x "$1/bin/java" ]
}

# Some builds of Java 25 have nothing that a runtime could be cut from.
links() {
  [ -d "$1/jmods" ] || "$1/bin/jlink" -J-Duser.language=en --help 2>&1 | grep -q 'run-time image enabled'
}
