name: Muster

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # release tags and the base commit show whether a change lacks a new version
          persist-credentials: false
      - uses: {{action}}
        with:
          dir: {{dir}}
          base: ${{ github.event.pull_request.base.sha }}
