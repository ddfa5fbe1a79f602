#!/bin/sh
# Runs on {{event}}. Its entry is under `hooks` in muster.yaml.
# The event comes as JSON on stdin. Exit 0 lets the session continue. Where an event can be blocked, exit 2 blocks it,
# with stderr as the reason.

event=$(cat)

# Replace this line with what the hook should do.
: "$event"
