# What `muster check` leaves out in this repository: files that are broken on purpose.
ignore:
  - conformance/
