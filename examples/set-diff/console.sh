#!/bin/sh
# Stands for a person in the service's console, who adds an analytics node in EU_WEST_2.
set -eu
for cluster in service/lab_cluster/*.json; do
  edited=$(sed 's/"analytics_nodes":0\([^}]*"EU_WEST_2"\)/"analytics_nodes":1\1/' "$cluster")
  printf '%s\n' "$edited" >"$cluster"
done
