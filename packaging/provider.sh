#!/bin/sh
# Starts a provider written with Tenon's SDK. Lock files hash this folder, so nothing writes to it.
set -eu

case $0 in */*) tenon_home=${0%/*} ;; *) tenon_home=. ;; esac
tenon_home=$(CDPATH='' cd -P -- "$tenon_home/" && pwd)
tenon_runtime=$tenon_home/runtime
tenon_heap='-Xms40m -Xmn24m'
tenon_user_options=${TENON_PROVIDER_JAVA_OPTS:-}
tenon_archives=
# A host waits a minute for the handshake, even on a machine that is overloaded.
tenon_patience=20

. "$tenon_home/lib/launch.sh"
tenon_exec dev.tenon.proto.internal.plugin.ProviderMain '@MAIN_CLASS@' "$@"
