# shellcheck shell=sh
# Starts a JVM quickly. Sourced by the launchers of Tenon and of providers, which first set:
#   tenon_home          holds lib/*.jar, lib/classes.list and perhaps lib/classes-25.list
#   tenon_runtime       the Java runtime to use, if that folder exists
#   tenon_heap          JVM options that size the heap
#   tenon_user_options  JVM options from the user
#   tenon_archives      the folder for class archives; empty for the user's cache
#   tenon_patience      how many seconds making an archive may take

tenon_cache=${XDG_CACHE_HOME:-${HOME:-/dev/null}/.cache}/tenon

tenon_fail() {
  printf 'Error: %s\n' "$1" >&2
  exit 1
}

tenon_find_java() {
  if [ -d "$tenon_runtime" ]; then
    tenon_java=$tenon_runtime/bin/java
  elif [ -n "${JAVA_HOME:-}" ] && [ -x "$JAVA_HOME/bin/java" ]; then
    tenon_java=$JAVA_HOME/bin/java
  else
    tenon_java=$(command -v java) ||
      tenon_fail 'Java 17 or later is needed. Put java on the PATH, or set JAVA_HOME.'
  fi
}

tenon_require_java_17() {
  tenon_version=$("$tenon_java" --describe-module java.base 2>&1) || true
  case $tenon_version in
    *java.base@1[7-9]* | *java.base@[2-9][0-9]*) ;;
    *java.base@*) tenon_fail "$tenon_java is older than Java 17. Set JAVA_HOME to a newer one." ;;
    *) tenon_fail "$tenon_java does not run as Java 17 or later: $tenon_version" ;;
  esac
}

# A finished archive has the time of the list that it was made from, so any later write shows.
tenon_archive_is_intact() {
  [ -s "$tenon_archive" ] && [ ! "$tenon_archive" -nt "$tenon_list" ] &&
    [ ! "$tenon_archive" -ot "$tenon_list" ]
}

# Runs a command, and kills it after tenon_patience seconds. Not every system has timeout(1).
tenon_patiently() (
  "$@" &
  tenon_command=$!
  sleep "$tenon_patience" &
  tenon_timer=$!
  trap 'kill -9 "$tenon_command" "$tenon_timer"' HUP INT TERM
  while kill -0 "$tenon_command" && kill -0 "$tenon_timer"; do sleep 0.1; done
  kill -9 "$tenon_command" "$tenon_timer"
  wait "$tenon_timer"
  wait "$tenon_command"
)

# tenon_dump FILE. From Java 25 the archive is an ahead-of-time cache, whose classes and lambdas
# are already linked. The lines of a list that ask for that would stop an older Java. A JVM loads
# all of such a cache as it starts, so the spare classes at the end of a list are left out.
# shellcheck disable=SC2086
tenon_dump() {
  tenon_linking=-XX:+AOTClassLinking
  case $tenon_version in
    *java.base@1[7-9]* | *java.base@2[0-4]*) tenon_linking= && sed '/^@cp /d' "$tenon_list" ;;
    *) { cat "$tenon_home/lib/classes-25.list" || cat "$tenon_list"; } | sed '/^# spare$/,$d' ;;
  esac >wanted
  tenon_patiently "$tenon_java" $tenon_options $tenon_linking -Xshare:dump \
    -XX:SharedClassListFile=wanted -XX:SharedArchiveFile="$1" -cp "$tenon_classpath"
}

# Whoever makes the archive's folder makes the archive, and others start without one meanwhile.
# After a failure the empty folder stays, which puts off the next attempt for some minutes.
# shellcheck disable=SC2012
tenon_make_archive() (
  umask 077
  tenon_folder=${tenon_archive%/*}
  if [ -e "$tenon_archive" ] || [ -n "$(find "$tenon_folder" -prune -mmin +3)" ]; then
    rm -rf "$tenon_folder"
  fi
  mkdir -p "$tenon_archives" && mkdir "$tenon_folder" && cd "$tenon_folder" || exit
  tenon_dump unfinished && touch -r "$tenon_list" unfinished && mv unfinished "$tenon_archive"
  rm -f unfinished wanted
  cd .. && ls -td classes-* | tail -n +9 | xargs rm -rf
)

# The JVM ignores an archive made for other jars or by another JVM, so each set has its own.
tenon_find_archive() {
  tenon_list=$tenon_home/lib/classes.list
  # One that came with the runtime. A copy that has lost its files' times cannot use it.
  tenon_archive=$tenon_runtime/tenon.jsa
  [ "$tenon_runtime" = "$tenon_home/runtime" ] && tenon_archive_is_intact && return
  tenon_archives=${tenon_archives:-$tenon_cache/class-archives}
  # One Java has many names, so its own is left out.
  tenon_key=$(TZ=UTC0 ls -Lni "$tenon_java" "$tenon_home"/lib/*.jar |
    sed "/\.jar\$/!s| /.*| $tenon_collector|" | cksum)
  tenon_archive=$tenon_archives/classes-${tenon_key%% *}/archive.jsa
  tenon_archive_is_intact && return
  tenon_require_java_17
  [ -f "$tenon_list" ] || return
  tenon_make_archive </dev/null >/dev/null 2>&1
  tenon_archive_is_intact
}

# A JVM splits its own real path at each colon, and a registry's port puts one in a provider's.
# So it starts from a copy, which goes once it has not been used for a week.
tenon_run_from_copy() {
  tenon_key=$(cd "$tenon_home" && { cat "$tenon_runtime/release" 2>/dev/null || :; find -L lib -type f -exec cksum {} +; } | cksum)
  tenon_copy=$tenon_cache/copies/${tenon_key%% *}
  case $tenon_cache in *:*) tenon_fail "Java cannot run from a path with a colon in it, as both $tenon_home and $tenon_cache are." ;; esac
  [ -d "$tenon_copy/home" ] || (
    umask 077
    trap 'rm -rf "$tenon_copy/$$"' EXIT
    find "$tenon_cache/copies"/* -prune -mtime +7 -exec rm -rf {} +
    mkdir -p "$tenon_copy/$$/home" && cp -RL "$tenon_home/lib" "$tenon_copy/$$/home" &&
      { [ ! -d "$tenon_runtime" ] || cp -RL "$tenon_runtime" "$tenon_copy/$$/home/runtime"; } &&
      mv "$tenon_copy/$$/home" "$tenon_copy"
  ) 2>/dev/null || [ -d "$tenon_copy/home" ] ||
    tenon_fail "Java cannot run from $tenon_home, because that path has a colon in it, and no copy can be made in $tenon_cache. Set XDG_CACHE_HOME to a folder that can be written."
  touch "$tenon_copy" 2>/dev/null || :
  tenon_home=$tenon_copy/home tenon_runtime=$tenon_copy/home/runtime tenon_archives=
}

# tenon_exec MAIN_CLASS ARGUMENT...
# shellcheck disable=SC2086
tenon_exec() {
  set -- -cp "$tenon_classpath" "$@"
  if [ -n "${TENON_RECORD_CLASSES:-}" ]; then
    set -- -XX:DumpLoadedClassList="$TENON_RECORD_CLASSES/$3.$$" "$@"
  elif [ -n "$tenon_has_archive" ]; then
    set -- -XX:SharedArchiveFile="$tenon_archive" "$@"
  fi
  set -f
  exec "$tenon_java" $tenon_options $tenon_user_options "$@"
}

case $tenon_home in *:*) tenon_run_from_copy ;; esac

# Java takes the encoding of file names and arguments from the locale, and from nothing else.
export LC_ALL=C.UTF-8

# The JVM does not start with two collectors, or with a heap that starts above its limit.
tenon_chosen="${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${_JAVA_OPTIONS:-} $tenon_user_options"
tenon_collector='-XX:+UseSerialGC -XX:+UseCompressedOops'
for tenon_name in G1 Parallel Z Shenandoah Epsilon; do
  case $tenon_chosen in *-XX:+Use${tenon_name}GC*) tenon_collector= ;; esac
done
case $tenon_chosen in *-Xmx* | *-XX:MaxHeapSize=* | *-XX:MaxRAM*) tenon_heap= ;; esac

# The first JIT tier and the serial collector halve the time to start.
tenon_options="-XX:TieredStopAtLevel=1 $tenon_collector $tenon_heap"
# Compiling is a third of a run of seconds. Less inlining makes it cheaper, and a long queue of
# methods is no reason to go on interpreting the others.
tenon_options="-XX:C1MaxInlineSize=20 -XX:Tier3LoadFeedback=1000 $tenon_options"
# Huge pages spare a short run thousands of page faults. The JVM warns if they are turned off.
tenon_pages=/sys/kernel/mm/transparent_hugepage/enabled
if [ -r $tenon_pages ] && read -r tenon_pages <$tenon_pages; then
  case $tenon_pages in *'[madvise]'*) tenon_options="$tenon_options -XX:+UseTransparentHugePages" ;; esac
fi
# What the JVM says on stdout would break a handshake or a JSON document.
tenon_options="$tenon_options -Xlog:disable -XX:+DisplayVMOutputToStderr"
# From Java 24 on, libraries' use of Unsafe would put a warning in every run's output.
tenon_options="$tenon_options -Dsun.misc.unsafe.memory.access=allow"
# These files would hold the command line, and so any secret in it.
tenon_options="$tenon_options -XX:-UsePerfData -XX:ErrorFile=/dev/null"

tenon_classpath=
for tenon_jar in "$tenon_home"/lib/*.jar; do
  tenon_classpath=${tenon_classpath:+$tenon_classpath:}$tenon_jar
done

tenon_find_java
tenon_has_archive=
if [ -z "${TENON_RECORD_CLASSES:-}" ] && tenon_find_archive; then
  tenon_has_archive=yes
fi
